import { StateBackend } from "@deep/backend-state";
import { createAgent } from "@deep/core";
import { createApprovalMiddleware } from "@deep/middleware-approval";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import { scriptedModel, toolOf } from "@deep/testing";
import { type BaseCheckpointSaver, Command, emptyCheckpoint } from "@langchain/langgraph";
import { afterAll, describe, expect, test, vi } from "vitest";
import { KINDS, openStorage, startDatabase } from "#support/durability/databases.js";

const threadOf = (thread_id: string) => ({ configurable: { thread_id } });
const BYTES = Uint8Array.from({ length: 3000 }, (_, index) => index);

/** Saves each message's text as the name of a binary file. */
function noteTaker(checkpointer: BaseCheckpointSaver) {
  const save = toolOf("save", async ({ name }, { backend }) => {
    await backend!.write!(`/${encodeURIComponent(String(name))}`, BYTES);
    return name;
  });
  const model = scriptedModel(({ messages }) => {
    const last = messages.at(-1)!;
    return last.type === "human" ? { call: "save", args: { name: last.text } } : "Saved.";
  });
  const agent = createAgent({ model, tools: [save], backend: new StateBackend(), checkpointer });
  async function notesAt(config: object) {
    const { messages = [], files = {} } = (await agent.getState(config)).values;
    const said = messages.filter(({ type }: any) => type === "tool").map(({ text }: any) => text);
    expect(messages).toHaveLength(said.length * 4);
    expect(Object.keys(files).map((path) => decodeURIComponent(path.slice(1)))).toEqual(said);
    for (const { content } of Object.values<any>(files)) expect(content).toBe(Buffer.from(BYTES).toString("base64"));
    return said;
  }
  return { agent, notesAt };
}

describe.each(KINDS)("threads on %s", async (kind) => {
  const database = await startDatabase(kind);
  const [one, other] = await Promise.all([openStorage(database.address), openStorage(database.address)]);
  const [here, there] = [noteTaker(one.checkpointer), noteTaker(other.checkpointer)];
  const { checkpointer } = one;
  afterAll(async () => {
    await Promise.all([one.close(), other.close()]);
    await database.stop();
  });
  const notes = Array.from({ length: 12 }, (_, index) => `note ${index}`);

  async function listed(...list: Parameters<typeof checkpointer.list>) {
    const tuples = [];
    for await (const tuple of checkpointer.list(...list)) tuples.push(tuple);
    return tuples;
  }

  test("NUL, emoji and binary files round-trip, and thread ids that differ in them stay apart", async () => {
    const ids = ["t", "t\0", "t\0\0", "t\uffff0000", "t\ud800", "t\ufffd", "t😀", "t\\u0000", "t'; --"];
    for (const [index, id] of ids.entries()) await here.agent.invoke({ messages: `\0😀 ${index}` }, threadOf(id));
    await checkpointer.deleteThread("t\0\0");

    for (const [index, id] of ids.entries()) {
      expect(await there.notesAt(threadOf(id))).toEqual(id === "t\0\0" ? [] : [`\0😀 ${index}`]);
    }
    expect((await listed(threadOf("t\0")))[0]!.config.configurable!.thread_id).toBe("t\0");
  });

  test("metadata with NUL round-trips and can be searched, and so can raw bytes in a channel", async () => {
    const metadata = { source: "input", step: -1, parents: {}, "no\0te": "a\0b\ud800" } as const;
    const channel_values = { some: BYTES, none: new Uint8Array() };
    const channel_versions = { some: 1, none: 1 };
    await checkpointer.put(
      threadOf("meta"),
      { ...emptyCheckpoint(), channel_values, channel_versions },
      metadata,
      channel_versions,
    );

    const [found] = await listed({}, { filter: { "no\0te": "a\0b\ud800" } });

    expect(found!.metadata).toEqual(metadata);
    const { some, none } = found!.checkpoint.channel_values as any;
    expect([[...some], [...none]]).toEqual([[...BYTES], []]);
  });

  test("a fork has the messages and files of its checkpoint, and leaves the first branch as it was", async () => {
    const thread = threadOf("fork");
    const ends = [];
    for (const [index, note] of notes.entries()) {
      await (index % 2 ? here : there).agent.invoke({ messages: note }, thread);
      ends.push((await here.agent.getState(thread)).config);
    }

    for (const at of [9, 2]) {
      await there.agent.invoke({ messages: "instead" }, ends[at]);
      expect(await here.notesAt(thread)).toEqual([...notes.slice(0, at + 1), "instead"]);
    }
    expect(await here.notesAt(ends.at(-1)!)).toEqual(notes);
  });

  test("changing what a load gave does not change the next load", async () => {
    for (const note of notes.slice(0, 3)) await here.agent.invoke({ messages: note }, threadOf("mutated"));
    const load = async () => (await here.agent.getState(threadOf("mutated"))).values;
    const before = JSON.stringify(await load());

    const { messages, files } = await load();
    for (const message of messages) {
      message.content = message.lc_kwargs.content = "changed";
      for (const call of message.tool_calls ?? []) call.args.name = "changed";
    }
    for (const file of Object.values<any>(files)) file.content = "changed";

    expect(JSON.stringify(await load())).toBe(before);
    expect(await load()).toStrictEqual((await there.agent.getState(threadOf("mutated"))).values);
  });

  test("a thread that is pruned while messages keep coming loses nothing", async () => {
    const thread = threadOf("pruned");
    for (const note of notes)
      await Promise.all([here.agent.invoke({ messages: note }, thread), other.checkpointer.prune("pruned")]);
    await checkpointer.prune("pruned");

    expect(await listed(thread)).toHaveLength(1);
    expect(await here.notesAt(thread)).toEqual(notes);
  });

  test("pruning drops finished subagents, and one that waits for approval can still be resumed", async () => {
    const deploy = vi.fn();
    const task = { call: "task", args: { subagent_type: "general-purpose", description: "Work" } };
    const agent = createAgent({
      model: scriptedModel([task, "Looked.", task, { call: "deploy" }, "Deployed.", "Done."]),
      tools: [toolOf("deploy", deploy)],
      middleware: [createSubAgentMiddleware(), createApprovalMiddleware({ interruptOn: { deploy: true } })],
      checkpointer,
    });
    const thread = threadOf("waiting");
    const namespaces = async () =>
      new Set((await listed(thread)).map(({ config }) => config.configurable!.checkpoint_ns));
    await agent.invoke({ messages: "Ship it" }, thread);
    expect((await namespaces()).size).toBe(3);

    await checkpointer.prune("waiting");

    expect((await namespaces()).size).toBe(2);
    const { messages } = await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), thread);
    expect(messages.map(({ text }) => text)).toEqual(["Ship it", "", "Looked.", "", "Deployed.", "Done."]);
    expect(deploy).toHaveBeenCalledOnce();
  });

  test("pruning refuses a busy thread and bad options, and finds nothing in an unknown one", async () => {
    const lease = await other.lock.acquire("thread:busy", { timeoutMs: 0 });

    await expect(checkpointer.prune("busy", { timeoutMs: 0 })).rejects.toMatchObject({ code: "thread_busy" });
    await expect(checkpointer.prune("busy", { keep: 0 })).rejects.toMatchObject({ code: "invalid_options" });
    expect(await checkpointer.prune("unknown")).toBe(0);
    await lease!.release();
  });
});
