import { setTimeout as sleep } from "node:timers/promises";
import { fieldsOf } from "@deep/core/kit";
import type { Runs } from "@deep/runs";
import { median } from "../work.js";
import type { Fleet } from "./fleet.js";
import { eventsOfRun } from "./setup.js";

const SAMPLES = 50;
const WARM_UPS = 10;
const HOUR_MS = 3_600_000;

/** From the call of `send` until this process, which runs nothing, sees the run start and sees its first token. */
export async function firstEvents(runs: Runs): Promise<{ startMs: number; tokenMs: number }> {
  const samples: { startMs: number; tokenMs: number }[] = [];
  for (let n = 0; n < WARM_UPS + SAMPLES; n++) {
    const sentAt = performance.now();
    let [startMs, tokenMs] = [NaN, NaN];
    for await (const event of eventsOfRun(runs, { userId: "first", threadId: String(n) }, 0)) {
      const ms = performance.now() - sentAt;
      if (event.type === "status" && event.status === "running") startMs ||= ms;
      if (event.type === "event" && event.method === "messages" && fieldsOf(event.params.data).delta) tokenMs ||= ms;
    }
    if (n >= WARM_UPS) samples.push({ startMs, tokenMs });
  }
  return { startMs: median(samples.map((each) => each.startMs)), tokenMs: median(samples.map((each) => each.tokenMs)) };
}

/** From the signal that hits a worker in the middle of a call, until another worker has finished the run. */
export async function takeover(fleet: Fleet, runs: Runs, signal: "SIGKILL" | "SIGSTOP"): Promise<number> {
  const victim = await fleet.start(HOUR_MS);
  const ended = (async () => {
    for await (const _ of eventsOfRun(runs, { userId: "takeover", threadId: signal }, 1));
  })();
  while (!fleet.calls().some(({ pid }) => pid === victim.pid)) await sleep(20);
  await fleet.start();

  const start = performance.now();
  victim.kill(signal);
  await ended;
  const ms = performance.now() - start;
  await fleet.killAll();
  return ms;
}
