import { createDeepAgent } from "@deep/agent";
import { StoreBackend } from "@deep/backend-store";
import type { PostgresStorage } from "@deep/postgres";
import { scriptedModel, type ScriptStep, toolOf } from "@deep/testing";
import { spending } from "./unfinished.js";

export function fixtureOf(kind: "sqlite" | "postgres", format: number): URL {
  const name = `format-${format}.${kind === "sqlite" ? "sqlite" : "sql"}`;
  return new URL(`../../packages/${kind}/test/fixtures/${name}`, import.meta.url);
}

export const SAMPLE = {
  config: { configurable: { thread_id: "launch\0🚀" } },
  // Long enough that later messages are stored as deltas.
  plan: "Launch on Monday. 🚀\n".repeat(150),
  /** From format 2 on: a file that is long enough to be stored apart. */
  log: "All is well. ".repeat(5050),
  /** From format 2 on: a second thread, whose subagent waits for an approval. */
  delegated: { configurable: { thread_id: "delegated" } },
  todos: [{ content: "Announce the launch", status: "pending" }],
  record: { text: "a\0b 🚀", bytes: Uint8Array.of(0, 255) },
};

export function sampleAgent({ checkpointer }: Pick<PostgresStorage, "checkpointer">, script: ScriptStep[]) {
  const tools = [toolOf("announce", () => "Announced.")];
  return createDeepAgent({ model: scriptedModel(script), tools, interruptOn: { announce: true }, checkpointer });
}

/** A pruned thread with two files and a plan, which then went on and waits for an approval; a record; and a user's file. */
export async function writeSample(storage: PostgresStorage): Promise<void> {
  const agent = sampleAgent(storage, [
    { call: "write_file", args: { file_path: "/plan.md", content: SAMPLE.plan } },
    { call: "write_todos", args: { todos: SAMPLE.todos } },
    "Drafted.",
    { call: "announce" },
  ]);
  await agent.invoke({ messages: "Draft a plan.", files: { "/log.txt": SAMPLE.log } }, SAMPLE.config);
  await storage.checkpointer.prune(SAMPLE.config.configurable.thread_id);
  await agent.invoke({ messages: "Announce it." }, SAMPLE.config);

  await storage.store.put(["users", "1"], "key\0", SAMPLE.record);
  await new StoreBackend({ store: storage.store }).forUser("1").write("/images/logo.png", SAMPLE.record.bytes);
}

/** An agent and then its subagent have edited a file, which makes two patches. The journal has the subagent's tokens. */
export async function writeDelegatedSample(storage: PostgresStorage): Promise<void> {
  const edit = (old_string: string, new_string: string) => ({
    calls: [{ call: "edit_file", args: { file_path: "/plan.md", old_string, new_string } }],
  });
  const task = { call: "task", args: { subagent_type: "general-purpose", description: "Announce it." } };
  const agent = sampleAgent(storage, [
    { ...edit("# Draft", "# Plan"), ...spending(1) },
    { calls: [task], ...spending(10) },
    { ...edit("(end)", "Agreed. 🎉"), ...spending(100) },
    { calls: [{ call: "announce" }], ...spending(1000) },
  ]);
  const files = { "/plan.md": `# Draft\n${SAMPLE.plan}(end)` };
  await agent.invoke({ messages: "Have the plan announced.", files }, SAMPLE.delegated);
}
