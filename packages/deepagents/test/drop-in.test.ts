import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startProvider } from "#support/providers.js";
import { createDeepAgent as createOwnAgent, StateBackend as OwnStateBackend } from "@deep/agent";
import * as dropIn from "@deep/deepagents";
import { scriptedModel, toolOf } from "@deep/testing";
import { AIMessage, SystemMessage } from "@langchain/core/messages";
import { RunnableLambda } from "@langchain/core/runnables";
import { FakeListChatModel } from "@langchain/core/utils/testing";
import { Command, getConfig, GraphRecursionError, InMemoryStore, MemorySaver } from "@langchain/langgraph";
import * as theirs from "deepagents";
import { createMiddleware, MiddlewareError, PIIDetectionError, piiMiddleware, toolStrategy } from "langchain";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";

const { CompositeBackend, ConfigurationError, FilesystemBackend, StateBackend, StoreBackend } = dropIn;
const createDeepAgent: any = dropIn.createDeepAgent;

const go = { messages: [{ role: "user", content: "Go" }] };
const thread = { configurable: { thread_id: "1" } };
const write = (file_path, content = "Buy tea.") => ({ call: "write_file", args: { file_path, content } });
const read = (file_path) => ({ call: "read_file", args: { file_path } });
const task = (subagent_type = "worker") => ({ call: "task", args: { description: "Work", subagent_type } });
const worker = (fields = {}) => ({ name: "worker", description: "Works.", systemPrompt: "You work.", ...fields });
const toolNames = ({ tools }) => tools.map(({ name }) => name);
const SKILL = "---\nname: brew\ndescription: Makes tea.\n---\nBoil water.";
const record = (content) => ({ content, mimeType: "text/plain", created_at: "2026-01-01", modified_at: "2026-01-01" });

test("every export of deepagents is there, and only createDeepAgent differs", () => {
  expect({ ...dropIn }).toEqual({ ...theirs, createDeepAgent });
  expect(createDeepAgent).not.toBe(theirs.createDeepAgent);
});

// Both libraries run these, so that each shows a meaning that deepagents really has.
describe.each<[string, any]>([
  ["deepagents", theirs.createDeepAgent],
  ["the drop-in", createDeepAgent],
])("%s", (_, create) => {
  test("the prompt is the program's own, and there is no todo list", async () => {
    const model = scriptedModel(["Done."]);

    await create({ model, systemPrompt: { prefix: "One", suffix: "Two" } }).invoke(go);

    expect(model.requests[0].system).toMatch(/^One\n\nTwo\W*$/);
    expect(toolNames(model.requests[0])).not.toContain("write_todos");
  });

  test("recursionLimit throws, and .graph outlasts withConfig", async () => {
    const model = scriptedModel(Array.from({ length: 30 }, () => ({ call: "ls" })));
    const agent = create({ model }).withConfig({ recursionLimit: 10 });

    await expect(agent.invoke(go)).rejects.toThrow(GraphRecursionError);
    expect(Object.keys(agent.graph.channels)).toContain("files");
    expect(await agent.drawMermaid()).toContain("model_request");
  });

  test("a tool with a built-in's name is a ConfigurationError", () => {
    expect(() => create({ tools: [toolOf("grep")] })).toThrow(ConfigurationError);
  });

  test("what a middleware throws is caught by its class, from a stream too", async () => {
    const agent = create({ model: scriptedModel([]), middleware: [piiMiddleware("email", { strategy: "block" })] });
    const input = { messages: [{ role: "user", content: "Write to ada@example.com" }] };
    const stream = async () => {
      for await (const _ of await agent.withConfig({ tags: ["a"] }).stream(input));
    };

    await expect(agent.invoke(input)).rejects.toThrow(PIIDetectionError);
    await expect(stream()).rejects.toThrow(PIIDetectionError);
  });

  test("what wrapModelCall throws is the cause of a MiddlewareError", async () => {
    const cause = new RangeError("Over the quota.");
    const middleware = [createMiddleware({ name: "quota", wrapModelCall: () => Promise.reject(cause) })];

    const error = await create({ model: scriptedModel([]), middleware })
      .invoke(go)
      .catch((thrown) => thrown);

    expect(error).toBeInstanceOf(MiddlewareError);
    expect(error).toMatchObject({ message: "Over the quota.", cause });
  });

  test("replies carry the agent's name, also once they are saved", async () => {
    const agent = create({
      name: "writer",
      model: scriptedModel([write("/a.md"), "Done."]),
      checkpointer: new MemorySaver(),
    });

    await agent.invoke(go, thread);

    const { messages } = (await agent.getState(thread)).values;
    expect(messages.filter(({ type }) => type === "ai").map(({ name }) => name)).toEqual(["writer", "writer"]);
  });

  test.each([true, { allowedDecisions: ["approve"] }])(
    "an approval's description shows the arguments (%#)",
    async (rule) => {
      const model = scriptedModel([write("/a.md")]);
      const agent = create({ model, checkpointer: new MemorySaver(), interruptOn: { write_file: rule } });

      const paused = await agent.invoke(go, thread);

      expect(paused.__interrupt__[0].value.actionRequests[0].description).toContain('"file_path": "/a.md"');
    },
  );

  test.each([
    ["an instance", () => new StateBackend()],
    ["a factory", () => (config) => new StateBackend(config)],
    ["an async factory", () => async (config) => new CompositeBackend(new StateBackend(config), {})],
  ])("files in the state are shared with a subagent, with %s", async (_, backend) => {
    const model = scriptedModel([write("/a.md"), task(), read("/a.md"), write("/b.md"), "Did it.", "Done."]);

    const { files } = await create({ model, backend: backend(), subagents: [worker()] }).invoke(go);

    expect(model.requests[3].messages.at(-1).text).toContain("Buy tea.");
    expect(Object.keys(files)).toEqual(["/a.md", "/b.md"]);
  });

  test("memory and skills load from host paths, absolute or relative", async () => {
    const rootDir = realpathSync(mkdtempSync(join(tmpdir(), "deep-drop-in-")));
    onTestFinished(() => rmSync(rootDir, { recursive: true }));
    mkdirSync(join(rootDir, "skills/brew"), { recursive: true });
    writeFileSync(join(rootDir, "skills/brew/SKILL.md"), SKILL);
    writeFileSync(join(rootDir, "one.md"), "First memory.");
    writeFileSync(join(rootDir, "two.md"), "Second memory.");
    const model = scriptedModel([{ call: "glob", args: { pattern: "o*.md" } }, "Done."]);
    const backend = new FilesystemBackend({ rootDir });

    await create({ model, backend, skills: ["./skills/"], memory: [join(rootDir, "one.md"), "./two.md"] }).invoke(go);

    for (const text of ["Makes tea.", "First memory.", "Second memory."])
      expect(model.requests[0].system).toContain(text);
    expect(model.requests[1].messages.at(-1).text).toContain(join(rootDir, "one.md"));
  });

  test("the parent's middleware, tools, skills and memory stay out of a role with no tools", async () => {
    const model = scriptedModel([task(), "Did it.", task("general-purpose"), "Did it.", "Done."]);
    const setPrompt = createMiddleware({
      name: "set-prompt",
      stateSchema: z.object({ team: z.string() }),
      wrapModelCall: (request, handler) => handler({ ...request, systemPrompt: "You lead." }),
    });
    const options = { tools: [toolOf("deploy")], skills: ["/s/"], memory: ["/m.md"], middleware: [setPrompt] };
    const files = { "/s/brew/SKILL.md": record(SKILL), "/m.md": record("A memory.") };

    await create({ model, ...options, subagents: [worker({ tools: [] })] }).invoke({ ...go, files, team: "red" });

    const [parent, role, , general] = model.requests;
    expect(parent.system).toMatch(/^You lead.*Makes tea.*A memory/s);
    expect(role.system).toMatch(/^You work/);
    expect(role.system).not.toMatch(/You lead|Makes tea|A memory/);
    expect(toolNames(role)).toEqual(expect.arrayContaining(["ls", "write_file"]));
    expect(toolNames(role)).not.toContain("deploy");
    expect(toolNames(general)).toContain("deploy");
    expect(general.system).toContain("Makes tea.");
  });

  test("a fork has its parent's conversation and middleware", async () => {
    const model = scriptedModel([task(), "Did it.", "Done."]);
    const beforeModel = vi.fn();
    const middleware = [createMiddleware({ name: "count", stateSchema: z.object({ team: z.string() }), beforeModel })];

    await create({ model, middleware, subagents: [worker({ mode: "fork" })] }).invoke({ ...go, team: "red" });

    expect(model.requests[1].messages.map(({ text }) => text)).toContain("Go");
    expect(beforeModel.mock.calls.map(([state]) => state.team)).toEqual(["red", "red", "red"]);
  });

  test("state is copied into a role or a runnable, and back", async () => {
    const stateSchema = z.object({ count: z.number() });
    const double = createMiddleware({ name: "double", stateSchema, afterAgent: ({ count }) => ({ count: count * 2 }) });
    const runnable = RunnableLambda.from(({ count, messages }: any) => ({
      count: count + 1,
      messages: [new AIMessage(`Got ${messages[0].text}`)],
    }));
    const subagents = [worker({ middleware: [double] }), { name: "plain", description: "Adds.", runnable }];
    const model = scriptedModel([task(), "Did it.", task("plain"), "Done."]);

    const { count, messages } = await create({ model, stateSchema, subagents }).invoke({ ...go, count: 5 });

    expect([count, messages.at(-2).text]).toEqual([11, "Got Work"]);
  });

  test("a role's permissions and interruptOn replace its parent's, and a role with none has those", async () => {
    const model = scriptedModel([
      task(),
      write("/a.md"),
      "Did it.",
      task("general-purpose"),
      write("/b.md"),
      "No.",
      "Done.",
    ]);
    const agent = create({
      model,
      checkpointer: new MemorySaver(),
      permissions: [{ operations: ["write"], paths: ["/**"], mode: "deny" }],
      interruptOn: { write_file: true },
      subagents: [worker({ permissions: [], interruptOn: {} })],
    });

    const paused = await agent.invoke(go, thread);
    const done = paused.__interrupt__
      ? await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), thread)
      : paused;

    expect(Object.keys(done.files)).toEqual(["/a.md"]);
  });

  test("an approval pauses and resumes, with an async factory", async () => {
    const model = scriptedModel([write("/a.md"), "Done."]);
    const backend = async (config) => new StateBackend(config);
    const agent = create({ model, backend, checkpointer: new MemorySaver(), interruptOn: { write_file: true } });

    const paused = await agent.invoke(go, thread);
    const { files } = await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), thread);

    expect(paused.__interrupt__[0].value.actionRequests).toMatchObject([{ name: "write_file" }]);
    expect(files["/a.md"].content).toBe("Buy tea.");
  });

  test("their middleware factories take the built-ins' places", async () => {
    const model = scriptedModel([write("/a.md"), read("/a.md"), "Done."]);
    const backend = new StateBackend();
    const middleware = [
      dropIn.createFilesystemMiddleware({ backend, tools: ["read_file", "write_file"] }),
      dropIn.createSummarizationMiddleware({ backend }),
      dropIn.createSkillsMiddleware({ backend, sources: ["/s/"] }),
    ];
    const input = { ...go, files: { "/s/brew/SKILL.md": record(SKILL) }, pinnedSkills: ["brew"] };

    const { messages } = await create({ model, middleware }).invoke(input);

    expect(toolNames(model.requests[0]).sort()).toEqual(["read_file", "task", "write_file"]);
    expect(model.requests[0].messages.at(-1).text).toContain("Boil water.");
    expect(messages.at(-2).text).toContain("Buy tea.");
  });

  test("their file tools find what they wrote under a relative path", async () => {
    const model = scriptedModel([write("a.md"), read("a.md"), "Done."]);

    const { messages } = await create({ model, middleware: [dropIn.createFilesystemMiddleware()] }).invoke(go);

    expect(messages.at(-2).text).toContain("Buy tea.");
  });

  test("a harness profile applies", async () => {
    dropIn.registerHarnessProfile("google", {
      systemPromptSuffix: "Be brief.",
      excludedTools: ["grep"],
      toolDescriptionOverrides: { deploy: "Ships." },
      generalPurposeSubagent: { enabled: false },
    });
    const model = Object.assign(scriptedModel(["Done."]), { getName: () => "ChatGoogleGenerativeAI" });

    await create({ model, tools: [toolOf("deploy")], subagents: [worker()] }).invoke(go);

    const [{ system, tools }] = model.requests;
    expect(system).toContain("Be brief.");
    expect(toolNames({ tools })).not.toContain("grep");
    expect(tools.find(({ name }) => name === "deploy").description).toBe("Ships.");
    expect(JSON.stringify(tools.find(({ name }) => name === "task").parameters)).not.toContain("general-purpose");
  });

  test("a task with a stray argument runs, and is marked as a subagent's for tracing", async () => {
    const seen = [];
    const tools = [toolOf("look", () => void seen.push(getConfig().configurable.ls_agent_type))];
    const stray = { call: "task", args: { ...task().args, priority: 1 } };
    const model = scriptedModel([stray, { call: "look" }, "Did it.", "Done."]);

    await create({ model, tools, subagents: [worker()] }).invoke(go);

    expect(seen).toEqual(["subagent"]);
  });

  test("a cache mark that the program set reaches a model of any provider", async () => {
    const model = scriptedModel(["Done."]);
    const block = { type: "text", text: "Long.", cache_control: { type: "ephemeral" } };

    await create({ model, systemPrompt: new SystemMessage({ content: [block] }) }).invoke(go);

    expect(model.requests[0].messages[0].content[0]).toEqual(block);
  });

  test("a fake model that repeats its first reply ends the run", async () => {
    const ping = vi.fn();
    const reply: any = new AIMessage({ content: "", tool_calls: [{ id: "1", name: "ping", args: {} }] });
    const model = new FakeListChatModel({ responses: [reply, "Done."] });

    await create({ model, tools: [toolOf("ping", ping)] }).invoke(go, { recursionLimit: 20 });

    expect(ping).toHaveBeenCalledOnce();
  });
});

test("the default model is deepagents' own, and its prompt is cached", async () => {
  const server = await startProvider("anthropic", ["Hello."]);
  onTestFinished(() => server.close());
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("ANTHROPIC_API_KEY", "key").stubEnv("ANTHROPIC_BASE_URL", server.url);

  await createDeepAgent().invoke(go);

  expect(server.requests[0].model).toBe("claude-sonnet-4-6");
  expect(JSON.stringify(server.requests[0])).toContain("cache_control");
});

test("recursionLimit bounds a subagent too", async () => {
  const looping = scriptedModel(Array.from({ length: 30 }, () => ({ call: "ls" })));
  const agent = createDeepAgent({ model: scriptedModel([task(), "Done."]), subagents: [worker({ model: looping })] });

  const { messages } = await agent.invoke(go, { recursionLimit: 10 });

  expect(messages.at(-2).text).toContain("Recursion limit");
  expect(looping.requests).toHaveLength(5);
});

test("a thread and a store go on from deepagents, and it can read what is stored here", async () => {
  const options = {
    checkpointer: new MemorySaver(),
    store: new InMemoryStore(),
    backend: (config) => new CompositeBackend(new StateBackend(config), { "/memories/": new StoreBackend(config) }),
  };
  const run = (create, script, config = thread) =>
    create({ ...options, model: scriptedModel([...script, "Done."]) }).invoke(go, config);
  const edit = (file_path) => ({ call: "edit_file", args: { file_path, old_string: "tea", new_string: "milk" } });
  await run(theirs.createDeepAgent, [write("/a.md"), write("/memories/m.md")]);

  const moved = await run(createDeepAgent, [edit("/a.md"), edit("/memories/m.md")]);
  const back = await run(theirs.createDeepAgent, [read("/memories/m.md")], { configurable: { thread_id: "2" } });

  expect([moved.messages.length, moved.files["/a.md"].content]).toEqual([12, "Buy milk."]);
  expect(back.messages.at(-2).text).toContain("Buy milk.");
});

test.each<[string, any, any]>([
  ["the drop-in", createDeepAgent, undefined],
  ["the drop-in, with their StateBackend", createDeepAgent, new StateBackend()],
  ["our own API", createOwnAgent, undefined],
])("files that deepagents saved under relative paths go on in %s", async (_, create, backend) => {
  const checkpointer = new MemorySaver();
  const saves = [write("report.md"), write("./b.md"), write("c.md", "One"), write("/c.md", "Two"), write("../d.md")];
  await theirs.createDeepAgent({ checkpointer, model: scriptedModel([...saves, "Done."]) }).invoke(go, thread);
  const edit = { call: "edit_file", args: { file_path: "report.md", old_string: "tea", new_string: "milk" } };
  const agent = create({
    checkpointer,
    backend,
    model: scriptedModel([
      edit,
      task("general-purpose"),
      read("b.md"),
      ({ messages }) => messages.at(-1).text,
      "Done.",
    ]),
  });

  await agent.invoke(go, thread);

  const { files, messages } = (await agent.getState(thread)).values;
  expect(messages.at(-2).text).toContain("Buy tea.");
  expect(files).toEqual({
    "/report.md": expect.objectContaining({ content: "Buy milk." }),
    "/b.md": expect.anything(),
    "/c.md": expect.objectContaining({ content: "Two" }),
    "c.md": expect.objectContaining({ content: "One" }),
    "../d.md": expect.anything(),
  });
});

test("a backend that is not theirs is refused with the fix", async () => {
  expect(() => createDeepAgent({ backend: new OwnStateBackend() })).toThrow("import createDeepAgent from @deep/agent");
  expect(() => createDeepAgent({ backend: Promise.resolve(new StateBackend()) })).toThrow("Await a promise first");
  await expect(createDeepAgent({ model: scriptedModel([]), backend: () => {} }).invoke(go)).rejects.toThrow(
    "Expected a deepagents backend, or a function that gives one",
  );
});

test("an answer to an approval that deepagents asked for is refused, and a new message goes on", async () => {
  const options = { checkpointer: new MemorySaver(), interruptOn: { write_file: true } };
  await theirs.createDeepAgent({ ...options, model: scriptedModel([write("/a.md")]) }).invoke(go, thread);
  const agent = createDeepAgent({ ...options, model: scriptedModel(["Done."]) });

  const answer = new Command({ resume: { decisions: [{ type: "approve" }] } });
  await expect(agent.invoke(answer, thread)).rejects.toThrow("paused by another library's agent");
  expect(await agent.invoke(go, thread)).toMatchObject({ stopReason: "done", files: {} });
});

test("an async subagent gets its tools", async () => {
  const model = scriptedModel(["Done."]);
  const subagents = [{ name: "remote", description: "Works.", graphId: "g", url: "http://127.0.0.1:1", webhook: "/h" }];

  await createDeepAgent({ model, subagents }).invoke(go);

  expect(toolNames(model.requests[0])).toContain("start_async_task");
});

test("a task that is asked for a schema answers in it", async () => {
  const schema = { type: "object", title: "sum", properties: { total: { type: "number" } } };
  const model = scriptedModel([task(), { call: "sum", args: { total: 3 } }, "Done."]);
  const configurable = { [dropIn.SUBAGENT_RESPONSE_FORMAT_CONFIG_KEY]: schema };

  const { messages } = await createDeepAgent({ model, subagents: [worker()] }).invoke(go, { configurable });

  expect(messages.at(-2).text).toBe('{"total":3}');
});

test.each([
  [{ instructions: "Hi" }, "no option instructions"],
  [{ subagents: [worker({ prompt: "Hi" })] }, "no option prompt"],
  [{ subagents: [worker({ mode: "fork", skills: ["/s"] })] }, "Remove its own"],
  [{ memory: ["../AGENTS.md"] }, "path.resolve"],
  [{ responseFormat: toolStrategy(z.object({}), { handleError: false }) }, "Remove the strategy's `handleError`"],
  [
    { permissions: [{ operations: ["read"], paths: ["/a"] }], middleware: [dropIn.createFilesystemMiddleware()] },
    "Pass it to that",
  ],
])("what cannot be honoured says what to write (%#)", (options, fix) => {
  expect(() => createDeepAgent(options)).toThrow(fix);
});

test("pinned skills say which middleware they need", async () => {
  const agent = createDeepAgent({ model: scriptedModel(["Done."]), skills: ["/s/"] });

  await expect(agent.invoke({ ...go, pinnedSkills: ["brew"] })).rejects.toThrow("add createSkillsMiddleware");
});
