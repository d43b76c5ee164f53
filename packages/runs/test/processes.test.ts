import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { KINDS, type TestDatabase } from "#support/durability/databases.js";
import { readEffects, startWorker as startProcess, until as untilTrue } from "#support/durability/workers.js";
import {
  ada,
  databaseFor,
  eventsUntil,
  type Kind,
  logOf,
  ONLY_SENDS,
  startWorker,
  statusesIn,
  until,
} from "./helpers.js";

const WORK = ["model work 0", "step 1", "model work 1", "step 2", "model work 2", "step 3", "model work 3"];

async function spawn(database: TestDatabase) {
  const worker = await startProcess("runs-worker.ts", database);
  onTestFinished(() => worker.kill());
  await worker.call("ready", null);
  return worker;
}

/** One process is in the run's second step, and another stands by. */
async function inMidRun(kind: Kind, message = "work") {
  const database = await databaseFor(kind);
  const { runs } = await startWorker(database, ONLY_SENDS);
  const first = await spawn(database);
  const calls = () => readEffects(database).map(({ what }) => what);
  await runs.send(ada, message);
  await untilTrue(() => calls().includes("step 2"));
  const second = await spawn(database);
  return { database, runs, first, second, calls, go: () => writeFileSync(join(database.folder, "go"), "") };
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe.each(KINDS)("on %s", (kind) => {
  test("a killed worker's run goes on elsewhere, as its user, and repeats only the call in flight", async () => {
    const { database, runs, first, second, calls, go } = await inMidRun(kind);
    const watched = eventsUntil(runs.watch(ada), "done");

    await first.kill();
    go();
    const events = await watched;

    expect(calls()).toEqual(WORK.toSpliced(3, 0, "step 2"));
    const [before, after] = readEffects(database).filter(({ what }) => what === "step 2");
    expect(after).toMatchObject({
      thread: `ada {"token":"ada-${second.pid}"}`,
      idempotencyKey: before!.idempotencyKey,
    });
    expect(statusesIn(events)).toEqual(["queued", "running", "queued", "running", "done"]);
    expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
    const steps = [`step 1 by ${first.pid}`, `step 2 by ${second.pid}`, `step 3 by ${second.pid}`];
    expect(await logOf(runs, ada)).toEqual(["work", ...steps, "Done."]);
  });

  test("a deploy repeats no call, also inside a subagent, and the old process ends by itself", async () => {
    const { database, runs, first, second, calls, go } = await inMidRun(kind, "delegate");

    process.kill(first.pid, "SIGTERM");
    await untilTrue(() => calls().includes("closing"));
    go();
    await until(runs, ada, "done");
    await untilTrue(() => !isAlive(first.pid));

    expect(calls()).toEqual(["model delegate 0", ...WORK.toSpliced(4, 0, "closing"), "model delegate 1"]);
    expect(readEffects(database).find(({ what }) => what === "model work 2")?.pid).toBe(second.pid);
  });

  test("a stopped run stays stopped when its worker dies before it has let go", async () => {
    const { runs, first, calls, go } = await inMidRun(kind);

    const stopping = runs.stop(ada);
    await until(runs, ada, "stopped");
    await first.kill();
    await stopping;
    go();
    const other = { ...ada, threadId: "other" };
    await runs.send(other, "work");
    await until(runs, other, "done");

    expect(await runs.get(ada)).toMatchObject({ status: "stopped" });
    expect(calls()).toEqual([...WORK.slice(0, 4), ...WORK]);
  });

  test("a run that kills each worker that takes it ends as failed", async () => {
    const database = await databaseFor(kind);
    const { runs } = await startWorker(database, { limits: { maxRunning: 0, maxAttempts: 2 } });
    const workers = await Promise.all([spawn(database), spawn(database), spawn(database)]);

    await runs.send(ada, "crash");

    expect(await until(runs, ada, "failed")).toMatchObject({ error: { code: "run_failed" } });
    expect(workers.filter(({ pid }) => isAlive(pid))).toHaveLength(1);
  });
});

// Each waits ten seconds for the silence, so they wait together.
test("a frozen worker's run goes on elsewhere, and the worker saves none of it when it wakes", async () => {
  async function freeze(kind: Kind) {
    const { database, runs, first, second, calls, go } = await inMidRun(kind);

    const thawed = first.call("freeze", null);
    await untilTrue(() => calls().includes("freezing"));
    go();
    const { lastSeq } = await until(runs, ada, "done");
    await second.kill();
    process.kill(first.pid, "SIGCONT");
    await thawed;
    const other = { ...ada, threadId: "other" };
    await runs.send(other, "work");
    await until(runs, other, "done");

    expect(calls()).toEqual([...WORK.toSpliced(4, 0, "freezing", "step 2"), ...WORK]);
    expect(readEffects(database).at(-1)?.pid).toBe(first.pid);
    expect(await logOf(runs, ada)).toContain(`step 2 by ${second.pid}`);
    expect(await runs.get(ada)).toMatchObject({ status: "done", lastSeq });
  }
  await Promise.all(KINDS.map(freeze));
});
