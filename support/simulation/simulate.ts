import { deepStrictEqual } from "node:assert";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { type Ending, isFree, outlineOf, violationsIn } from "./checks.js";
import type { Saver, Store } from "./faulty-storage.js";
import { type Fault, type Scenario, scenarios } from "./scenario.js";
import { DISK_FILE, FIRST_TEXT } from "./simulated-agent.js";
import { filesOf, undoAll } from "./undo.js";
import { User } from "./user.js";
import { World } from "./world.js";

const MAX_SHRINK_MS = 20_000;

export interface Site {
  saver: Saver;
  store: Store;
  /** Where the scenarios' files on disk go. */
  folder: string;
}

/** How often each kind of fault struck. */
export type Tally = Partial<Record<Fault["kind"], number>>;

/** Plays the scenario of one seed. If a promise breaks, throws with the seed and the smallest scenario that was found. */
export async function simulateSeed(seed: number, site: Site, tally: Tally = {}): Promise<void> {
  let shrinkUntil: number | undefined;
  const property = fc.asyncProperty(scenarios, async (scenario) => {
    fc.pre(shrinkUntil === undefined || Date.now() < shrinkUntil);
    try {
      for (const kind of await simulate(scenario, site)) tally[kind] = (tally[kind] ?? 0) + 1;
    } catch (error) {
      shrinkUntil ??= Date.now() + MAX_SHRINK_MS;
      throw error;
    }
  });
  const { failed, counterexample, errorInstance } = await fc.check(property, { seed, numRuns: 1, unbiased: true });
  if (!failed) return;
  const lines = [
    `Seed ${seed} fails: ${String(errorInstance)}`,
    `The smallest scenario found: ${JSON.stringify(counterexample?.[0])}`,
    `To play it again: npm run simulate -- --from ${seed} --seeds 1`,
  ];
  throw new Error(lines.join("\n"), { cause: errorInstance });
}

/** Throws if a promise breaks. Gives the faults that struck. */
async function simulate(scenario: Scenario, site: Site): Promise<Fault["kind"][]> {
  const ending = await play(scenario, site);
  const violations = violationsIn(ending);
  if (violations.length > 0) throw new Error([...new Set(violations)].join("\n"));

  const { struck, hasUnknownEdit } = ending.world;
  // Under a budget that binds, the order of parallel calls decides which of them run.
  if (isFree(ending) && !hasUnknownEdit && struck.length > 0 && struck.every((kind) => kind === "crash")) {
    deepStrictEqual(outlineOf(ending), outlineOf(await play({ ...scenario, faults: [], undo: undefined }, site)));
  }
  return struck;
}

async function play(scenario: Scenario, { saver, store, folder: root }: Site): Promise<Ending> {
  const threadId = crypto.randomUUID();
  const folder = join(root, threadId);
  await mkdir(folder);
  await writeFile(join(folder, DISK_FILE), FIRST_TEXT);

  const world = new World(scenario, threadId);
  const setting = { scenario, world, saver, store, folder, threadId };
  const user = new User(setting);
  try {
    const { values, createdAt } = await user.play();
    const sum = (counts: Iterable<number>): number => [...counts].reduce((a, b) => a + b, 0);
    const ending: Ending = {
      scenario,
      world,
      messages: values.messages ?? [],
      lines: Object.values(await filesOf(user, setting)).flatMap((text) => text.split("\n")),
      isDeleted: user.isDeleted,
      isSaved: createdAt !== undefined,
      tokens: sum(world.usageByRun.values()),
      budgetTokens: sum(Object.values<{ tokens: number }>(values._budgetSpent ?? {}).map(({ tokens }) => tokens)),
      waiting: (await user.inbox.list(threadId)).map(({ content }) => content),
    };
    if (scenario.undo && !user.isDeleted) world.violations.push(...(await undoAll(user, setting, scenario.undo)));
    return ending;
  } finally {
    await user.leave();
    await rm(folder, { recursive: true, force: true });
  }
}
