// Two threads that release 0.1 left unfinished. `write-unfinished.ts` ran this file on that release's own code.
import { createDeepAgent } from "@deep/agent";
import { scriptedModel, type ScriptStep, toolOf } from "@deep/testing";
import type { BaseCheckpointSaver } from "@langchain/langgraph";

export function unfinishedFixtureOf(kind: "sqlite" | "postgres"): URL {
  const name = `unfinished-0.1.${kind === "sqlite" ? "sqlite" : "sql"}`;
  return new URL(`../../packages/${kind}/test/fixtures/${name}`, import.meta.url);
}

export const UNFINISHED = {
  waiting: { configurable: { thread_id: "waiting" } },
  stopped: { configurable: { thread_id: "stopped" } },
  draft: "Launch on Monday. 🚀\n".repeat(60),
};

/** Each reply of a test spends its own power of ten, so the digits of a total tell how often each was counted. */
export function spending(inputTokens: number) {
  return { usage: { inputTokens, outputTokens: 0 } };
}

/** `step` writes a file named for its argument, after `onStep`. Steps with one `lane` run one after another. */
export function unfinishedAgent(
  checkpointer: BaseCheckpointSaver,
  script: ScriptStep[],
  onStep: (name: string) => Promise<void> | void = () => {},
) {
  const step = toolOf("step", async ({ name }, { backend }) => {
    await onStep(String(name));
    await backend?.write?.(`/${String(name)}`, Buffer.from(String(name)));
    return `Did ${String(name)}.`;
  });
  const access = ({ lane }: Record<string, unknown>) => ({ writes: [`/${String(lane)}`] });
  const tools = [toolOf("announce", () => "Announced."), Object.assign(step, { access })];
  return createDeepAgent({ model: scriptedModel(script), tools, interruptOn: { announce: true }, checkpointer });
}

/** A subagent has written two files, and waits for an approval. The replies have spent 111 tokens. */
export async function leaveWaiting(checkpointer: BaseCheckpointSaver): Promise<void> {
  const writes = [
    { call: "write_file", args: { file_path: "/draft.md", content: UNFINISHED.draft } },
    { call: "write_file", args: { file_path: "/notes.md", content: "Notes." } },
  ];
  await unfinishedAgent(checkpointer, [
    { calls: [{ call: "task", args: { subagent_type: "general-purpose", description: "Announce." } }], ...spending(1) },
    { calls: writes, ...spending(10) },
    { calls: [{ call: "announce" }], ...spending(100) },
  ]).invoke({ messages: "Have it announced." }, UNFINISHED.waiting);
}

/** Of the waves a1 and b1, a2 and b2, a3 and b3, the run is stopped in b2, after a2 is saved. It has spent 1 token. */
export async function leaveStopped(checkpointer: BaseCheckpointSaver): Promise<void> {
  const calls = ["a1", "b1", "a2", "b2", "a3", "b3"].map((name) => ({ call: "step", args: { name, lane: name[0] } }));
  const stop = new AbortController();
  const agent = unfinishedAgent(checkpointer, [{ calls, ...spending(1) }], async (name) => {
    if (name !== "b2") return;
    const isSaved = async (): Promise<boolean> =>
      JSON.stringify((await checkpointer.getTuple(UNFINISHED.stopped))?.pendingWrites).includes("Did a2.");
    while (!(await isSaved())) await new Promise(setImmediate);
    stop.abort();
    stop.signal.throwIfAborted();
  });
  await agent.invoke({ messages: "Take the steps." }, { ...UNFINISHED.stopped, signal: stop.signal }).catch((error) => {
    if (!stop.signal.aborted) throw error;
  });
}
