import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { type ScriptedModel, scriptedModel, type ScriptStep } from "@deep/testing";
import type { BaseMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { z } from "zod";

export type Figures = Record<string, number>;

export const GO = { messages: [{ role: "user" as const, content: "Go on." }] };

/** Text that is the same for each seed, and that no database can compress away. */
export function filler(seed: number, length: number): string {
  return createHash("shake256", { outputLength: length }).update(String(seed)).digest("base64").slice(0, length);
}

export const workTool = tool(({ n }) => filler(n, 1024), {
  name: "work",
  description: "Does one piece of the work.",
  schema: z.object({ n: z.number() }),
});

/** A reply that calls a tool, and reports usage as a real model would. */
export function calling(call: string, args: Record<string, unknown>): ScriptStep {
  return { calls: [{ call, args }], usage: { inputTokens: 1000, outputTokens: 10 } };
}

export function workCalls(count: number): ScriptStep[] {
  return Array.from({ length: count }, (_, n) => calling("work", { n }));
}

/** A model that answers at once, with a window too large to summarize. */
export function instantModel(script: Parameters<typeof scriptedModel>[0], { record = false } = {}): ScriptedModel {
  return scriptedModel(script, { profile: { maxInputTokens: 1e9 }, record });
}

export function onThread(): { configurable: { thread_id: string } } {
  return { configurable: { thread_id: crypto.randomUUID() } };
}

export async function timed<Result>(run: () => Promise<Result>): Promise<[ms: number, result: Result]> {
  const start = performance.now();
  const result = await run();
  return [performance.now() - start, result];
}

/** Throws unless the log holds exactly so many results of the work tool, each in full. */
export function checkWork({ messages }: { messages: BaseMessage[] }, count: number): void {
  assert.equal(messages.filter(({ type, text }) => type === "tool" && text.length === 1024).length, count);
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? NaN) + (sorted[sorted.length >> 1] ?? NaN)) / 2;
}
