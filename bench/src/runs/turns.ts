// Times the same work with and without the layer, in a process of its own, and prints the figures as JSON.
import assert from "node:assert/strict";
import { checkWork, median, timed } from "../work.js";
import { eventsOfRun, openWorker } from "./setup.js";

export type Way = keyof typeof WAYS;
/** For each way: the time of a turn, and the median of the rounds' ratios of the layer's time to this way's. */
export type TurnFigures = Record<Way, { ms: number; ratio: number }>;

const TURNS = 100;
const ROUNDS = 9;

const { agent, runs, close } = await openWorker(process.argv[2] ?? "");
const input = { messages: String(TURNS) };
const userId = "turns";

const WAYS = {
  async invoke(threadId: string) {
    await agent.invoke(input, await runs.configOf({ userId, threadId }));
  },
  async stream(threadId: string) {
    const config = await runs.configOf({ userId, threadId });
    for await (const _ of await agent.streamEvents(input, { ...config, version: "v3" }));
  },
  async runs(threadId: string) {
    for await (const _ of eventsOfRun(runs, { userId, threadId }, TURNS));
  },
};
const ORDER = ["invoke", "stream", "runs"] as const;

const rounds: Record<Way, number>[] = [];
for (let round = 0; round <= ROUNDS; round++) {
  const times = { invoke: NaN, stream: NaN, runs: NaN };
  for (const way of round % 2 ? ORDER.toReversed() : ORDER) {
    const threadId = crypto.randomUUID();
    [times[way]] = await timed(() => WAYS[way](threadId));
    const { values } = await agent.getState(await runs.configOf({ userId, threadId }));
    assert.equal(values.stopReason, "done");
    checkWork(values, TURNS);
  }
  // The first round warms up.
  if (round > 0) rounds.push(times);
}
await close();

const figuresOf = (way: Way): TurnFigures[Way] => ({
  ms: median(rounds.map((times) => times[way] / TURNS)),
  ratio: median(rounds.map((times) => times.runs / times[way])),
});
console.log(JSON.stringify(Object.fromEntries(ORDER.map((way) => [way, figuresOf(way)]))));
