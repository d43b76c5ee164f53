import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createAgent } from "@deep/core";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import type { PostgresStorage } from "@deep/postgres";
import { scriptedModel, toolOf } from "@deep/testing";
import { emptyCheckpoint, MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import {
  countThreadRows,
  KINDS,
  openStorage,
  startDatabase,
  type TestDatabase,
} from "#support/durability/databases.js";
import { wholeThread } from "#support/durability/kill-and-resume.js";
import { readEffects, startWorker, until } from "#support/durability/workers.js";

const thread = { configurable: { thread_id: "t", checkpoint_ns: "" } };
const metadata = { source: "input", step: -1, parents: {} } as const;
const once = { timeoutMs: 0 };

describe.each(KINDS)("on %s", (kind) => {
  let database: TestDatabase;
  let one: PostgresStorage;
  let other: PostgresStorage;
  beforeEach(async () => {
    database = await startDatabase(kind);
    [one, other] = await Promise.all([openStorage(database.address), openStorage(database.address)]);
    return async () => {
      await Promise.all([one.close(), other.close()]);
      await database.stop();
    };
  });

  async function chat({ checkpointer }: PostgresStorage, text: string) {
    const agent = createAgent({ model: scriptedModel(["Hello."]), checkpointer });
    return (await agent.invoke({ messages: text }, thread)).messages.map((message) => message.text);
  }

  describe("a thread that is deleted during a run", () => {
    test.each(["sync", "async", "exit"] as const)(
      "stays deleted, and its id starts afresh (%s)",
      async (durability) => {
        await chat(one, "x".repeat(70_000));
        const tools = [toolOf("forget", () => one.checkpointer.deleteThread("t"))];
        const model = scriptedModel([{ call: "forget" }, "Done."]);

        const run = createAgent({ model, tools, checkpointer: one.checkpointer }).invoke(
          { messages: "Forget this" },
          { ...thread, durability },
        );

        await expect(run).rejects.toMatchObject({ name: "DeepError", code: "thread_deleted" });
        expect(await countThreadRows(database)).toBe(0);
        expect(await chat(one, "Again")).toEqual(["Again", "Hello."]);
      },
    );

    test("stays deleted when a subagent is at work, and no model is called again", async () => {
      const task = { call: "task", args: { subagent_type: "general-purpose", description: "Work" } };
      const afterwards = vi.fn(() => "Done.");
      const agent = createAgent({
        model: scriptedModel([task, { call: "forget" }, afterwards, afterwards]),
        tools: [toolOf("forget", () => other.checkpointer.deleteThread("t"))],
        middleware: [createSubAgentMiddleware()],
        checkpointer: one.checkpointer,
      });

      await expect(agent.invoke({ messages: "Go" }, thread)).rejects.toMatchObject({ code: "thread_deleted" });
      expect(afterwards).not.toHaveBeenCalled();
      expect(await countThreadRows(database)).toBe(0);
    });

    test("stays deleted when the run is in another process, whose other threads go on", async () => {
      const worker = await startWorker("counting-worker.ts", database);
      onTestFinished(() => worker.kill());
      const hold = { turn: 1, untilFile: join(database.folder, "go") };
      const [deleted, spared] = ["t", "spared"].map((id) =>
        worker.call("count", { thread: id, turns: 3, hold }).catch((error) => error.code),
      );
      await until(() => readEffects(database).filter(({ what }) => what === "tool 1").length === 2);

      await one.checkpointer.deleteThread("t");
      const next = chat(other, "Again");
      writeFileSync(hold.untilFile, "");

      expect(await deleted).toBe("thread_deleted");
      expect(await spared).toEqual(wholeThread(3));
      expect(await next).toEqual(["Again", "Hello."]);
    }, 240_000);
  });

  describe("a late save", () => {
    test("is refused if its lease ends while it is being serialised, although the worker has the thread again", async () => {
      const { checkpointer, lock } = one;
      await lock.acquire("thread:other", once);
      const lease = await lock.acquire("thread:t", once);
      let goOn!: () => void;
      const encoded = await checkpointer.serde.dumpsTyped(metadata);
      vi.spyOn(checkpointer.serde, "dumpsTyped").mockReturnValueOnce(
        new Promise((resolve) => (goOn = () => resolve(encoded))),
      );
      const save = checkpointer.put(thread, emptyCheckpoint(), metadata, {});

      await lease!.release();
      const next = await lock.acquire("thread:t", once);
      goOn();

      await expect(save).rejects.toMatchObject({ code: "lock_lost" });
      expect(await checkpointer.getTuple(thread)).toBeUndefined();
      expect(next!.signal.aborted).toBe(false);
    });

    test("is refused if its run has ended, also with no signal", async () => {
      const put = vi.spyOn(one.checkpointer, "put");
      await chat(one, "First");
      const config = { ...put.mock.lastCall![0], signal: undefined };
      await chat(other, "Second");
      const before = await countThreadRows(database);
      const lateSaves = () =>
        Promise.all([
          one.checkpointer.put(config, emptyCheckpoint(), metadata, {}).catch(({ code }) => code),
          one.checkpointer.putWrites(config, [["messages", "x".repeat(70_000)]], "task").catch(({ code }) => code),
        ]);

      expect(await lateSaves()).toEqual(["lock_lost", "lock_lost"]);
      const lease = await one.lock.acquire("thread:t", once);
      expect(await lateSaves()).toEqual(["lock_lost", "lock_lost"]);
      await lease!.release();
      expect(await countThreadRows(database)).toBe(before);
    });

    test("is refused if it has no lease while another worker has the thread", async () => {
      const lease = await other.lock.acquire("thread:t", once);
      const save = () => one.checkpointer.put(thread, emptyCheckpoint(), metadata, {});

      await expect(save()).rejects.toMatchObject({ code: "thread_busy" });
      expect(await other.checkpointer.getTuple(thread)).toBeUndefined();
      await lease!.release();
      await save();
      expect(await other.checkpointer.getTuple(thread)).toBeDefined();
    });

    test("is refused with the reason of its aborted signal", async () => {
      const config = await one.checkpointer.put(thread, emptyCheckpoint(), metadata, {});
      await one.lock.acquire("thread:t", once);
      const before = await countThreadRows(database);
      const ended = { ...config, signal: AbortSignal.abort(new Error("The run has ended.")) };

      await expect(one.checkpointer.put(ended, emptyCheckpoint(), metadata, {})).rejects.toThrow("The run has ended.");
      await expect(one.checkpointer.putWrites(ended, [["a", 1]], "task")).rejects.toThrow("The run has ended.");
      expect(await countThreadRows(database)).toBe(before);
    });
  });

  test("a plain LangGraph graph, which takes no lock, still saves what it has when it is aborted", async () => {
    const stop = new AbortController();
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("first", () => ({ messages: ["Kept"] }))
      .addNode("second", () => new Promise<never>(() => stop.abort()))
      .addEdge("__start__", "first")
      .addEdge("first", "second")
      .compile({ checkpointer: one.checkpointer });

    await expect(graph.invoke({}, { ...thread, signal: stop.signal, durability: "exit" })).rejects.toThrow(/abort/i);

    await vi.waitUntil(() => one.checkpointer.getTuple(thread), { timeout: 50_000 });
    expect((await graph.getState(thread)).values.messages).toMatchObject([{ content: "Kept" }]);
  });
});
