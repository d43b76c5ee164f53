import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startProvider } from "#support/providers.js";
import { createDeepAgent, defineMiddleware } from "@deep/agent";
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { createTodoListMiddleware } from "@deep/middleware-todo";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, MemorySaver } from "@langchain/langgraph";
import { getEncoding } from "js-tiktoken";
import { summarizationMiddleware } from "langchain";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const thread = { configurable: { thread_id: "t" } };
const SKILL = "---\nname: review\ndescription: Use this to review a change before it is merged.\n---\nRead the diff.";
const stackOf = (options) =>
  createDeepAgent({ model: scriptedModel([]), ...options }).options.middleware!.map(({ name }) => name);
const write = (file_path) => ({ call: "write_file", args: { file_path, content: "text" } });
const task = (subagent_type) => ({ call: "task", args: { description: "Do it.", subagent_type } });
const deny = (path) => [{ operations: ["write" as const], paths: [path], mode: "deny" as const }];

function shell() {
  const rootDir = mkdtempSync(join(tmpdir(), "deep-agent-"));
  onTestFinished(() => rmSync(rootDir, { recursive: true }));
  return { rootDir, backend: new RestrictedSubprocessBackend({ rootDir }) };
}

describe("the stack", () => {
  const defaults = [
    "tool-errors",
    "todo",
    "filesystem",
    "subagents",
    "summarization",
    "clear-results",
    "patch-tool-calls",
    "prompt-cache",
    "model-compat",
  ];

  test("has the defaults, and each optional middleware in its place", () => {
    const subagents = [{ name: "remote", description: "Far away.", graphId: "g", url: "http://127.0.0.1:1" }];
    const all = { skills: ["/s"], memory: ["/m"], excludeTools: ["ls"], interruptOn: { delete: true }, subagents };

    expect(stackOf({})).toEqual(defaults);
    expect(stackOf({ ...all, middleware: [{ name: "mine" }] }).join(" ")).toBe(
      "tool-errors todo skills filesystem subagents summarization clear-results patch-tool-calls async-subagents mine tool-filter memory prompt-cache approval model-compat",
    );
  });

  test("each built-in can be turned off, configured or replaced in place", async () => {
    const off = {
      toolErrors: false,
      todo: false,
      filesystem: false,
      subagents: false,
      summarization: false,
      patchToolCalls: false,
      promptCache: false,
      modelCompat: false,
    };
    const model = scriptedModel(["Done."]);
    const middleware = [summarizationMiddleware({ model }), createTodoListMiddleware({ systemPrompt: "Plan my way." })];

    await createDeepAgent({
      model,
      middleware,
      filesystem: { systemPrompt: "Files my way." },
      systemPrompt: { prefix: "One", suffix: "Two" },
    }).invoke({ messages: "Go" });

    expect(stackOf(off)).toEqual([]);
    expect(stackOf({ middleware })).toEqual(defaults.with(4, "SummarizationMiddleware"));
    expect(model.requests[0].system).toMatch(/^One\n\nTwo\n\nPlan my way.\n\nFiles my way./);
  });

  test.each([
    [{ permissions: deny("/a"), middleware: [createFilesystemMiddleware()] }, "`permissions` would have no effect"],
    [{ permissions: deny("/a"), filesystem: false }, "`permissions` would have no effect"],
    [{ interruptOn: { ls: true }, middleware: [{ name: "approval" }] }, "`interruptOn` would have no effect"],
    [{ interruptOn: { ls: true }, approval: false }, "`interruptOn` would have no effect"],
    [{ excludeTools: ["ls"], middleware: [{ name: "tool-filter" }] }, "`excludeTools` would have no effect"],
    [{ filesystem: { permissions: deny("/a") } }, "createDeepAgent itself"],
    [
      {
        subagents: [{ name: "a", description: "A.", permissions: deny("/a") }],
        middleware: [createFilesystemMiddleware()],
      },
      "need the built-in",
    ],
    [{ tools: [toolOf("ls")] }, 'Two tools are named "ls"'],
    [{ model: undefined }, "Expected a chat model"],
    [{ model: "openai:" }, "provider:id"],
    [{ skills: "/skills" }, "skills"],
    [{ skills: ["/skills"], excludeTools: ["read_file"] }, "Skills are opened with"],
    [{ sumarization: false }, '"sumarization"'],
  ])("a set-up that would not do what it says is refused (%#)", (options, message) => {
    expect(() => stackOf(options)).toThrow(message);
  });

  test("permissions beside a shell are refused, unless execute is excluded", () => {
    const options = { backend: shell().backend, permissions: deny("/a"), onEvent: vi.fn() };

    expect(() => stackOf(options)).toThrow("cannot hold");
    expect(stackOf({ ...options, excludeTools: ["execute"] })).toContain("filesystem");
    expect(options.onEvent).not.toHaveBeenCalled();
  });
});

describe("a role", () => {
  test("narrows its parent's permissions, and cannot widen them", async () => {
    const allowAll = { operations: ["write" as const], paths: ["/**"] };
    const role = { name: "writer", description: "Writes.", permissions: [...deny("/own"), allowAll] };
    const model = scriptedModel([task("writer"), ["/parents", "/own", "/free"].map(write), "Wrote.", "Done."]);

    const { files } = await createDeepAgent({ model, permissions: deny("/parents"), subagents: [role] }).invoke({
      messages: "Go",
    });

    expect(Object.keys(files)).toEqual(["/free"]);
  });

  test("may have permissions beside its parent's shell, if it has no shell itself", async () => {
    const { backend, rootDir } = shell();
    const role = { name: "writer", description: "Writes.", tools: ["write_file"], permissions: deny("/own") };
    const model = scriptedModel([task("writer"), ["/own", "/free"].map(write), "Wrote.", "Done."]);

    await createDeepAgent({ model, backend, subagents: [role] }).invoke({ messages: "Go" });

    expect(readFileSync(join(rootDir, "free"), "utf8")).toBe("text");
    expect(await backend.stat("/own")).toBeUndefined();
  });

  test("has skills of its own, and adds to its parent's approvals without asking twice", async () => {
    const role = {
      name: "writer",
      description: "Writes.",
      skills: ["/skills"],
      interruptOn: { write_file: true, ls: true, delete: false },
    };
    const calls = [write("/a"), { call: "ls" }, { call: "delete", args: { file_path: "/a" } }];
    const model = scriptedModel([task("writer"), ...calls, "Wrote.", "Done."]);
    const agent = createDeepAgent({
      model,
      interruptOn: { write_file: true, delete: true },
      subagents: [role],
      checkpointer: new MemorySaver(),
    });

    const asked: string[] = [];
    let result = await agent.invoke({ messages: "Go", files: { "/skills/review/SKILL.md": SKILL } }, thread);
    while (result.__interrupt__) {
      asked.push(...result.__interrupt__[0].value.actionRequests.map(({ agentName, name }) => `${agentName} ${name}`));
      result = await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), thread);
    }

    expect(asked).toEqual(["writer write_file", "writer ls", "writer delete"]);
    expect(model.requests.slice(0, 2).map(({ system }) => system.includes("/skills/review"))).toEqual([false, true]);
  });

  test("may be a deep agent, unless its own permissions would be lost", async () => {
    const onEvent = vi.fn();
    const parentOf = (options) => {
      const runnable = createDeepAgent({
        model: scriptedModel([["/parents", "/free"].map(write), "Wrote."]),
        ...options,
      });
      const subagents = [{ name: "writer", description: "Writes.", runnable }];
      return createDeepAgent({
        model: scriptedModel([task("writer"), "Done."]),
        permissions: deny("/parents"),
        subagents,
        onEvent,
      });
    };

    expect(Object.keys((await parentOf({}).invoke({ messages: "Go" })).files)).toEqual(["/free"]);
    expect(onEvent.mock.calls.filter(([{ type }]) => type === "warning")).toEqual([]);
    expect(() => parentOf({ permissions: deny("/free") })).toThrow('"filesystem" clashes');
  });

  test("is under its parent's guards and excluded tools", async () => {
    const deploy = vi.fn();
    const guard = defineMiddleware({ name: "guard", beforeToolCall: ({ toolCall }) => toolCall.name !== "deploy" });
    const model = scriptedModel([task("general-purpose"), [{ call: "deploy" }, write("/a")], "Tried.", "Done."]);

    const { files } = await createDeepAgent({
      model,
      tools: [toolOf("deploy", deploy)],
      middleware: [guard],
      excludeTools: ["write_file"],
    }).invoke({ messages: "Go" });

    expect([deploy.mock.calls, files]).toEqual([[], {}]);
  });
});

describe("the prompt", () => {
  async function tokensOf(options) {
    const model = scriptedModel(["Done."]);
    await createDeepAgent({ model, ...options }).invoke({ messages: "Go" });
    const { system, tools } = model.requests[0];
    expect(JSON.stringify(tools)).not.toMatch(/anyOf|exclusiveMinimum|\$schema/);
    return getEncoding("o200k_base").encode(
      system + JSON.stringify(tools.map((each) => ({ type: "function", function: each }))),
    ).length;
  }

  test("is under 1,600 tokens, also with a shell, a skill and memory", async () => {
    const { backend, rootDir } = shell();
    await backend.write("/skills/review/SKILL.md", Buffer.from(SKILL));
    writeFileSync(join(rootDir, "AGENTS.md"), "Run the tests before you commit.\n");

    expect(await tokensOf({})).toBeLessThan(1600);
    expect(await tokensOf({ backend, skills: ["/skills"], memory: ["/AGENTS.md"] })).toBeLessThan(1600);
  });

  test("of each request starts with the one before it, byte for byte, across runs too", async () => {
    const plan = { name: "write_todos", args: { todos: [{ content: "Write", status: "pending" }] } };
    const save = { name: "write_file", args: { file_path: "/a", content: "text" } };
    const server = await startProvider("openai", [
      { calls: [plan] },
      { calls: [save] },
      "One.",
      { calls: [{ name: "ls" }] },
      "Two.",
    ]);
    onTestFinished(() => server.close());
    const agent = createDeepAgent({
      model: server.model(),
      skills: ["/skills"],
      memory: ["/AGENTS.md"],
      checkpointer: new MemorySaver(),
    });

    await agent.invoke(
      { messages: "Go", files: { "/skills/review/SKILL.md": SKILL, "/AGENTS.md": "Be brief." } },
      thread,
    );
    await agent.invoke({ messages: "Again" }, thread);

    const sent = server.requests.map(({ tools, messages }) => JSON.stringify([tools, ...messages]).slice(0, -1));
    expect(sent.slice(1).map((request, index) => request.startsWith(sent[index]))).toEqual([true, true, true, true]);
  });
});

test("a model can be given by name, to the agent and to a role", async () => {
  const server = await startProvider("anthropic", [
    { calls: [{ name: "task", args: task("small").args }] },
    "Small.",
    "Done.",
  ]);
  onTestFinished(() => server.close().then(() => void vi.unstubAllEnvs()));
  vi.stubEnv("ANTHROPIC_API_KEY", "test-key")
    .stubEnv("ANTHROPIC_BASE_URL", server.url)
    .stubEnv("ANTHROPIC_API_URL", server.url);
  const subagents = [{ name: "small", description: "Cheap.", model: "anthropic:claude-haiku-4-5" }];

  await createDeepAgent({ model: "anthropic:claude-sonnet-4-6", subagents }).invoke({ messages: "Go" });

  expect(server.requests.map(({ model }) => model)).toEqual([
    "claude-sonnet-4-6",
    "claude-haiku-4-5",
    "claude-sonnet-4-6",
  ]);
  await expect(createDeepAgent({ model: "nobody:model" }).invoke({ messages: "Go" })).rejects.toThrow(
    '"nobody:model" did not load',
  );
});
