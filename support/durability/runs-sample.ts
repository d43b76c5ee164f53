import { type AgentOptions, createAgent } from "@deep/core";
import type { PostgresStorage } from "@deep/postgres";
import { createRuns, type RunLimits, type Runs } from "@deep/runs";
import { scriptedModel, toolOf } from "@deep/testing";
import { interrupt } from "@langchain/langgraph";

export function runsFixtureOf(kind: "sqlite" | "postgres", format: number): URL {
  const name = `format-${format}.${kind === "sqlite" ? "sqlite" : "sql"}`;
  return new URL(`../../packages/runs/test/fixtures/${name}`, import.meta.url);
}

/** The agent of the stored sample. It asks a question when it is told to, and else echoes. Its events never expire. */
export function openSampleRuns(storage: PostgresStorage, limits?: RunLimits): Promise<Runs> {
  const model = scriptedModel(({ messages }) => {
    const text = messages.at(-1)?.text;
    return text === "ask" ? { call: "ask" } : { text: `echo ${text}`, usage: { inputTokens: 100, outputTokens: 10 } };
  });
  const tools = [toolOf("ask", () => interrupt("Sure?"))];
  const agent = createAgent<AgentOptions>({ model, tools, checkpointer: storage.checkpointer });
  const prices = { "*": { inputPerMillion: 10_000, outputPerMillion: 0 } };
  return createRuns({ agent, storage, limits, prices, keepEventsMs: Number.MAX_SAFE_INTEGER });
}
