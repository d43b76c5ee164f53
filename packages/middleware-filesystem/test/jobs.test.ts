import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { createDeepAgent } from "@deep/agent";
import { CompositeBackend } from "@deep/backend-composite";
import { E2BSandboxBackend } from "@deep/backend-e2b";
import { StateBackend } from "@deep/backend-state";
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { openSqlite } from "@deep/sqlite";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent, createMiddleware } from "langchain";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { hasBubblewrap, NODE_PREFIX } from "#support/processes.js";
import { startStandIn } from "../../backend-e2b/test/stand-in.js";
import { execute, scratch } from "./helpers.js";

function closing<Backend extends { close?: () => Promise<void> }>(backend: Backend) {
  onTestFinished(() => backend.close?.());
  return backend;
}

const subprocess = (options = {}) => closing(new RestrictedSubprocessBackend(options));

async function e2b() {
  const service = await startStandIn();
  onTestFinished(() => service.close());
  // An unset URL would fall back to the hosted service.
  for (const name of ["E2B_API_URL", "E2B_SANDBOX_URL"]) vi.stubEnv(name, service.options.connection.apiUrl);
  return closing(new E2BSandboxBackend(service.options));
}

const SHELLS = {
  subprocess,
  ...(hasBubblewrap() && {
    bubblewrap: () => subprocess({ isolation: "bubblewrap", readOnlyPaths: [NODE_PREFIX] }),
  }),
  e2b,
  "e2b in a composite": async () => new CompositeBackend(await e2b(), { "/notes/": new StateBackend() }),
};

const textsOf = (messages, wanted?) =>
  messages.filter(({ type }) => !wanted || type === wanted).map(({ text }) => text);
const idIn = (messages) =>
  textsOf(messages)
    .join()
    .match(/job-[0-9a-f]{6}/g)
    ?.at(-1);
const noticesIn = (messages) => textsOf(messages, "human").filter((text) => text.startsWith("[An automatic notice"));
const start = (command, options = {}) => execute(command, { background: true, ...options });
const look = (id, action = "read", wait?) => ({ call: "process", args: { id, action, wait } });
/** Acts on the job that was last named. */
const lookAtLast =
  (action, wait?) =>
  ({ messages }) =>
    look(idIn(messages), action, wait);
const UNTIL_GO = "until [ -e go ]; do sleep 0.02; done";

/** Each run builds its agent anew, as a server may. */
function threads(shared) {
  const checkpointer = new MemorySaver();
  return async function run(script, { thread_id = "t", user_id = "ada", input, ...options }: any = {}) {
    const model = scriptedModel([...script, "Done."]);
    const agent = createDeepAgent({ model, checkpointer, ...shared, ...options });
    const state: any = await agent.invoke(input ?? { messages: "Go." }, { configurable: { thread_id, user_id } });
    const { messages } = state;
    return { state, messages, requests: model.requests, results: textsOf(messages, "tool"), id: idIn(messages) };
  };
}

/** A backend whose jobs a test can wait for. */
function watched() {
  const backend = subprocess();
  const spawn = vi.spyOn(backend, "spawn");
  const finish = async () => {
    await backend.execute("touch go");
    for (const { value } of spawn.mock.results) await (await value).wait();
  };
  return { backend, spawn, finish };
}

test.each(Object.keys(SHELLS))(
  "on %s, an agent starts a server, queries it, reads what is new and kills it",
  async (name) => {
    const server = `http.createServer((request, response) => { console.log("got", request.url); response.end("pong") })
    .listen(0, "127.0.0.1", function () { fs.writeFileSync("port", String(this.address().port)); console.log("ready") })`;
    const query = execute(
      `exec 3<>/dev/tcp/localhost/$(cat app/port) && printf 'GET /ping HTTP/1.0\\r\\n\\r\\n' >&3 && tail -n 1 <&3`,
    );
    const run = threads({ backend: await SHELLS[name]() });

    const { results, messages } = await run([
      execute("mkdir app"),
      start(`${process.execPath} -e '${server}'`, { cwd: "app" }),
      lookAtLast("read", 60),
      query,
      lookAtLast("read", 60),
      lookAtLast("kill"),
      query,
    ]);

    expect(results.slice(2)).toEqual([
      "ready\n[Still running.]",
      "pong\n[Exit code 0]",
      "got /ping\n[Still running.]",
      "[No new output.]\n[The command was killed.]",
      expect.stringContaining("refused"),
    ]);
    expect(noticesIn(messages)).toEqual([]);
  },
);

describe("the end of a job", () => {
  test("is told once, and the cache holds", async () => {
    const { backend, finish } = watched();
    const run = threads({ backend });
    const { id, requests: before } = await run([start(`${UNTIL_GO}; echo failed; exit 2`)]);
    await finish();

    const { messages, results, requests } = await run([execute("true"), look(id)]);

    expect(noticesIn(messages)).toEqual([expect.stringMatching(`${id} .*ended with exit code 2`)]);
    expect(results.at(-1)).toBe("failed\n[Exit code 2]");
    const sent = [...before, ...requests].map((each) => [
      each.system,
      JSON.stringify(each.tools),
      ...textsOf(each.messages),
    ]);
    for (const [index, request] of sent.slice(1).entries())
      expect(request.slice(0, sent[index].length)).toEqual(sent[index]);
  });

  test("is still told if the model call that carried it failed", async () => {
    const { backend, finish } = watched();
    const run = threads({ backend });
    await run([start(UNTIL_GO)]);
    await finish();
    await expect(run([() => Promise.reject(new Error("Down."))])).rejects.toThrow("Down.");

    expect(noticesIn((await run([])).messages)).toHaveLength(1);
  });

  test("at its timeout, or by `&`, names the cause", async () => {
    const run = threads({ backend: subprocess() });

    const { results } = await run([
      start("sleep 300", { timeout: 0.1 }),
      lookAtLast("read", 60),
      start("sleep 300 &"),
      lookAtLast("read", 60),
    ]);

    expect([results[1], results[3]]).toEqual([
      expect.stringContaining("ran out of time"),
      expect.stringContaining('without "&"'),
    ]);
  });

  test("is told in LangChain's createAgent too", async () => {
    const { backend, finish } = watched();
    const model = scriptedModel([start(`${UNTIL_GO}; echo out`), { call: "finish" }, lookAtLast("read"), "Done."]);
    const middleware = [createFilesystemMiddleware({ backend })];
    const agent = createLangChainAgent({ model, tools: [toolOf("finish", finish)], middleware });

    const { messages } = await agent.invoke({ messages: "Go." });

    expect(messages.map(({ type }) => type).join(" ")).toBe("human ai tool ai tool human ai tool ai");
    expect(messages.at(-2)?.text).toBe("out\n[Exit code 0]");
  });
});

describe("a job", () => {
  test("cannot be seen or killed by another thread, user or agent", async () => {
    const backend = subprocess();
    const run = threads({ backend });
    const { id } = await run([start("sleep 300")]);

    for (const other of [{ thread_id: "other" }, { checkpointer: new MemorySaver() }, { checkpointer: undefined }]) {
      const { results, messages } = await run([look(id, "kill")], other);
      expect([results, noticesIn(messages)]).toEqual([
        [expect.stringMatching(/^There is no job.*No job is running/)],
        [],
      ]);
    }
    await run([look(id, "kill")], { user_id: "eve" });

    expect((await run([look(id)])).results.at(-1)).toContain("Still running");
  });

  test("is found again by a later run of a thread that nothing saves", async () => {
    const model = scriptedModel([start("sleep 300"), "Started.", lookAtLast("kill"), "Killed."]);
    const agent = createDeepAgent({ model, backend: subprocess() });
    const thread = { configurable: { thread_id: "t" } };
    await agent.invoke({ messages: "Start." }, thread);

    const { messages } = await agent.invoke({ messages: "Stop." }, thread);

    expect(messages.at(-2)?.text).toContain("was killed");
  });

  test("is shared with subagents, and the main agent hears of one that they leave", async () => {
    const run = threads({ backend: subprocess() });
    const { id } = await run([start("sleep 300")]);
    const task = { call: "task", args: { description: "Restart it.", subagent_type: "general-purpose" } };

    const { messages, results } = await run([
      task,
      look(id, "kill"),
      start("sleep 301"),
      "Restarted.",
      lookAtLast("kill"),
    ]);

    expect(noticesIn(messages)).toEqual([
      expect.stringMatching(/"sleep 300"\) was killed.*\n.*"sleep 301"\) is running/),
    ]);
    expect(results.at(-1)).toContain("was killed");
  });

  test("gives its output to the main agent too, after a subagent has read it", async () => {
    const { backend, finish } = watched();
    const run = threads({ backend });
    const { id } = await run([start(`${UNTIL_GO}; echo boom`)]);
    await finish();
    const task = { call: "task", args: { description: "Look.", subagent_type: "general-purpose" } };

    const { results } = await run([task, look(id), ({ messages }) => messages.at(-1).text, look(id), look(id)]);

    expect(results.slice(1)).toEqual(["boom\n[Exit code 0]", "boom\n[Exit code 0]", "[No new output.]\n[Exit code 0]"]);
  });

  test.each(["Done.", new Error("Down.")])("with no thread ends with its run, after %s", async (last) => {
    const { backend, spawn } = watched();
    const model = scriptedModel([start("sleep 300"), lookAtLast("read"), last]);

    await Promise.allSettled([createDeepAgent({ model, backend }).invoke({ messages: "Go." })]);

    expect(textsOf(model.requests[2].messages, "tool")).toEqual([
      expect.stringContaining("killed when you give your final answer"),
      expect.stringContaining("Still running"),
    ]);
    expect(await (await spawn.mock.results[0].value).wait({ timeoutMs: 0 })).toMatchObject({ exitCode: null });
  });

  test.runIf(hasBubblewrap())("is in reach when a function makes a new backend on one root for each use", async () => {
    const rootDir = scratch();
    const onEvent = vi.fn();
    const run = threads({ backend: () => subprocess({ rootDir, isolation: "bubblewrap" }), onEvent });
    const network = "readlink /proc/self/ns/net";

    const { results } = await run([start(`${network}; sleep 300`), lookAtLast("read", 60), execute(network)]);

    expect(results[2]).toMatch(/^net:/);
    expect(results[1]).toBe(results[2].replace("Exit code 0", "Still running."));
    expect(onEvent).not.toHaveBeenCalledWith(expect.objectContaining({ type: "warning", source: "filesystem" }));
  });

  test("draws one warning when a function makes a new root for each use", async () => {
    const onEvent = vi.fn();

    const { rootDir } = subprocess();
    const backend = () => subprocess({ rootDir: join(rootDir, crypto.randomUUID()) });

    await threads({ backend, onEvent })([start("true"), start("true")]);

    expect(onEvent.mock.calls.filter(([{ message }]) => message?.includes("return that same one"))).toHaveLength(1);
  });

  test("is one of ten at most in its thread", async () => {
    const run = threads({ backend: subprocess() });

    const { results } = await run([
      Array.from({ length: 11 }, () => start("sleep 300")),
      lookAtLast("kill"),
      start("sleep 300"),
    ]);

    expect(results.map((text) => text.split(" ")[0]).slice(9)).toEqual(["Started", "Nothing", "[No", "Started"]);
    expect((await run([start("true")], { thread_id: "other" })).results[0]).toMatch(/^Started/);
  });

  test("that floods gives the end of its output, and says so", async () => {
    const { backend, finish } = watched();
    const run = threads({ backend, filesystem: { toolTokenLimitBeforeEvict: null } });
    const { id } = await run([start("seq 2000000")]);
    await finish();

    const result = (await run([look(id)])).results.at(-1);

    expect(result).toMatch(/^\[Earlier output was dropped.*\n2000000\n\[Exit code 0\]$/s);
    expect(result.length).toBeLessThan(300_000);
  });

  test("stays in view through a summary", async () => {
    const summarization = {
      model: scriptedModel(Array(9).fill("Work went on.")),
      trigger: { type: "messages", value: 6 },
      keep: { type: "messages", value: 2 },
    };
    const run = threads({ backend: subprocess(), summarization });

    const { requests, id } = await run([start("sleep 300"), execute("true"), execute("true"), execute("true")]);

    const [, summary, ...rest] = textsOf(requests.at(-1)!.messages);
    expect(summary).toContain(`running: ${id} ("sleep 300")`);
    expect(rest.join()).not.toContain(id);
  });

  test("is reported as lost after a restart, once", async () => {
    const file = join(scratch(), "threads.sqlite");
    const program = `
      const [{ createDeepAgent }, { RestrictedSubprocessBackend }, { openSqlite }, { scriptedModel }] = await Promise.all(
        ["agent", "backend-subprocess", "sqlite", "testing"].map((name) => import("./packages/" + name + "/src/index.ts")));
      const model = scriptedModel([${JSON.stringify(start("sleep 300"))}, "Started."]);
      const { checkpointer } = await openSqlite({ path: ${JSON.stringify(file)} });
      const backend = new RestrictedSubprocessBackend({ rootDir: ${JSON.stringify(scratch())} });
      await createDeepAgent({ model, backend, checkpointer }).invoke({ messages: "Go." }, { configurable: { thread_id: "t" } });`;
    const cwd = join(import.meta.dirname, "../../..");
    const first = spawnSync(process.execPath, ["--import", "tsx", "--input-type=module", "-e", program], {
      cwd,
      timeout: 100_000,
    });
    expect([first.status, String(first.stderr)]).toEqual([0, ""]);
    const { checkpointer } = closing(await openSqlite({ path: file }));

    const { messages, results } = await threads({ backend: subprocess(), checkpointer })([
      lookAtLast("read"),
      execute("true"),
    ]);

    expect(noticesIn(messages)).toEqual([expect.stringContaining('("sleep 300") was lost')]);
    expect(results[1]).toContain("was lost");
  });
});

describe("a rule on `execute`", () => {
  test("holds a job back until it is approved", async () => {
    const { backend, spawn } = watched();
    const run = threads({ backend, interruptOn: { execute: true } });
    const [{ id }] = (await run([start("sleep 300")])).state.__interrupt__;
    expect(spawn).not.toHaveBeenCalled();

    const input = new Command({ resume: { [id]: { decisions: [{ type: "approve" }] } } });
    const { results } = await run([lookAtLast("kill")], { input });

    expect(results).toEqual([expect.stringMatching(/^Started/), expect.stringContaining("was killed")]);
  });

  test.each([
    { excludeTools: ["execute"] },
    { excludeTools: ["process"] },
    { filesystem: { tools: ["read_file", "execute"] } },
  ])("%j leaves no way to start one", async (options) => {
    const { backend, spawn } = watched();

    const { requests } = await threads({ backend, ...options })([start("sleep 300")]);

    expect(spawn).not.toHaveBeenCalled();
    expect(requests[0].tools.map(({ name }) => name)).not.toContain("process");
  });
});

test.each([
  [["execute"], false],
  [["process"], true],
])("with %j excluded, the prompt describes the shell: %s", async (excludeTools, isDescribed) => {
  const { requests } = await threads({ backend: subprocess(), excludeTools })([]);

  expect(requests[0].system.includes("The shell is")).toBe(isDescribed);
});

test("a program's own tool named `process` wins, in its roles too", async () => {
  const [backend, tools] = [subprocess(), [toolOf("process", () => "Mine.")]];
  const subagents = [{ name: "clerk", description: "Processes.", systemPrompt: "Process.", tools: ["process"] }];
  const task = { call: "task", args: { description: "Do it.", subagent_type: "clerk" } };
  const script = [
    { call: "process" },
    start("true"),
    task,
    { call: "process" },
    ({ messages }) => messages.at(-1).text,
  ];

  const { results } = await threads({ backend, tools, subagents })(script);

  expect(results).toEqual(["Mine.", expect.stringContaining("nothing was started"), "Mine."]);
});

test("a `process` that a program's middleware adds to each request wins too", async () => {
  const tool = toolOf("process", () => "Mine.");
  const adder = createMiddleware({
    name: "adder",
    wrapModelCall: (request, handler) => handler({ ...request, tools: [...request.tools, tool] }),
    wrapToolCall: (request, handler) => handler(request.toolCall.name === "process" ? { ...request, tool } : request),
  });
  const run = threads({ backend: subprocess(), middleware: [adder] });

  const { results, requests } = await run([{ call: "process" }, start("true")]);

  expect(results).toEqual(["Mine.", expect.stringContaining("nothing was started")]);
  expect(requests[0].tools.filter(({ name }) => name === "process")).toHaveLength(1);
});

test("in LangChain's createAgent, a `process` that a later middleware adds wins once the provider refuses the two", async () => {
  const tool = toolOf("process", () => "Mine.");
  const adder = createMiddleware({
    name: "adder",
    wrapModelCall: (request, handler) => handler({ ...request, tools: [...request.tools, tool] }),
    wrapToolCall: (request, handler) => handler(request.toolCall.name === "process" ? { ...request, tool } : request),
  });
  const model = scriptedModel([
    new Error("400 tools: Tool names must be unique."),
    { call: "process" },
    start("true"),
    "Done.",
  ]);
  const middleware = [createFilesystemMiddleware({ backend: subprocess() }), adder];

  const { messages } = await createLangChainAgent({ model, middleware }).invoke({ messages: "Go." });

  expect(textsOf(messages, "tool")).toEqual(["Mine.", expect.stringContaining("nothing was started")]);
  expect(model.requests.map(({ tools }) => tools.filter(({ name }) => name === "process").length)).toEqual([
    2, 1, 1, 1,
  ]);
});

describe.each([
  ["our", createAgent],
  ["LangChain's", createLangChainAgent],
])("in %s createAgent", (_, create: any) => {
  async function run(script, { tools = [], outer = [] }: any = {}) {
    const { backend, spawn } = watched();
    const model = scriptedModel([...script, "Done."]);
    const middleware = [...outer, createFilesystemMiddleware({ backend })];
    const { messages } = await create({ model, tools, middleware }).invoke({ messages: "Go." });
    const offered = model.requests.map((request) => request.tools.filter(({ name }) => name === "process").length);
    return { results: textsOf(messages, "tool"), offered, spawn };
  }
  const tools = [toolOf("process", () => "Mine.")];
  const passOn = createMiddleware({ name: "pass-on", wrapModelCall: (request, handler) => handler(request) });
  const hide = createMiddleware({
    name: "hide",
    wrapModelCall: (request, handler) =>
      handler({ ...request, tools: request.tools.filter(({ name }) => name !== "process") }),
  });

  test("the model has `process`", async () => {
    const { results, offered } = await run([start("sleep 300"), lookAtLast("kill")]);

    expect([results[1], offered]).toEqual([expect.stringContaining("was killed"), [1, 1, 1]]);
  });

  test("a program keeps its own `process`, and no job starts", async () => {
    const { results, offered, spawn } = await run([{ call: "process" }, start("true")], { tools, outer: [passOn] });

    expect(results).toEqual(["Mine.", expect.stringContaining("nothing was started")]);
    expect(offered).toEqual([1, 1, 1]);
    expect(spawn).not.toHaveBeenCalled();
  });

  test("a program's hidden `process` keeps its name", async () => {
    const { results, offered } = await run([start("true")], { tools, outer: [hide] });

    expect([results, offered]).toEqual([[expect.stringContaining("nothing was started")], [0, 0]]);
  });
});
