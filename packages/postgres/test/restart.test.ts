import { writeFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { wholeThread } from "#support/durability/kill-and-resume.js";
import { readEffects, startWorker, until } from "#support/durability/workers.js";
import { startPostgres } from "#support/postgres.js";

test("when Postgres restarts mid-run, runs fail clearly, and the same process resumes them", async () => {
  const server = await startPostgres();
  const folder = await mkdtemp(join(tmpdir(), "deep-restart-"));
  onTestFinished(() => server.stop());
  onTestFinished(() => rm(folder, { recursive: true }));
  const worker = await startWorker("counting-worker.ts", { address: server.connectionString, folder });
  onTestFinished(() => worker.kill());
  // The first waits in a tool. The others are saving steps, and cannot end before the restart.
  const untilFile = join(folder, "go");
  const jobs = [0, 59, 59, 59].map((turn, id) => ({ thread: `t${id}`, turns: 60, hold: { turn, untilFile } }));
  const failures = Promise.all(jobs.map((job) => worker.call("count", job).catch((error) => error)));
  await until(() => readEffects({ folder }).length > 20);

  await server.restart();

  for (const { code, message } of await failures) {
    expect(["lock_lost", "database_unavailable"]).toContain(code);
    expect(message).toMatch(/lost its lock|Postgres is unavailable/);
  }
  writeFileSync(untilFile, "");
  expect(await Promise.all(jobs.map((job) => worker.call("count", job)))).toEqual(jobs.map(() => wholeThread(60)));
  for (const { thread } of jobs) {
    expect([121, 122]).toContain(readEffects({ folder }).filter((effect) => effect.thread === thread).length);
  }
}, 240_000);
