import { join } from "node:path";
import type { Bench } from "../measure.js";
import { goal, rounded, shown, table } from "../report.js";
import { type CrowdFigures, serveCrowd } from "./crowd.js";
import { firstEvents, takeover } from "./delays.js";
import { Fleet } from "./fleet.js";
import { openWorker } from "./setup.js";
import type { TurnFigures } from "./turns.js";

/** Measures `@deep/runs` on Postgres. This process only sends and watches, and each worker is a process of its own. */
export async function runsTable(bench: Bench, connectionString: string, directory: string): Promise<string> {
  console.error("runs: turns");
  const turns: TurnFigures = JSON.parse(await bench.script("runs/turns", connectionString));
  const fleet = new Fleet(connectionString, join(directory, "calls.jsonl"));
  const { runs, close } = await openWorker(connectionString, { limits: { maxRunning: 0 } });
  try {
    console.error("runs: 1,000 runs");
    const crowd = await serveCrowd(fleet, runs);
    console.error("runs: first events");
    const { startMs, tokenMs } = await firstEvents(runs);
    await fleet.killAll();
    console.error("runs: takeovers");
    const killedMs = await takeover(fleet, runs, "SIGKILL");
    const frozenMs = await takeover(fleet, runs, "SIGSTOP");
    return table(
      ["Work", "Result", "Target"],
      [
        crowdRow(crowd),
        delayRow("From `send` to the run's start, seen from another process", startMs, 100),
        delayRow("From `send` to the first token, seen there", tokenMs, 100),
        delayRow("From SIGKILL to the run's end on another worker", killedMs, 15_000),
        delayRow("The same when the worker freezes", frozenMs, 15_000),
        turnRow("A turn with a watcher, beside the agent's own v3 stream", turns.stream, turns.runs.ms),
        turnRow("The same beside `invoke`, which streams nothing", turns.invoke, turns.runs.ms),
        heapRow("A worker's heap from run 400 to run 1,000", crowd.earlyBytes, crowd.lateBytes),
        heapRow("Its heap from watcher 1,000 to watcher 10,000", crowd.beforeWatchersBytes, crowd.afterWatchersBytes),
      ],
    );
  } finally {
    await fleet.killAll();
    await close();
  }
}

function crowdRow({ runs, kills, takenOver, lost, doubled, repeatedCalls, ms }: CrowdFigures): string[] {
  const outcome = `${lost} lost, ${doubled} doubled; ${takenOver} taken over, calls in flight repeated: ${repeatedCalls}`;
  return [
    `${rounded(runs)} runs for 100 users on four workers, with ${kills} kills`,
    `${outcome}; ${rounded((1000 * runs) / ms)} runs a second`,
    goal(lost + doubled === 0 && takenOver > 0, "None lost or doubled"),
  ];
}

function delayRow(label: string, ms: number, targetMs: number): string[] {
  return [label, shown(ms, "ms"), goal(ms <= targetMs, `≤ ${shown(targetMs, "ms")}`)];
}

function turnRow(label: string, { ms, ratio }: TurnFigures["invoke"], layerMs: number): string[] {
  const result = `${shown(ms, "ms")} to ${shown(layerMs, "ms")}: ${rounded(ratio)} times`;
  return [label, result, goal(ratio <= 1.25, "≤ 1.25 times")];
}

function heapRow(label: string, from: number, to: number): string[] {
  const result = `${shown(from, "MB")} to ${shown(to, "MB")}: ${rounded(to / from)} times`;
  return [label, result, goal(to < 1.05 * from, "< 1.05 times")];
}
