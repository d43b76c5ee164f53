import { spawnSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createDeepAgent } from "@deep/agent";
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";
import { defineMiddleware } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { openSqlite } from "@deep/sqlite";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { execute, scratch } from "./helpers.js";

const thread = { configurable: { thread_id: "t" } };
const JOB = execute("sleep 300", { background: true });
const FAILING = execute(
  String.raw`printf '\e[31m%d tests failed\e[0m\n' 3; [ -e again ] || { touch again; sleep 300; }`,
);

const textsOf = (messages, wanted) => messages.filter(({ type }) => type === wanted).map(({ text }) => text);
const killLast = ({ messages }) => {
  const ids = JSON.stringify(messages.map(({ text }) => text)).match(/job-[0-9a-f]{6}/g);
  return { call: "process", args: { id: ids?.at(-1), action: "kill" } };
};

function shell(rootDir = scratch()) {
  const backend = new RestrictedSubprocessBackend({ rootDir });
  onTestFinished(() => backend.close());
  return backend;
}

/** Runs `call` in a process of its own, which `setUp` may stop or kill. Gives the options for going on in this one. */
async function inAnotherProcess(call, setUp: string) {
  const [path, rootDir] = [join(scratch(), "threads.sqlite"), scratch()];
  const program = `
    const [{ createDeepAgent }, { RestrictedSubprocessBackend }, { openSqlite }, { scriptedModel }] = await Promise.all(
      ["agent", "backend-subprocess", "sqlite", "testing"].map((name) => import("./packages/" + name + "/src/index.ts")));
    const { checkpointer } = await openSqlite({ path: ${JSON.stringify(path)} });
    const backend = new RestrictedSubprocessBackend({ rootDir: ${JSON.stringify(rootDir)} });
    const [stop, options] = [new AbortController(), { model: scriptedModel([${JSON.stringify(call)}]), backend, checkpointer }];
    ${setUp}
    await createDeepAgent(options)
      .invoke({ messages: "Go." }, { ...${JSON.stringify(thread)}, signal: stop.signal })
      .catch((error) => { if (!stop.signal.aborted) throw error; });`;
  const { stderr } = spawnSync(process.execPath, ["--import", "tsx", "--input-type=module", "-e", program], {
    cwd: join(import.meta.dirname, "../../.."),
    timeout: 100_000,
  });
  expect(String(stderr)).toBe("");
  const storage = await openSqlite({ path });
  onTestFinished(() => storage.close());
  return { backend: shell(rootDir), checkpointer: storage.checkpointer };
}

describe("a command that is stopped", () => {
  async function stopped() {
    const [stop, options] = [new AbortController(), { backend: shell(), checkpointer: new MemorySaver() }];
    const onEvent = ({ type }) => void (type === "command_output" && stop.abort());
    const agent = createDeepAgent({ ...options, model: scriptedModel([FAILING]), onEvent });
    await expect(agent.invoke({ messages: "Go." }, { ...thread, signal: stop.signal })).rejects.toThrow(/abort/i);
    return options;
  }

  async function stateBesideLog(agent) {
    const { messages: _, ...values } = (await agent.getState(thread)).values;
    return JSON.stringify(values);
  }

  test("gives its output so far to the process that takes the next turn, and only the log keeps it", async () => {
    const setUp = `options.onEvent = ({ type }) => void (type === "command_output" && stop.abort());`;
    const model = scriptedModel(["Three failed."]);
    const agent = createDeepAgent({ ...(await inAnotherProcess(FAILING, setUp)), model });

    const { messages } = await agent.invoke({ messages: "What did it say?" }, thread);

    const results = textsOf(messages, "tool");
    expect(results).toEqual([expect.stringMatching(/\n3 tests failed\n\[The command was stopped/)]);
    expect(textsOf(model.requests[0].messages, "tool")).toEqual(results);
    expect(await stateBesideLog(agent)).not.toContain("3 tests failed");
  });

  test("and resumed runs again, and its first output is not kept", async () => {
    const options = await stopped();
    await options.backend.execute("touch again");
    const agent = createDeepAgent({ ...options, model: scriptedModel(["Done."]) });

    const { messages } = await agent.invoke(null, thread);

    expect(textsOf(messages, "tool")).toEqual(["3 tests failed\n[Exit code 0]"]);
    expect(await stateBesideLog(agent)).not.toContain("3 tests failed");
  });
});

describe("a job whose start is stopped", () => {
  /** Stops the run just before the first job starts, or just after. The start then waits for `release`. */
  async function stopped(when: "before" | "after", { create = createDeepAgent, release }: any = {}) {
    const [stop, backend] = [new AbortController(), shell()];
    const realSpawn = backend.spawn.bind(backend);
    const spawn = vi.spyOn(backend, "spawn").mockImplementationOnce(async (...call) => {
      if (when === "before") stop.abort();
      const job = await realSpawn(...call);
      stop.abort();
      await release?.();
      return job;
    });
    const checkpointer = new MemorySaver();
    const agentFor = (script) => create({ model: scriptedModel(script), backend, checkpointer });
    await expect(agentFor([JOB]).invoke({ messages: "Go." }, { ...thread, signal: stop.signal })).rejects.toThrow(
      /abort/i,
    );
    async function goOn(input) {
      const { messages } = await agentFor([killLast, "Done."]).invoke(input, thread);
      return { results: textsOf(messages, "tool"), asked: textsOf(messages, "human") };
    }
    return { goOn, spawn };
  }

  const STARTED_AND_KILLED = [
    expect.stringContaining("Started in the background"),
    expect.stringContaining("was killed"),
  ];
  const inLangChain = ({ backend, ...rest }) =>
    createLangChainAgent({ ...rest, middleware: [createFilesystemMiddleware({ backend })] } as any);

  test.each([
    ["a resume", null, createDeepAgent],
    ["a new message", { messages: "Go." }, createDeepAgent],
    ["a resume in LangChain's createAgent", null, inLangChain],
  ])("is named in the call's result after %s, and runs once", async (_, input, create) => {
    const { goOn, spawn } = await stopped("after", { create });

    const { results, asked } = await goOn(input);

    expect(results).toEqual(STARTED_AND_KILLED);
    expect(new Set(asked)).toEqual(new Set(["Go."]));
    expect(spawn).toHaveBeenCalledTimes(1);
  });

  test("is waited for if the start outlasts its run", async () => {
    const calls = new EventEmitter();
    // The start ends only once the resumed call has begun.
    const middleware = [
      defineMiddleware({ name: "signal", beforeToolCall: () => (setImmediate(() => calls.emit("begun")), true) }),
    ];
    const create = (options) => createDeepAgent({ ...options, middleware });
    const { goOn, spawn } = await stopped("after", { create, release: () => once(calls, "begun") });

    expect((await goOn(null)).results).toEqual(STARTED_AND_KILLED);
    expect(spawn).toHaveBeenCalledTimes(1);
  });

  test("before it runs is started by a resume", async () => {
    const { goOn } = await stopped("before");

    expect(await goOn(null)).toEqual({ results: STARTED_AND_KILLED, asked: ["Go."] });
  });
});

test.each([
  ["a resume", null],
  ["a new message", { messages: "Go." }],
])("after a crash as a job starts, %s reports it as lost and does not start it again", async (_, input) => {
  const setUp = `
    const spawn = backend.spawn.bind(backend);
    backend.spawn = async (...call) => {
      await (await spawn(...call)).wait();
      process.kill(process.pid, "SIGKILL");
    };`;
  const options = await inAnotherProcess(execute("echo deployed >> log", { background: true }), setUp);

  const { messages } = await createDeepAgent({ ...options, model: scriptedModel(["Done."]) }).invoke(input, thread);

  expect(textsOf(messages, "tool")).toEqual([expect.stringMatching(/cut short.*job-.*now lost/)]);
  expect(new Set(textsOf(messages, "human"))).toEqual(new Set(["Go."]));
  expect(readFileSync(join(options.backend.shell.root, "log"), "utf8")).toBe("deployed\n");
});

test("a job that code starts before an interrupt runs once, and the model hears of it", async () => {
  const backend = shell();
  const spawn = vi.spyOn(backend, "spawn");
  const script = toolOf("script", async (_, { callTool }) => {
    await callTool(JOB.call, JOB.args);
    return interrupt("Go on?");
  });
  const model = scriptedModel([{ call: "script" }, killLast, "Done."]);
  const agent = createDeepAgent({ model, backend, tools: [script], checkpointer: new MemorySaver() });
  await agent.invoke({ messages: "Go." }, thread);

  const { messages } = await agent.invoke(new Command({ resume: "yes" }), thread);

  expect(spawn).toHaveBeenCalledTimes(1);
  expect(textsOf(messages, "human")).toEqual(["Go.", expect.stringContaining('("sleep 300") is running')]);
  expect(textsOf(messages, "tool")).toEqual(["yes", expect.stringContaining("was killed")]);
});
