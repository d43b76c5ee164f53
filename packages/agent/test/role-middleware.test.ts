import { createDeepAgent } from "@deep/agent";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { createMemoryMiddleware } from "@deep/middleware-memory";
import { createTodoListMiddleware } from "@deep/middleware-todo";
import { scriptedModel, toolOf } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { modelCallLimitMiddleware, todoListMiddleware, toolCallLimitMiddleware } from "langchain";
import { expect, test, vi } from "vitest";

const task = (subagent_type = "worker") => ({ call: "task", args: { description: "Work.", subagent_type } });
const echo = ({ messages }) => messages.at(-1).text;
const denyWrites = [{ operations: ["write"], paths: ["/**"], mode: "deny" }];

function setUp(role, script: any, { subagents, ...options }: any = {}) {
  const model = scriptedModel(script);
  const parent = scriptedModel([task(), echo]);
  const warnings: string[] = [];
  const agent = createDeepAgent({
    model: parent,
    subagents: { subagents: [{ name: "worker", description: "Works.", model, ...role }], ...subagents },
    checkpointer: new MemorySaver(),
    onEvent: (event) => event.type === "warning" && warnings.push(event.message),
    ...options,
  });
  const run = (files = {}): Promise<any> =>
    agent.invoke({ messages: "Go.", files }, { configurable: { thread_id: "t" } });
  return { run, warnings, seen: model.requests, seenByParent: parent.requests };
}

test.each([
  ["ours", "the built-in", createTodoListMiddleware, undefined],
  ["ours", "ours", createTodoListMiddleware, createTodoListMiddleware],
  ["ours", "LangChain's", createTodoListMiddleware, todoListMiddleware],
  ["LangChain's", "the built-in", todoListMiddleware, undefined],
  ["LangChain's", "LangChain's", todoListMiddleware, todoListMiddleware],
])("a role's own todo list, %s, takes the place of %s", async (_own, _inherited, own: any, inherited: any) => {
  const plan = { call: "write_todos", args: { todos: [{ content: "Work", status: "pending" }] } };
  const middleware = inherited ? [inherited({ systemPrompt: "Plan broadly." })] : [];
  const { run, seen } = setUp({ middleware: [own({ systemPrompt: "Plan closely." })] }, [plan, "Done."], {
    middleware,
  });

  await run();

  expect(seen[0].system.match(/Plan (closely|broadly)/g)).toEqual(["Plan closely"]);
  expect(seen[1].messages.at(-1).status).not.toBe("error");
});

test("a role's own memory takes the place of its parent's", async () => {
  const role = { middleware: [createMemoryMiddleware({ sources: ["/role.md"] })] };
  const { run, seen, seenByParent } = setUp(role, ["Done."], { memory: ["/top.md"] });

  await run({ "/role.md": "Notes: role", "/top.md": "Notes: top" });

  expect([seen[0], seenByParent[1]].map(({ system }) => system.match(/Notes: \w+/g))).toEqual([
    ["Notes: role"],
    ["Notes: top"],
  ]);
});

test("a role's own file tools take the place of its parent's, and its parent's other guards still hold", async () => {
  const role = { middleware: [createFilesystemMiddleware({ tools: ["read_file", "write_file", "delete"] })] };
  const calls = [
    { call: "write_file", args: { file_path: "/b", content: "B" } },
    { call: "delete", args: { file_path: "/a" } },
  ];
  const { run, seen } = setUp(role, [calls, "Done."], { excludeTools: ["delete"], todo: false });

  const { files } = await run({ "/a": "A" });

  expect(seen[0].tools.map(({ name }) => name)).toEqual(["read_file", "write_file"]);
  expect(Object.keys(files)).toEqual(["/a", "/b"]);
});

test.each([
  ["its parent's", {}, { permissions: denyWrites }],
  ["its own", { permissions: denyWrites }, {}],
])("a role's own file tools cannot lift %s permissions", (_, role, options) => {
  expect(() => setUp({ ...role, middleware: [createFilesystemMiddleware()] }, [], options)).toThrow(
    '"filesystem" clashes',
  );
});

test("a subagent's permissions cannot lift those in the file tools of the role above it", async () => {
  const outer = {
    name: "worker",
    description: "Works.",
    model: scriptedModel([task("inner"), echo]),
    middleware: [createFilesystemMiddleware({ permissions: denyWrites })],
  };
  const inner = {
    name: "inner",
    description: "Works.",
    model: scriptedModel([{ call: "write_file", args: { file_path: "/a", content: "A" } }, "Done."]),
    permissions: [{ operations: ["read"], paths: ["/secret"], mode: "deny" }],
  };

  const { files, messages } = await setUp({}, [], { subagents: { subagents: [outer, inner], maxDepth: 2 } }).run();

  expect([files, messages.at(-1).text]).toEqual([{}, expect.stringContaining('need the built-in "filesystem"')]);
});

test.each([
  ["model", modelCallLimitMiddleware, 3, 6],
  ["model", modelCallLimitMiddleware, 6, 3],
  ["tool", toolCallLimitMiddleware, 3, 6],
  ["tool", toolCallLimitMiddleware, 6, 3],
  ["tool", toolCallLimitMiddleware, 3, 3],
])("of two limits on %s calls, the lower holds (%#)", async (kind, limit: any, own, inherited) => {
  const look = vi.fn();
  const options = { tools: [toolOf("look", look)], middleware: [limit({ runLimit: inherited })] };
  const script = () => [{ call: "look" }, { call: "look" }];
  const { run, seen } = setUp({ middleware: [limit({ runLimit: own })] }, script, {
    ...options,
    patchToolCalls: false,
  });

  await run();

  const results = seen.at(-1).messages.filter(({ type }) => type === "tool");
  expect([seen.length, look.mock.calls.length, results.length]).toEqual([3, kind === "model" ? 6 : 3, 4]);
});

test("a role that has skills and no tool to open them is warned of at the build", () => {
  const warningsFor = (tools) => setUp({ skills: ["/skills"], tools }, []).warnings;

  expect(warningsFor([])).toEqual([expect.stringMatching(/"worker".*`skills`.*"read_file"/)]);
  expect([undefined, ["read_file"], [toolOf("look")]].flatMap(warningsFor)).toEqual([]);
});

test("a role whose only tool is read_file opens its skill", async () => {
  const path = "/skills/greet/SKILL.md";
  const { run, seen } = setUp({ skills: ["/skills"], tools: ["read_file"] }, [
    { call: "read_file", args: { file_path: path } },
    echo,
  ]);

  const { messages } = await run({ [path]: "---\nname: greet\ndescription: Greets.\n---\nSay hello twice." });

  expect([seen[0].system, messages.at(-1).text]).toEqual([
    expect.stringContaining("Greets."),
    expect.stringContaining("twice"),
  ]);
});
