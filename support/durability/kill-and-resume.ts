import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { CountingResult } from "./counting-worker.js";
import type { TestDatabase } from "./databases.js";
import { type Effect, readEffects, startWorker, until, type Worker } from "./workers.js";

export interface SoakReport {
  kills: number;
  threads: number;
  calls: number;
  repeatedModelCalls: number;
  repeatedToolCalls: number;
}

const TURNS = 40;
const THREADS_AT_ONCE = 3;
const MAX_CALLS_BEFORE_KILL = 30;
const MAX_KILL_DELAY_MS = 20;

/** What a thread of the counting worker holds when it is whole. */
export function wholeThread(turns: number): CountingResult {
  const numbers = Array.from({ length: turns }, (_, turn) => turn);
  return {
    texts: ["Count.", ...numbers.flatMap((turn) => ["", `Charged ${turn}.`]), "Done."],
    files: numbers.map((turn) => `/${turn}.txt`),
  };
}

/** Kills one busy worker after another at a random moment. Throws unless every thread ends whole, with no needless repeat. */
export async function killAndResume(database: TestDatabase, kills: number): Promise<SoakReport> {
  const lanes = Array.from({ length: THREADS_AT_ONCE }, (_, id) => ({ id, finished: 0 }));
  const finishThread = async (worker: Worker, lane: (typeof lanes)[number]): Promise<void> => {
    const result = await worker.call("count", { thread: `${lane.id}-${lane.finished}`, turns: TURNS });
    assert.deepEqual(result, wholeThread(TURNS));
    lane.finished++;
  };
  const keepBusy = async (worker: Worker, lane: (typeof lanes)[number]): Promise<void> => {
    try {
      for (;;) await finishThread(worker, lane);
    } catch (error) {
      if (Object(error).code !== "worker_died") throw error;
    }
  };

  for (let round = 0; round <= kills; round++) {
    const worker = await startWorker("counting-worker.ts", database);
    const killAfter = readEffects(database).length + Math.random() * MAX_CALLS_BEFORE_KILL;
    const killMidway = async (): Promise<void> => {
      await until(() => readEffects(database).length > killAfter);
      await sleep(Math.random() * MAX_KILL_DELAY_MS);
      await worker.kill();
    };
    try {
      if (round < kills) await Promise.all([killMidway(), ...lanes.map((lane) => keepBusy(worker, lane))]);
      else await Promise.all(lanes.map((lane) => finishThread(worker, lane)));
    } finally {
      await worker.kill();
    }
  }

  const effects = readEffects(database);
  const threads = [...new Set(effects.map(({ thread }) => thread))];
  const repeats = threads.flatMap((id) => checkedRepeats(effects.filter(({ thread }) => thread === id)));
  const keys = new Set(effects.flatMap(({ idempotencyKey }) => idempotencyKey ?? []));
  assert.equal(keys.size, threads.length * TURNS, "Each tool call has a key of its own.");
  const repeatedToolCalls = repeats.filter(({ idempotencyKey }) => idempotencyKey).length;
  const calls = effects.length - repeats.length;
  return {
    kills,
    threads: threads.length,
    calls,
    repeatedModelCalls: repeats.length - repeatedToolCalls,
    repeatedToolCalls,
  };
}

/** A repeat may only be a new worker's first call, the same as a dead worker's last, and under the same key. */
function checkedRepeats(effects: Effect[]): Effect[] {
  const repeats = effects.filter(({ what, pid, idempotencyKey }, index) => {
    const last = effects[index - 1];
    return last?.what === what && last.pid !== pid && last.idempotencyKey === idempotencyKey;
  });
  const expected = Array.from({ length: TURNS * 2 + 1 }, (_, call) => `${call % 2 ? "tool" : "model"} ${call >> 1}`);
  assert.deepEqual(
    effects.filter((effect) => !repeats.includes(effect)).map(({ what }) => what),
    expected,
  );
  return repeats;
}
