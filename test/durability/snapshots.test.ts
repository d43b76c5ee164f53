import { createAgent } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { afterAll, describe, expect, test } from "vitest";
import { KINDS, openStorage, querySql, startDatabase } from "#support/durability/databases.js";

describe.each(KINDS)("snapshots on %s", async (kind) => {
  const database = await startDatabase(kind);
  const { checkpointer, close } = await openStorage(database.address);
  afterAll(async () => {
    await close();
    await database.stop();
  });

  const tools = [toolOf("work", () => "x".repeat(50_000))];
  const calls = (count: number) => Array.from({ length: count }, () => ({ call: "work" }));

  /** In steps of 100 KB, and without those of a log that has only just begun. */
  async function snapshotSizes(threadId: string) {
    const [table, thread, column] =
      kind === "sqlite" ? ["channel_values", "thread", "bytes"] : ["checkpoint_blobs", "thread_id", "blob"];
    const rows = await querySql(
      database,
      `select octet_length(${column}) as size from ${table} where ${thread} = '${threadId}' and channel = 'messages' order by 1`,
    );
    return rows.map(({ size }) => Math.round(Number(size) / 100_000)).filter(Boolean);
  }

  test("a long run takes one each time that its log has doubled", async () => {
    const agent = createAgent({ model: scriptedModel([...calls(30), "Done."]), tools, checkpointer });

    await agent.invoke({ messages: "Work" }, { configurable: { thread_id: "run" } });

    expect(await snapshotSizes("run")).toEqual([6, 12]);
  });

  test("so does a conversation, which is loaded for each message", async () => {
    const model = scriptedModel(calls(18).flatMap((call) => [call, "Done."]));
    const agent = createAgent({ model, tools, checkpointer });

    for (let n = 0; n < 18; n++) await agent.invoke({ messages: "Work" }, { configurable: { thread_id: "chat" } });

    expect(await snapshotSizes("chat")).toEqual([6]);
  });

  test("so does an agent that runs inside a tool, on its caller's checkpointer", async () => {
    const inner = createAgent({ model: scriptedModel([...calls(18), "Done."]), tools });
    const delegate = toolOf("delegate", async () => (await inner.invoke({ messages: "Work" })).messages.length);
    const agent = createAgent({
      model: scriptedModel([{ call: "delegate" }, "Done."]),
      tools: [delegate],
      checkpointer,
    });

    await agent.invoke({ messages: "Work" }, { configurable: { thread_id: "nested" } });

    expect(await snapshotSizes("nested")).toEqual([6]);
  });
});
