import { type AgentOptions, createAgent } from "@deep/core";
import { createRuns, type RunEvent, type Runs, type RunsOptions, type RunStatus, type Where } from "@deep/runs";
import { scriptedModel, toolOf } from "@deep/testing";
import type { BaseMessage } from "@langchain/core/messages";
import { onTestFinished, vi } from "vitest";
import { type KINDS, openStorage, startDatabase, type TestDatabase } from "#support/durability/databases.js";

export type Kind = (typeof KINDS)[number];
export type Storage = Awaited<ReturnType<typeof openStorage>>;
type Saving = Pick<Storage, "checkpointer" | "store">;

export const ONLY_SENDS = { limits: { maxRunning: 0 } };
export const ada: Where = { userId: "ada", threadId: "notes" };
export const PATIENTLY = { timeout: 40_000, interval: 20 };

/** It calls the tools that a message names after "use", and answers anything else with an echo. */
export const echoModel = () =>
  scriptedModel(({ messages }) => {
    const { type, text } = messages.at(-1)!;
    if (type === "human" && text.startsWith("use "))
      return text
        .split(" ")
        .slice(1)
        .map((call) => ({ call }));
    return { text: `echo ${text}`, usage: { inputTokens: 100, outputTokens: 10 } };
  });

/** A tool named "wait" whose calls end when the gate is opened, or their run is stopped. */
export function createGate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  const gate = { calls: 0, open, wait, tool: toolOf("wait", (_args, { signal }) => wait(signal)), reached };
  async function wait(signal?: AbortSignal) {
    gate.calls++;
    await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason));
      void opened.then(resolve);
    });
    return "waited";
  }
  function reached(calls = 1): Promise<void> {
    return vi.waitUntil(() => gate.calls >= calls, PATIENTLY).then(() => {});
  }
  return gate;
}

export async function databaseFor(kind: Kind): Promise<TestDatabase> {
  const database = await startDatabase(kind);
  onTestFinished(() => database.stop());
  return database;
}

export interface Setup extends Omit<RunsOptions, "agent" | "storage"> {
  agent?: Partial<AgentOptions> | ((saving: Saving) => RunsOptions["agent"]);
}

/** A worker with connections of its own, as another process would have. */
export async function startWorker({ address }: TestDatabase, setup: Setup | ((storage: Storage) => Setup) = {}) {
  const storage = await openStorage(address);
  onTestFinished(() => storage.close());
  const { agent: given, ...options } = typeof setup === "function" ? setup(storage) : setup;
  const saving = { checkpointer: storage.checkpointer, store: storage.store };
  const agent =
    typeof given === "function"
      ? given(saving)
      : createAgent<AgentOptions>({ model: echoModel(), ...saving, ...given });
  const errors: unknown[] = [];
  const runs = await createRuns({ agent, storage, onError: (error) => errors.push(error), ...options });
  onTestFinished(() => runs.close({ timeoutMs: 0 }));
  return { runs, storage, errors };
}

export function until(runs: Runs, where: Where, status: RunStatus) {
  return vi.waitFor(async () => {
    const info = await runs.get(where);
    if (info?.status !== status) throw new Error(`Expected "${status}", and found ${JSON.stringify(info)}`);
    return info;
  }, PATIENTLY);
}

export async function logOf(runs: Runs, where: Where): Promise<string[]> {
  const { values } = await runs.agent.getState(await runs.configOf(where));
  return (values.messages ?? []).map(({ text }: BaseMessage) => text).filter(Boolean);
}

/** The events up to and with the first of that status. */
export async function eventsUntil(events: AsyncIterable<RunEvent>, status: RunStatus): Promise<RunEvent[]> {
  const seen: RunEvent[] = [];
  for await (const event of events) {
    seen.push(event);
    if (event.type === "status" && event.status === status) break;
  }
  return seen;
}

export const statusesIn = (events: RunEvent[]) => events.flatMap((each) => (each.type === "status" ? each.status : []));

export const dataIn = (events: RunEvent[], method: string): any[] =>
  events.flatMap((each) => (each.type === "event" && each.method === method ? [each.params.data] : []));
