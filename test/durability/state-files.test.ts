import { createDeepAgent } from "@deep/agent";
import type { Backend, FileRecord, Runtime } from "@deep/core";
import { type RecordedRequest, type ScriptedCall, scriptedModel, toolOf } from "@deep/testing";
import { type BaseCheckpointSaver, Command, interrupt } from "@langchain/langgraph";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { KINDS, openStorage, querySql, startDatabase } from "#support/durability/databases.js";

type Files = Record<string, FileRecord>;

// The emoji share their first or their second half, so a change can begin or end inside a character.
const EMOJI = ["😀", "😁", "🈀"];
const TEXT = "😀 a line\n".repeat(120) + "😀";
const FIRST_FILES = {
  "/a": TEXT,
  "/b": TEXT,
  "/binary": `\0${TEXT}`,
  // Beside this file a change is too small to bring on a snapshot, which would hide a wrong patch.
  "/ballast": "x".repeat(60_000),
};

const path = fc.constantFrom("/a", "/a", "/a", "/b", "/binary");
const change = fc.record({
  path,
  kind: fc.constantFrom("splice", "splice", "splice", "splice", "splice", "write", "delete"),
  /** As a share of the file's length. */
  at: fc.constantFrom(0, 0.3, 0.5, 1),
  removed: fc.constantFrom(0, 1, 3, 200),
  added: fc.string({ unit: fc.constantFrom(...EMOJI, "a", "\n", "é"), maxLength: 3 }),
});
type Change = typeof change extends fc.Arbitrary<infer Value> ? Value : never;

const changeCall = fc
  .record({ changes: fc.array(change, { minLength: 1, maxLength: 3 }), waits: fc.nat(2) })
  .map((args) => ({ call: "change", args }));
const askCall = fc.constant({ call: "ask" });
const turnsOf = (call: fc.Arbitrary<ScriptedCall>, maxLength: number) =>
  fc.array(fc.array(call, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength });
const ownCall = fc.oneof({ arbitrary: changeCall, weight: 4 }, askCall);
const taskCall = turnsOf(ownCall, 2).map((turns) => ({
  call: "task",
  args: { subagent_type: "general-purpose", description: JSON.stringify(turns) },
}));
const runs = fc.array(
  fc.record({
    turns: turnsOf(fc.oneof({ arbitrary: ownCall, weight: 5 }, taskCall), 3),
    durability: fc.constantFrom("sync", "async", "exit"),
    /** A file that the user replaces with each answer, or with the message if a subagent may be waiting. */
    replaced: fc.option(path, { freq: 2 }),
    /** Otherwise the next message follows while the run waits. */
    isAnswered: fc.constantFrom(true, true, true, false),
  }),
  { minLength: 1, maxLength: 3 },
);

async function applyChange(backend: Backend, { path, kind, at, removed, added }: Change): Promise<void> {
  const exists = (await backend.stat(path)) !== undefined;
  if (exists && kind === "delete") return backend.remove(path);
  const text = exists && kind === "splice" ? Buffer.from((await backend.read(path)).bytes).toString() : TEXT;
  const characters = Array.from(text);
  characters.splice(Math.floor(at * Math.max(0, characters.length - removed)), removed, added);
  await backend.write(path, Buffer.from(characters.join("")));
}

const tools = [
  toolOf("change", async ({ changes, waits }, { backend }: Runtime) => {
    for (const each of changes as Change[]) {
      // Parallel calls then write in another order than the model's.
      for (let n = 0; n < Number(waits); n++) await new Promise(setImmediate);
      await applyChange(backend!, each);
    }
  }),
  toolOf("ask", () => interrupt("Go on?")),
];

/** The newest message of the user, or a subagent's task, lists the turns to play. */
function play({ messages }: RecordedRequest): ScriptedCall[] | string {
  const start = messages.findLastIndex(({ type }) => type === "human");
  const turns: ScriptedCall[][] = JSON.parse(messages[start]!.text);
  return turns[messages.slice(start).filter(({ type }) => type === "ai").length] ?? "Done.";
}

const agentOn = (checkpointer: BaseCheckpointSaver) =>
  createDeepAgent({ model: scriptedModel(play, { record: false }), tools, checkpointer });

/** Every record under a key `files`, at any depth. */
function recordsIn(value: unknown, key?: string): unknown[] {
  if (typeof value !== "object" || value === null) return [];
  if (key !== "files") return Object.entries(value).flatMap(([name, child]) => recordsIn(child, name));
  return Object.values(value).flatMap((child) => (child?.modified_at ? [child] : recordsIn(child, key)));
}

describe.each(KINDS)("state files on %s", async (kind) => {
  const database = await startDatabase(kind);
  const { checkpointer, close } = await openStorage(database.address);
  afterAll(async () => {
    await close();
    await database.stop();
  });

  /** The files of subagents, by step. One that is resumed streams again the step that it has loaded. */
  const subagentFiles = new Map<string, Files>();
  let subagentLoads = 0;

  /** Streams one run to its end or its next questions, and compares what it showed with what a new agent loads. */
  async function runAndCompare(input: unknown, thread_id: string, durability: "sync" | "async" | "exit") {
    const config = { configurable: { thread_id } };
    const stream = await agentOn(checkpointer).stream(input as never, {
      ...config,
      durability,
      streamMode: ["values", "updates", "tasks", "checkpoints"],
      subgraphs: true,
    });
    let inMemory: Files | undefined;
    for await (const [namespace, mode, chunk] of stream as AsyncIterable<[string[], string, any]>) {
      for (const record of recordsIn(chunk)) expect(record, `in the ${mode} stream`).toHaveProperty("content");
      if (mode === "values" && namespace.length === 0) inMemory = chunk.files ?? inMemory;
      if (mode !== "checkpoints" || namespace.length === 0) continue;
      const step = `${namespace.join()} ${chunk.metadata.step}`;
      if (subagentFiles.has(step)) subagentLoads++;
      else subagentFiles.set(step, chunk.values.files);
      expect(chunk.values.files).toEqual(subagentFiles.get(step));
    }

    const { values, tasks } = await agentOn(checkpointer).getState(config);
    expect(values.files).toEqual(inMemory);
    for (const record of recordsIn(tasks)) expect(record, "in getState").toHaveProperty("content");
    return tasks.flatMap(({ interrupts }) => interrupts.map(({ id }) => id!));
  }

  test.each([
    { name: "a resume", input: () => new Command({ resume: "Yes." }), streamed: 1 },
    // A message closes the last run first, which saves the call's change without streaming it again.
    {
      name: "a message that answers the open call",
      input: () => ({ messages: [{ role: "tool", tool_call_id: "q", content: "Yes." }] }),
      streamed: 0,
    },
  ])("a finished call's patch is shown as its record, before and after $name", async ({ input, streamed }) => {
    const config = { configurable: { thread_id: crypto.randomUUID() } };
    const edit = { call: "change", args: { changes: [{ path: "/a", kind: "splice", at: 1, removed: 0, added: "!" }] } };
    const agent = agentOn(checkpointer);
    await agent.invoke({ messages: JSON.stringify([[edit, { call: "ask", id: "q" }]]), files: FIRST_FILES }, config);
    const shown = recordsIn((await agent.getState(config)).tasks);

    for await (const update of await agent.stream(input(), { ...config, streamMode: "updates" }))
      shown.push(...recordsIn(update));

    const edited = { content: `${TEXT}!` };
    expect(shown).toMatchObject(Array.from({ length: 1 + streamed }, () => edited));
    expect((await agent.getState(config)).values.files).toMatchObject({ "/a": edited });
  });

  test("any writes, edits and deletes load as they were in memory, and streams show whole records", async () => {
    await fc.assert(
      fc.asyncProperty(runs, async (all) => {
        const thread = crypto.randomUUID();
        for (const [index, { turns, durability, replaced, isAnswered }] of all.entries()) {
          const replacement = replaced ? { [replaced]: `${TEXT} replaced` } : {};
          const hasTask = turns.flat().some(({ call }) => call === "task");
          const files = { ...(index === 0 && FIRST_FILES), ...(hasTask && replacement) };
          let questions = await runAndCompare({ messages: JSON.stringify(turns), files }, thread, durability);
          while (isAnswered && questions.length > 0) {
            const update = replaced && !hasTask ? { files: replacement } : undefined;
            const answer = new Command({ resume: { [questions[0]!]: "Yes." }, update });
            questions = await runAndCompare(answer, thread, durability);
          }
        }
        for await (const { tasks } of agentOn(checkpointer).getStateHistory({ configurable: { thread_id: thread } }))
          for (const record of recordsIn(tasks)) expect(record, "in the history").toHaveProperty("content");
      }),
      { seed: 14, numRuns: 20 },
    );

    const table = kind === "sqlite" ? "select bytes from writes" : "select blob as bytes from checkpoint_writes";
    const rows = await querySql(database, `${table} where channel = 'files'`);
    const patches = rows
      .map(({ bytes }) => Buffer.from(bytes as Buffer).toString())
      .filter((json) => json.includes('"patch":'));
    // The runs have met what this test is about, and no patch holds half a character.
    expect(Math.min(patches.length, subagentLoads)).toBeGreaterThan(0);
    expect(patches.filter((json) => /\\ud[89a-f]/.test(json))).toEqual([]);
  });
});
