import { StateBackend } from "@deep/backend-state";
import { backendFor, createAgent, defineMiddleware, deriveAgent, withThread } from "@deep/core";
import { copyMiddleware } from "@deep/core/kit";
import { scriptedModel, toolOf } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { countThreadRows, KINDS, openStorage, startDatabase } from "#support/durability/databases.js";

const config = { configurable: { thread_id: "t" } };

/** An agent whose one tool call is `work`. */
function agentFor(work, options = {}) {
  const model = scriptedModel([{ call: "work" }, "Done."]);
  const agent = createAgent({ model, tools: [toolOf("work", (_, runtime) => work(runtime))], ...options });
  return { agent, run: async () => (await agent.invoke({ messages: "Go." }, config)).messages[2] };
}

describe("wrapBackend", () => {
  const marking = (name) =>
    defineMiddleware({
      name,
      wrapBackend: (backend) => ({ stat: (path) => backend.stat(`${path}/${name}`), read: undefined }),
    });

  class Counter {
    #count = 0;
    stat = async (path) => ({ path, type: "file" });
    list() {}
    read() {
      return ++this.#count;
    }
  }

  test("the first is outermost, and all else stays the backend's own", async () => {
    const work = async ({ backend }) =>
      [
        (await backend.stat("/a")).path,
        backend.read(),
        backend.read(),
        backend instanceof Counter,
        "write" in backend,
      ].join();
    const { run } = agentFor(work, { backend: new Counter(), middleware: [marking("first"), marking("second")] });

    expect((await run()).text).toBe("/a/first/second,1,2,true,false");
  });

  test("it is told which backend is taken and by whom, also in a subagent", async () => {
    const [ofAgent, own] = [new StateBackend(), () => new StateBackend()];
    const uses: unknown[] = [];
    const watch = defineMiddleware({
      name: "watch",
      wrapBackend: (_, { runtime, option }) => void uses.push([runtime.agent.name, runtime.parent?.agent.name, option]),
    });
    async function work(runtime) {
      backendFor(runtime, own);
      const tools = [toolOf("look", (_, { backend }) => backend!.stat("/"))];
      const model = scriptedModel([{ call: "look" }, "Done."]);
      await deriveAgent(runtime.agent, { name: "child", model, tools }).invoke({ messages: "Look." });
    }

    await agentFor(work, { backend: ofAgent, middleware: [watch] }).run();

    expect(uses).toContainEqual(["agent", undefined, own]);
    expect(uses).toContainEqual(["child", "agent", ofAgent]);
  });
});

test("a copy of a middleware that is a class keeps wrapBackend, onErase and the very same ownBackend", async () => {
  const ownBackend = () => new StateBackend();
  class Keeper {
    name = "keeper";
    ownBackend = ownBackend;
    #users = new Set(["ada", "bob"]);
    wrapBackend() {
      return { shell: [...this.#users].join() };
    }
    onErase({ userId }) {
      this.#users.delete(userId);
    }
  }
  const copy: any = copyMiddleware(new Keeper());

  await copy.onErase({ userId: "ada" });

  expect(copy.wrapBackend()).toEqual({ shell: "bob" });
  expect(copy.ownBackend).toBe(ownBackend);
});

describe("a thread's records", () => {
  const use = (agent, act, thread_id = "t") =>
    withThread(agent, { configurable: { thread_id } }, ({ records }) => act(records));

  test.each(KINDS)("in %s they are replaced and erased, outlast a prune, and go with the thread", async (kind) => {
    const database = await startDatabase(kind);
    const { checkpointer, close } = await openStorage(database.address);
    onTestFinished(() => close().then(() => database.stop()));
    const texts = { "a:b|c": `a${"😀".repeat(70_000)}\0`, empty: "", replaced: "new", erased: undefined };
    async function work({ records }) {
      for (const key of Object.keys(texts)) await records.save(key, "old");
      for (const [key, text] of Object.entries(texts)) await records.save(key, text);
    }
    const { agent, run } = agentFor(work, { checkpointer });
    await run();
    await checkpointer.prune("t");

    for (const [key, text] of Object.entries(texts))
      expect(await use(agent, (records) => records.read(key))).toBe(text);
    expect(await use(agent, (records) => records.read("replaced"), "other")).toBeUndefined();
    expect((await agent.getState(config)).values.messages).toHaveLength(4);
    for (const thread of ["t", "other"]) await checkpointer.deleteThread(thread);
    expect(await countThreadRows(database)).toBe(0);
  });

  test("what a subagent saves is the thread's, even if its step fails", async () => {
    const failing = defineMiddleware({
      name: "failing",
      async beforeModel(_, { records }) {
        await records!.save("note", "kept");
        throw new Error("Down.");
      },
    });
    const work = ({ agent }) =>
      deriveAgent(agent, { name: "child", middleware: [failing] }).invoke({ messages: "Go." });
    const { agent, run } = agentFor(work, { checkpointer: new MemorySaver() });

    expect([(await run()).status, await use(agent, (records) => records.read("note"))]).toEqual(["error", "kept"]);
  });

  test("a save that fails ends the run, even if the tool goes on", async () => {
    const checkpointer = new MemorySaver();
    async function work({ records }) {
      vi.spyOn(checkpointer, "put").mockRejectedValueOnce(new Error("The database is down."));
      await records.save("note", "lost").catch(() => {});
    }

    await expect(agentFor(work, { checkpointer }).run()).rejects.toThrow("database is down");
  });

  test("a key that is too long is refused, and there are none without a checkpointer", async () => {
    const { agent } = agentFor(() => {}, { checkpointer: new MemorySaver() });

    await expect(use(agent, (records) => records.save("k".repeat(201), ""))).rejects.toThrow("longer than 200");
    expect((await agentFor(({ records }) => typeof records).run()).text).toBe("undefined");
  });
});
