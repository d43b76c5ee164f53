import assert from "node:assert/strict";
import type { Backend, Job } from "@deep/core";
import { type Cases, writeAll } from "./checks.js";
import type { ShellBackend } from "./command-cases.js";

export type JobBackend = ShellBackend & Required<Pick<Backend, "spawn">>;

const MAX_LOOKS = 600;
const KILLED = { exitCode: null, timedOut: false };

export const jobCases: Cases<JobBackend> = {
  async "a job runs beside other calls, and each read gives only what is new"(backend) {
    const job = await backend.spawn("echo one; until [ -e go ]; do sleep 0.05; done; cat go >&2; exit 3");
    assert.equal(await readUntil(job, "one\n"), "one\n");
    assert.equal(await job.wait({ timeoutMs: 0 }), undefined);

    await writeAll(backend, { "/go": "two" });

    assert.deepEqual(await job.wait(), { exitCode: 3, timedOut: false });
    assert.deepEqual(await job.read(), { output: "two", truncated: false });
    assert.deepEqual(await job.read(), { output: "", truncated: false });
  },

  async "a character that a read cuts in two arrives whole"(backend) {
    const job = await backend.spawn("printf 'a\\303'; until [ -e go ]; do sleep 0.05; done; printf '\\251'");
    const first = await readUntil(job, "a");
    await writeAll(backend, { "/go": "" });
    await job.wait();
    assert.equal(first + (await job.read()).output, "aé");
  },

  async "a job that is killed keeps its output, and one that has ended keeps its exit code"(backend) {
    const [running, finished] = [await backend.spawn("echo up; touch up; sleep 300"), await backend.spawn("cat")];
    await backend.execute("until [ -e up ]; do sleep 0.05; done");
    await finished.wait();

    await Promise.all([running.kill(), finished.kill()]);

    assert.deepEqual(await running.wait({ timeoutMs: 0 }), KILLED);
    assert.equal((await running.read()).output, "up\n");
    assert.equal((await finished.wait())?.exitCode, 0);
  },

  async "a job ends at its timeout"(backend) {
    const job = await backend.spawn("sleep 300", { timeoutMs: 300 });
    assert.deepEqual(await job.wait(), { exitCode: null, timedOut: true });
  },

  async "an abort ends a wait, and not the job"(backend) {
    const controller = new AbortController();
    const job = await backend.spawn("sleep 300", { signal: controller.signal });
    const waiting = job.wait({ signal: controller.signal });
    controller.abort();
    await assert.rejects(waiting);
    assert.equal(await job.wait({ timeoutMs: 100 }), undefined);
    await assert.rejects(backend.spawn("true", { signal: controller.signal }));
    await job.kill();
  },

  async "a job's unread output is bounded, and keeps its end"(backend) {
    const job = await backend.spawn("yes filler | head -n 2000000; echo last");
    await job.wait();
    const { output, truncated } = await job.read();
    assert.ok(truncated && output.length < 10_000_000 && output.endsWith("filler\nlast\n"));
  },

  async "`close` ends a job"(backend) {
    if (!backend.close) return;
    const job = await backend.spawn("sleep 300");
    await backend.close();
    assert.deepEqual(await job.wait({ timeoutMs: 0 }), KILLED);
  },
};

async function readUntil(job: Job, end: string): Promise<string> {
  let output = "";
  for (let look = 0; look < MAX_LOOKS && !output.endsWith(end); look++) {
    await job.wait({ timeoutMs: 50 });
    output += (await job.read()).output;
  }
  return output;
}
