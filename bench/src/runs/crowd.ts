import assert from "node:assert/strict";
import type { ChildProcess } from "node:child_process";
import type { Runs, Where } from "@deep/runs";
import type { BaseMessage } from "@langchain/core/messages";
import { type Fleet, heapOf } from "./fleet.js";
import { eventsOfRun } from "./setup.js";

const USERS = 100;
const RUNS_PER_USER = 10;
/** The heap is first measured when each user has had this many runs. */
const EARLY_RUNS_PER_USER = 4;
const RUNS_BETWEEN_KILLS = 100;
/** Long enough that a kill finds calls in flight. */
const CALL_MS = 500;
const WATCHERS = 10_000;

export interface CrowdFigures {
  runs: number;
  kills: number;
  takenOver: number;
  lost: number;
  doubled: number;
  /** Calls that were in flight on a killed worker, and so ran again under the same key. */
  repeatedCalls: number;
  ms: number;
  earlyBytes: number;
  lateBytes: number;
  beforeWatchersBytes: number;
  afterWatchersBytes: number;
}

/** 100 users each have ten runs, one after another, on four workers. Three of those are killed in turn, and replaced. */
export async function serveCrowd(fleet: Fleet, runs: Runs): Promise<CrowdFigures> {
  const startWorker = (): Promise<ChildProcess> => fleet.start(CALL_MS);
  const [survivor, ...victims] = await Promise.all([startWorker(), startWorker(), startWorker(), startWorker()]);
  const threads: Where[] = [];
  const killed = new Set<number | undefined>();
  let replacing = Promise.resolve();
  let [finished, takenOver, ms] = [0, 0, 0];

  async function replaceOne(): Promise<void> {
    const victim = victims.shift();
    assert(victim);
    killed.add(victim.pid);
    await fleet.kill(victim);
    victims.push(await startWorker());
  }

  async function oneRun(where: Where): Promise<void> {
    threads.push(where);
    let [seq, starts] = [0, 0];
    for await (const event of eventsOfRun(runs, where, 1)) {
      assert.equal(event.seq, ++seq);
      if (event.type === "status" && event.status === "running") starts++;
    }
    if (starts > 1) takenOver++;
    if (++finished % RUNS_BETWEEN_KILLS === RUNS_BETWEEN_KILLS / 2) replacing = replacing.then(replaceOne);
  }

  async function serveEachUser(count: number): Promise<void> {
    const start = performance.now();
    const visit = async (_: unknown, user: number): Promise<void> => {
      for (let n = 0; n < count; n++) await oneRun({ userId: `user-${user}`, threadId: crypto.randomUUID() });
    };
    await Promise.all(Array.from({ length: USERS }, visit));
    ms += performance.now() - start;
    await replacing;
  }

  await serveEachUser(EARLY_RUNS_PER_USER);
  const [where] = threads;
  assert(where);
  const earlyBytes = await heapOf(survivor, { where, watchers: 0 });
  await serveEachUser(RUNS_PER_USER - EARLY_RUNS_PER_USER);
  const lateBytes = await heapOf(survivor, { where, watchers: 0 });
  const beforeWatchersBytes = await heapOf(survivor, { where, watchers: 1000 });
  const afterWatchersBytes = await heapOf(survivor, { where, watchers: WATCHERS - 1000 });

  const heaps = { earlyBytes, lateBytes, beforeWatchersBytes, afterWatchersBytes };
  return {
    runs: threads.length,
    kills: killed.size,
    takenOver,
    ms,
    ...heaps,
    ...(await audit(fleet, runs, threads, killed)),
  };
}

/** Checks each thread's log, and the calls that the workers noted outside the database. */
async function audit(
  fleet: Fleet,
  runs: Runs,
  threads: Where[],
  killed: Set<number | undefined>,
): Promise<Pick<CrowdFigures, "lost" | "doubled" | "repeatedCalls">> {
  const allCalls = fleet.calls();
  const counts = { lost: 0, doubled: 0, repeatedCalls: 0 };
  for (const where of threads) {
    const config = await runs.configOf(where);
    const log: BaseMessage[] = (await runs.agent.getState(config)).values.messages ?? [];
    const calls = allCalls.filter(({ threadId }) => threadId === config.configurable.thread_id);
    const isRepeatFair = calls
      .slice(0, -1)
      .every(({ pid, idempotencyKey }) => killed.has(pid) && idempotencyKey === calls.at(-1)?.idempotencyKey);
    if (log.length > 4 || !isRepeatFair) counts.doubled++;
    else if (log.map(({ type }) => type).join() !== "human,ai,tool,ai" || calls.length === 0) counts.lost++;
    else counts.repeatedCalls += calls.length - 1;
  }
  return counts;
}
