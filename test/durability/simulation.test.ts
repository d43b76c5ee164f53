import { runSeeds } from "#support/simulation/run-seeds.js";
import { expect, test } from "vitest";

test.concurrent.each([
  { database: "sqlite", from: 1, seeds: 200 },
  { database: "postgres", from: 201, seeds: 100 },
] as const)("the promises hold for $seeds seeds of faults on $database", { timeout: 900_000 }, async (seeds) => {
  const report = await runSeeds(seeds);

  expect(report).toContain(`${seeds.seeds} seeds from ${seeds.from}, of which 0 failed`);
  for (const fault of [
    "crash",
    "abort",
    "failed model call",
    "failed save",
    "hanging save",
    "lost lock",
    "prune",
    "delete",
  ]) {
    expect(report).toContain(fault);
  }
});
