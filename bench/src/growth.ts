import assert from "node:assert/strict";
import type { Socket } from "node:net";
import { setImmediate } from "node:timers/promises";
import { createDeepAgent } from "@deep/agent";
import { defineMiddleware, type Middleware } from "@deep/core";
import { openPostgres } from "@deep/postgres";
import { scriptedModel } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import pg from "pg";
import type { SaverName } from "./database.js";
import type { Setting } from "./side-by-side.js";
import { checkWork, type Figures, GO, instantModel, median, onThread, timed, workCalls, workTool } from "./work.js";

/** The savers share their tables, and each loads a thread that it wrote. */
const longThreadOf = (saver: SaverName): ReturnType<typeof onThread> => ({
  configurable: { thread_id: `long-${saver}` },
});

/** One run that writes a file and then works, with a window small enough to be summarized again and again. */
async function longRun({ database }: Setting, turns: number, config = onThread()): Promise<Figures> {
  let [n, summaries] = [-1, 0];
  const model = scriptedModel(
    ({ messages }) => {
      if (n >= 0 && messages.at(-1)?.type === "human") return `Summary ${++summaries}.`;
      const usage = { inputTokens: 1500 + messages.length * 150, outputTokens: 10 };
      if (n++ < 0)
        return { calls: [{ call: "write_file", args: { file_path: "/notes.md", content: "Notes." } }], usage };
      return n > turns ? "Done." : { calls: [{ call: "work", args: { n } }], usage };
    },
    { profile: { maxInputTokens: 32_000 }, record: false },
  );
  const agent = createDeepAgent({ model, tools: [workTool], checkpointer: database.checkpointer, maxTurns: turns + 2 });
  const [ms, result] = await timed(() => agent.invoke(GO, config));
  checkWork(result, turns);
  assert.ok(summaries >= turns / 200);
  return { ms: ms / turns, bytes: await database.bytesOf(config.configurable.thread_id) };
}

/** Loads, in a new process, the long thread that an earlier scenario wrote. */
async function load({ database: { checkpointer, ...database } }: Setting): Promise<Figures> {
  assert.ok(checkpointer);
  let reads = 0;
  const getTuple = checkpointer.getTuple.bind(checkpointer);
  checkpointer.getTuple = (config) => (reads++, getTuple(config));
  const agent = createDeepAgent({ model: instantModel([]), checkpointer });
  const thread = longThreadOf(database.saver);
  const [ms, { values, metadata }] = await timed(() => agent.getState(thread));
  checkWork(values, 2000);
  assert.equal(values.files["/notes.md"].content, "Notes.");
  const counters: Record<string, number[]> = Reflect.get(Object(metadata), "counters_since_delta_snapshot") ?? {};
  const replayed = Math.max(counters.messages?.[1] ?? 0, counters.files?.[1] ?? 0);
  return { ms, reads, replayed, checkpoints: await database.checkpointsOf(thread.configurable.thread_id) };
}

/** Every hook but `afterModel`: the first middleware with that one adds the review step, and the others share it. */
function idleMiddleware(_: unknown, n: number): Middleware {
  return defineMiddleware({
    name: `idle-${n}`,
    beforeAgent() {},
    beforeModel() {},
    wrapModelCall: (request, handler) => handler(request),
    wrapToolCall: (request, handler) => handler(request),
    afterAgent() {},
  });
}

/** What is measured of Deep alone. */
export const GROWTH = {
  async growth(setting) {
    await longRun(setting, 400);
    const short = await longRun(setting, 200);
    const long = await longRun(setting, 2000, longThreadOf(setting.database.saver));
    return {
      shortMs: short.ms ?? NaN,
      longMs: long.ms ?? NaN,
      shortBytes: short.bytes ?? NaN,
      longBytes: long.bytes ?? NaN,
    };
  },

  /** Only writes the long thread, for a saver that is to load it. */
  longThread: (setting) => longRun(setting, 2000, longThreadOf(setting.database.saver)),

  load,

  /** The same rows from the same query, rebuilt by LangGraph's serializer. Only ours can read a large value. */
  loadByLangGraph(setting) {
    const { checkpointer } = setting.database;
    assert.ok(checkpointer);
    const [ours, theirs] = [checkpointer.serde, new MemorySaver().serde];
    checkpointer.serde = {
      dumpsTyped: (value) => theirs.dumpsTyped(value),
      loadsTyped: (type, data) => (type === "json" ? theirs : ours).loadsTyped(type, data),
    };
    return load(setting);
  },

  /** Adds to the long thread, and counts the bytes that Postgres sends for each message. */
  async reads({ database: { connectionString, saver } }) {
    const sockets: Socket[] = [];
    const pool = new pg.Pool({ connectionString });
    pool.on("connect", (client) => sockets.push(Reflect.get(client, "connection").stream));
    const bytesSoFar = (): number => sockets.reduce((total, { bytesRead }) => total + bytesRead, 0);
    const { checkpointer, close } = await openPostgres({ pool });
    const calls = workCalls(11);
    const model = instantModel(calls.flatMap((call) => [call, "Done."]));
    const agent = createDeepAgent({ model, tools: [workTool], checkpointer });
    const bytes: number[] = [];
    for (let n = 1; n <= calls.length; n++) {
      const before = bytesSoFar();
      checkWork(await agent.invoke(GO, longThreadOf(saver)), 2000 + n);
      bytes.push(bytesSoFar() - before);
    }
    await close();
    await pool.end();
    return { firstBytes: bytes[0] ?? NaN, laterBytes: Math.max(...bytes.slice(1)) };
  },

  async idle({ database }) {
    const run = async (count: number, checkpointer?: typeof database.checkpointer): Promise<[number, number]> => {
      const middleware = Array.from({ length: count }, idleMiddleware);
      const agent = createDeepAgent({
        model: instantModel([...workCalls(200), "Done."]),
        tools: [workTool],
        middleware,
        checkpointer,
      });
      const config = onThread();
      const [ms, result] = await timed(() => agent.invoke(GO, config));
      checkWork(result, 200);
      return [ms, await database.checkpointsOf(config.configurable.thread_id)];
    };
    const ratios: number[] = [];
    for (let round = 0; round < 25; round++) ratios.push((await run(20))[0] / (await run(0))[0]);
    const added = (await run(20, database.checkpointer))[1] - (await run(0, database.checkpointer))[1];
    return { ratio: median(ratios.slice(4)), added };
  },

  async memory() {
    const model = instantModel(({ messages }) =>
      messages.at(-1)?.type === "tool" ? "Done." : { call: "work", args: { n: 1 } },
    );
    const agent = createDeepAgent({ model, tools: [workTool] });
    const heapAfter = async (runs: number): Promise<number> => {
      for (let n = 0; n < runs; n++) {
        checkWork(await agent.invoke(GO, onThread()), 1);
        // Weak references hold their targets until the event loop turns. With a model that answers at once, it never does.
        await setImmediate();
      }
      // Finalizers run between turns of the event loop.
      for (let pass = 0; pass < 3; pass++)
        await new Promise((resolve) => setTimeout(resolve, 50)).then(() => globalThis.gc?.());
      return process.memoryUsage().heapUsed;
    };
    return { earlyBytes: await heapAfter(1000), lateBytes: await heapAfter(9000) };
  },
} satisfies Record<string, (setting: Setting) => Promise<Figures>>;
