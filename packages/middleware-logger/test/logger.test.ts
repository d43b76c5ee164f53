import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { createAgent, defineMiddleware } from "@deep/core";
import { createLoggerMiddleware } from "@deep/middleware-logger";
import { scriptedModel, toolOf } from "@deep/testing";
import { ToolMessage } from "@langchain/core/messages";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { expect, onTestFinished, test } from "vitest";
import { bundle } from "#support/bundle.js";

const usage = { inputTokens: 8, outputTokens: 2 };
const config = { configurable: { thread_id: "a" } };
const go = { messages: "Go" };
const script = [
  { calls: [{ call: "act", args: { key: "secret" }, id: "call_1" }], usage },
  { text: "Done.", usage },
];
const parse = (path) =>
  readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

function newPath() {
  const folder = mkdtempSync(join(tmpdir(), "deep-logger-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "agent.jsonl");
}

function setUp({ steps = script, act, after = [], path = newPath(), ...options }: any = {}) {
  const events: any[] = [];
  const agent = createAgent({
    model: scriptedModel(steps),
    tools: [toolOf("act", act)],
    middleware: [createLoggerMiddleware({ path, ...options }), ...after],
    checkpointer: new MemorySaver(),
    onEvent: (event) => events.push(event),
  });
  const read = (type?) => parse(path).filter((record) => !type || record.type === type);
  return { agent, events, path, read };
}

const shout = (runtime, message: unknown = "Careful.") => runtime.emit({ type: "warning", source: "act", message });

test("a run is on disk when it ends, in the format of version 1", async () => {
  const { agent, read } = setUp({ act: (_, runtime) => shout(runtime) });

  await agent.invoke(go, config);

  const duration = { durationMs: expect.any(Number) };
  const expected = parse(new URL("fixtures/version-1.jsonl", import.meta.url)).map((record) => ({
    ...record,
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    invocationId: read()[0].invocationId,
    ...("durationMs" in record && duration),
  }));
  expect(read()).toEqual(expected);
});

test("the file and its folders are made for their owner alone", async () => {
  const folder = newPath();
  const { agent, path } = setUp({ path: join(folder, "log.jsonl") });

  await agent.invoke(go, config);

  expect([statSync(folder).mode & 0o777, statSync(path).mode & 0o777]).toEqual([0o700, 0o600]);
});

test("an interrupt and its resume are each logged to their end", async () => {
  const { agent, read } = setUp({ act: () => interrupt("May I?") });

  await agent.invoke(go, config);
  expect(read().slice(-2)).toMatchObject([{ status: "interrupted" }, { type: "run_end", status: "interrupted" }]);
  await agent.invoke(new Command({ resume: "yes" }), config);

  expect(
    read()
      .slice(5)
      .map(({ type }) => type),
  ).toEqual(["run_start", "tool_call", "model_call", "run_end"]);
});

test("a tool's error and a model's are logged, and so is the run that fails", async () => {
  const { agent, read } = setUp({
    steps: [script[0], new Error("No model.")],
    act: () => Promise.reject(new Error("No tool.")),
  });

  await expect(agent.invoke(go, config)).rejects.toThrow("No model.");

  expect(read().slice(-3)).toMatchObject([
    { type: "tool_call", status: "error", content: { error: "No tool." } },
    { type: "model_call", status: "error", content: { error: "No model." } },
    { type: "run_end", status: "error", content: { error: "No model." }, usage: { totalTokens: 10 } },
  ]);
});

test.each([undefined, new Error("Stop.")])("an abort with the reason %s is logged as one", async (reason) => {
  const controller = new AbortController();
  const { agent, read } = setUp({ act: () => new Promise(() => controller.abort(reason)) });

  await expect(agent.invoke(go, { ...config, signal: controller.signal })).rejects.toThrow(/abort|Stop/i);

  await expect.poll(() => read("run_end"), { timeout: 20_000 }).toMatchObject([{ status: "aborted" }]);
});

test("the result inside a Command is logged", async () => {
  const messages = [new ToolMessage({ tool_call_id: "call_1", content: "No.", status: "error" })];
  const { agent, read } = setUp({ act: () => new Command({ update: { messages } }) });

  await agent.invoke(go, config);

  expect(read("tool_call")).toMatchObject([{ status: "error", content: { result: "No." } }]);
});

test("the model calls of subagents, tools and later middleware are each logged once", async () => {
  const helper = scriptedModel(() => ({ text: "Aside.", usage }));
  const aside = defineMiddleware({
    name: "aside",
    inherit: false,
    wrapModelCall: async (request, handler) => (await helper.invoke("Hm"), handler(request)),
  });
  const act = async (_, { agent: { middleware } }) => {
    await helper.invoke("Hm");
    await createAgent({ name: "child", model: helper, middleware: middleware.slice(0, 1) }).invoke(go);
  };
  const { agent, read } = setUp({ act, after: [aside] });

  const result = await agent.invoke(go, config);

  expect(read("model_call")).toHaveLength(6);
  expect(read().filter(({ depth }) => depth === 1)).toMatchObject([
    { type: "input" },
    { agent: "child", threadId: "a" },
  ]);
  expect(read("run_end")).toMatchObject([{ depth: 0, usage: result.usage }]);
});

test("a late run of a thread adds as much as an early one", async () => {
  const { agent, path } = setUp({ steps: () => "x".repeat(1000) });

  const sizes: number[] = [];
  for (let runs = 0; runs < 30; runs++) {
    await agent.invoke(go, config);
    sizes.push(statSync(path).size);
  }

  expect(sizes[29] - sizes[28]).toBeLessThan(sizes[0] + 20);
});

test.each([
  ["a long result", () => "😀\n".repeat(1e6), "tool_call", "too_large"],
  ["many small values", (_, runtime) => shout(runtime, Array(1e4).fill(1)), "event", "too_large"],
  ["what is not JSON", (_, runtime) => shout(runtime, 1n), "event", "not_json"],
])("a record with %s is cut, and says so", async (_, act, type, cut) => {
  const { agent, path, read } = setUp({ act, maxRecordBytes: 4096 });

  await agent.invoke(go, config);

  expect(read(type)).toMatchObject([{ cut, threadId: "a" }]);
  for (const line of readFileSync(path, "utf8").split("\n")) expect(Buffer.byteLength(line)).toBeLessThan(4096);
});

test("redact changes or drops records, and the run is untouched", async () => {
  const redact = (record) => {
    if (record.type === "model_call") record.content.toolCalls.forEach(({ args }) => (args.key = "hidden"));
    return record.type === "tool_call" ? null : record;
  };
  const { agent, path, read } = setUp({ redact, act: ({ key }) => key });

  const { messages } = await agent.invoke(go, config);

  expect(messages[2].text).toBe("secret");
  expect(read("model_call")[0].content.toolCalls[0].args).toEqual({ key: "hidden" });
  expect(readFileSync(path, "utf8")).not.toContain("secret");
});

test.each([
  ["throws", (record) => JSON.parse(`secret ${record.type}`)],
  ["returns nothing", () => {}],
  ["is asynchronous", async (record) => record],
])("a redact that %s leaks nothing, and is one warning", async (_, redact) => {
  const { agent, path, read, events } = setUp({ redact });

  await agent.invoke(go, { configurable: { thread_id: "secret" } });

  expect(read("tool_call")).toMatchObject([{ tool: "act", cut: "redact_failed" }]);
  expect(readFileSync(path, "utf8")).not.toContain("secret");
  expect(events.map(({ message }) => message)).toEqual([expect.stringMatching(/^redact threw/)]);
});

test("content can be left out, and a path is required", async () => {
  const { agent, read } = setUp({ includeContent: false });

  await agent.invoke(go, config);

  expect(read().map(({ content }) => content)).toEqual(Array(6).fill(undefined));
  expect(() => createLoggerMiddleware({} as any)).toThrow("path");
});

test("a full disk is one warning, and the log says what it lost once there is room", async () => {
  const { agent, path, read, events } = setUp({ steps: () => "Done." });
  symlinkSync("/dev/full", path);

  expect((await agent.invoke(go, config)).stopReason).toBe("done");
  await agent.invoke(go, config);
  rmSync(path);
  await agent.invoke(go, config);

  expect(events).toMatchObject([{ type: "warning", source: "logger", message: expect.stringContaining("ENOSPC") }]);
  const [gap, ...written] = read();
  // Four records for each run, and the warning.
  expect(gap.lostRecords + written.length).toBe(13);
  expect(written.slice(-4).map(({ type }) => type)).toEqual(["run_start", "input", "model_call", "run_end"]);
});

test("a burst that overfills the queue is dropped and counted", async () => {
  const act = (_, runtime) => Array.from({ length: 100 }, () => shout(runtime, "x".repeat(1000))).length;
  const { agent, read, events } = setUp({ act, steps: [...script, "Again."], maxQueueBytes: 10_000 });

  await agent.invoke(go, config);
  await agent.invoke(go, config);

  expect(events.filter(({ source }) => source === "logger")).toHaveLength(1);
  const lost = read("gap").reduce((sum, { lostRecords }) => sum + lostRecords, 0);
  expect(lost).toBeGreaterThan(90);
  expect(lost + read().length - read("gap").length).toBe(111);
});

test("concurrent runs in several processes write whole lines", { timeout: 120_000 }, async () => {
  const path = newPath();
  const writer = [await bundle(new URL("fixtures/writer.ts", import.meta.url)), path];

  await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, writer)));

  const records = parse(path);
  expect(records).toHaveLength(3 * 30 * 4);
  expect(new Set(records.map(({ invocationId }) => invocationId)).size).toBe(90);
});

test("it works in LangChain's createAgent", async () => {
  const path = newPath();
  const middleware = [createLoggerMiddleware({ path })];

  await createLangChainAgent({ model: scriptedModel(script), tools: [toolOf("act")], middleware }).invoke(go);

  const records = parse(path);
  expect(records.map(({ type }) => type).join()).toBe("run_start,input,model_call,tool_call,model_call,run_end");
  expect(records.at(-1)).toMatchObject({ status: "success", usage: { totalTokens: 20 } });
});
