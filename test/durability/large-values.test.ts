import { randomBytes } from "node:crypto";
import { createAgent } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { AIMessage, AIMessageChunk, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { type BaseCheckpointSaver, emptyCheckpoint, MemorySaver, Overwrite, Send } from "@langchain/langgraph";
import fc from "fast-check";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { countThreadRows, KINDS, openStorage, querySql, startDatabase } from "#support/durability/databases.js";
import type { TestDatabase } from "#support/durability/databases.js";

const threadOf = (thread_id: string) => ({ configurable: { thread_id, checkpoint_ns: "" } });
const metadata = { source: "input", step: -1, parents: {} } as const;
const large = (end: string) => "x".repeat(65_536) + end;

/** Saves a checkpoint with one channel. */
function save(saver: BaseCheckpointSaver, config: object, value: unknown) {
  const channel_versions = { value: Math.random() };
  const checkpoint = { ...emptyCheckpoint(), channel_values: { value }, channel_versions };
  return saver.put(config, checkpoint, metadata, channel_versions);
}
const load = async (saver: BaseCheckpointSaver, config: object) => (await saver.get(config))?.channel_values.value;

const text = fc.oneof(fc.string(), fc.constantFrom("a", "\0", "\ud800", "\ud801", '"\\😀').map(large));
const { value: values } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, text, fc.constantFrom(undefined, null, 1, new Date(0), /a/g, new Error("a"), Uint8Array.of(1))),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom("a", "content", "kwargs"), tie("value"), { noNullPrototype: true }),
    fc.array(tie("value"), { maxLength: 2 }).map((items) => new Set(items)),
    fc.tuple(text, tie("value")).map((entry) => new Map([entry])),
    tie("value").map((args) => new Send("node", args)),
    tie("value").map((value) => new Overwrite(value)),
    text.map((url) => new HumanMessage({ content: [{ type: "image_url", image_url: { url } }] })),
    fc.tuple(text, text).map(([content, a]) => new ToolMessage({ content, artifact: { lc: 3, a }, tool_call_id: "1" })),
    text.map((a) => new AIMessage({ content: a, tool_calls: [{ id: "1", name: "write", args: { a } }] })),
    text.map((a) => {
      const tool_call_chunks = [{ id: "1", name: "write", index: 0, args: JSON.stringify({ a }) }];
      return new AIMessageChunk({ content: "", tool_call_chunks });
    }),
  ),
}));

describe.each(KINDS)("large values on %s", (kind) => {
  let database: TestDatabase;
  beforeEach(async () => {
    database = await startDatabase(kind);
    onTestFinished(() => database.stop());
  });
  const [largeTable, valueTable, writeTable, bytes] =
    kind === "sqlite"
      ? ["large_values", "channel_values", "writes", "bytes"]
      : ["checkpoint_large_values", "checkpoint_blobs", "checkpoint_writes", "blob"];

  async function open(options?: Parameters<typeof openStorage>[1]) {
    const { checkpointer, close } = await openStorage(database.address, options);
    onTestFinished(close);
    return checkpointer;
  }
  const countLarge = async () => (await querySql(database, `select hash from ${largeTable}`)).length;
  async function inlineBytes() {
    const sums = [valueTable, writeTable].map((table) => `(select coalesce(sum(length(${bytes})), 0) from ${table})`);
    return Number((await querySql(database, `select ${sums.join(" + ")} as sum`))[0]!.sum);
  }

  test("a thread with 165 reads of a 3.7 MB image holds it once, and opens again", async () => {
    const data = randomBytes(3_700_000).toString("base64");
    const content = [{ type: "image", mimeType: "image/png", data }];
    const checkpointer = await open();
    const agentOn = (saver: BaseCheckpointSaver) => createAgent({ model: scriptedModel([]), checkpointer: saver });
    const agent = agentOn(checkpointer);

    for (let batch = 0; batch < 5; batch++) {
      const ids = Array.from({ length: 33 }, (_, index) => `${batch}-${index}`);
      const reply = new AIMessage({ content: "", tool_calls: ids.map((id) => ({ id, name: "read_file", args: {} })) });
      const messages = [reply, ...ids.map((tool_call_id) => new ToolMessage({ content, tool_call_id }))];
      await agent.updateState(threadOf("t"), { messages }, "finish");
    }
    const { messages } = (await agent.getState(threadOf("t"))).values;
    await save(checkpointer, threadOf("one snapshot"), messages);

    const reader = await open();
    const loads = [
      (await agentOn(reader).getState(threadOf("t"))).values.messages,
      await load(reader, threadOf("one snapshot")),
    ];
    for (const loaded of loads) {
      expect(loaded.filter((message: any) => message.content[0]?.data === data).length).toBe(165);
    }
    expect([checkpointer.storesLargeValuesOnce, await countLarge()]).toEqual([true, 2]);
    expect(await inlineBytes()).toBeLessThan(1_000_000);
  });

  test("a run's large results are replayed by another worker, also after pruning", async () => {
    const tools = [toolOf("read", ({ end }) => large(String(end)))];
    const ends = ["a", "b", "a", "c", "a", "a", "d", "a"];
    const model = scriptedModel([...ends.map((end) => ({ call: "read", args: { end } })), "Done."]);
    const checkpointer = await open();
    await createAgent({ model, tools, checkpointer }).invoke({ messages: "Read" }, threadOf("t"));

    for (const keep of [100, 3, 1]) {
      await checkpointer.prune("t", { keep });
      const { values: state } = await createAgent({ model, checkpointer: await open() }).getState(threadOf("t"));
      const results = state.messages.filter(({ type }: any) => type === "tool").map((message: any) => message.text);
      expect(results).toEqual(ends.map(large));
      expect(await countLarge()).toBe(4);
    }
  });

  test("any value loads as LangGraph's own serializer would load it", async () => {
    const [writer, reader] = [await open(), await open()];
    const { serde } = new MemorySaver();
    const cyclic: unknown[] = [large("a")];
    cyclic.push(cyclic);

    await fc.assert(
      fc.asyncProperty(values, async (part) => {
        const value = [part, large("always")];
        const config = await save(writer, threadOf("t"), value);
        const expected = await serde.loadsTyped(...(await serde.dumpsTyped(value)));
        expect(await load(reader, config)).toStrictEqual(expected);
      }),
      { seed: 7, numRuns: 80, examples: [[cyclic]], endOnFailure: true },
    );
    expect(await inlineBytes()).toBeLessThan(65_536);
  });

  test("they go with pruning and with their thread, and another thread keeps its own", async () => {
    const checkpointer = await open();
    await save(checkpointer, threadOf("other"), large("old"));
    const first = await save(checkpointer, threadOf("t"), [large("old"), large("kept")]);
    const second = await save(checkpointer, first, large("kept"));
    await checkpointer.putWrites(second, [["value", large("pending")]], "task");
    expect(await countLarge()).toBe(4);

    await checkpointer.prune("t");
    expect(await countLarge()).toBe(3);
    expect(await (await open()).getTuple(second)).toMatchObject({
      checkpoint: { channel_values: { value: large("kept") } },
      pendingWrites: [["task", "value", large("pending")]],
    });

    await checkpointer.deleteThread("t");
    expect(await countLarge()).toBe(1);
    expect(await load(await open(), threadOf("other"))).toBe(large("old"));
    await checkpointer.deleteThread("other");
    expect(await countThreadRows(database)).toBe(0);
  });

  test("with largeValues: inline none is stored apart, and those that were are still read", async () => {
    const [once, inline] = [await open(), await open({ largeValues: "inline" })];
    await save(once, threadOf("a"), large("a"));
    await save(inline, threadOf("b"), large("b"));

    expect([inline.storesLargeValuesOnce, await countLarge()]).toEqual([false, 1]);
    expect([await load(inline, threadOf("a")), await load(once, threadOf("b"))]).toEqual([large("a"), large("b")]);
  });

  test("a serializer of your own gets all of a value", async () => {
    const checkpointer = await open();
    checkpointer.serde = new MemorySaver().serde;

    await save(checkpointer, threadOf("t"), large("a"));

    expect([await countLarge(), await load(checkpointer, threadOf("t"))]).toEqual([0, large("a")]);
  });

  test("one that is missing is an error that names its table", async () => {
    await save(await open(), threadOf("t"), large("a"));
    await querySql(database, `delete from ${largeTable}`);

    await expect(load(await open(), threadOf("t"))).rejects.toThrow(`The table ${largeTable} lacks`);
  });
});
