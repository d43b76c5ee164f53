import { randomUUID } from "node:crypto";
import { StringDecoder } from "node:string_decoder";
import { BackendError, type CallOptions, checkOptions, type Job, type JobEnding, optionKinds } from "@deep/core";
import { backOffMs, sleep, sliceWhole } from "@deep/core/kit";
import { CommandExitError, type Sandbox } from "e2b";
import { z } from "zod";
import type { Settings } from "./options.js";
import { JOB_SURVIVED, JOB_UNREACHABLE, tooManyJobs } from "./prompt.js";
import { GRACE_MS, KILLED } from "./run-command.js";
import { SandboxGone, type Session } from "./session.js";
import { killJobScript, lookScript, PART_BYTES, removeJobScript, startJobScript } from "./supervisor.js";

const MAX_JOBS = 64;
const MAX_UNREAD_LENGTH = 256 * 1024;
/** Four parts in base64, and room to spare. */
const MAX_LOOK_LENGTH = 8 * PART_BYTES;
/** Several fit into the lease, so one that fails does not cost the job. */
const HEARTBEAT_MS = 15_000;
const LOOK_DELAYS = { initialDelayMs: 100, maxDelayMs: 2000 };
const CUT_SHORT: JobEnding = { exitCode: null, timedOut: false };

interface JobSpec extends Pick<Settings, "rootDir" | "env" | "timeoutMs"> {
  command: string;
}

/** A command that runs on in a sandbox. Looking at it fetches its output, and keeps it and its sandbox alive. */
export class SandboxJob implements Job {
  readonly #id = randomUUID();
  readonly #session: Session;
  readonly #sandboxId: string;
  #heartbeat: NodeJS.Timeout | undefined;
  #ending: JobEnding | undefined;
  #decoder = new StringDecoder();
  #offset = 0;
  #unread = "";
  #truncated = false;

  constructor(session: Session, sandboxId: string) {
    this.#session = session;
    this.#sandboxId = sandboxId;
  }

  async start(commands: Sandbox["commands"], { command, rootDir, env, timeoutMs }: JobSpec): Promise<void> {
    const { jobs } = this.#session;
    if (jobs.size >= MAX_JOBS) throw new BackendError("denied", "/", { message: tooManyJobs(MAX_JOBS) });
    jobs.add(this);
    try {
      // The SDK gets no signal, since it would only hang up and leave the job running.
      const envs = { ...env, DEEP_COMMAND: command, DEEP_ROOT: rootDir };
      await commands.run(startJobScript(this.#id, timeoutMs), { envs, timeoutMs: GRACE_MS });
    } catch (error) {
      // If only the answer was lost, the job ends with its lease.
      jobs.delete(this);
      throw error instanceof CommandExitError ? new Error(`The job could not be started: ${error.stderr}`) : error;
    }
    if (!this.#ending) this.#beat();
  }

  async read({ signal }: CallOptions = {}): ReturnType<Job["read"]> {
    await this.#look(signal);
    const result = { output: this.#unread, truncated: this.#truncated };
    this.#unread = "";
    this.#truncated = false;
    return result;
  }

  async wait(options: CallOptions & { timeoutMs?: number } = {}): Promise<JobEnding | undefined> {
    checkOptions("wait", z.object({ timeoutMs: optionKinds.durationMs.optional() }), options);
    const { timeoutMs = Infinity, signal } = options;
    const deadline = performance.now() + timeoutMs;
    for (let looks = 0; ; looks++) {
      await this.#look(signal);
      const leftMs = deadline - performance.now();
      if (this.#ending || leftMs <= 0) return this.#ending;
      await sleep(Math.min(leftMs, backOffMs(looks, LOOK_DELAYS)), signal);
    }
  }

  async kill({ signal }: CallOptions = {}): Promise<void> {
    await this.#run(killJobScript(this.#id), signal);
    if (await this.wait({ timeoutMs: GRACE_MS, signal })) return;
    throw new BackendError("unavailable", "/", { message: JOB_SURVIVED });
  }

  /** For `close`, which passes the sandbox if its processes will outlast it. Should this fail, the lease ends the job. */
  async abandon(kept: Sandbox | undefined): Promise<void> {
    this.#end(CUT_SHORT);
    const script = `${killJobScript(this.#id)}; ${removeJobScript(this.#id)}`;
    await kept?.commands.run(script, { timeoutMs: GRACE_MS }).catch(() => {});
  }

  #beat(): void {
    const beat = async (): Promise<void> => {
      await this.#look(undefined).catch(() => {});
      if (!this.#ending) this.#beat();
    };
    this.#heartbeat = setTimeout(() => void beat(), HEARTBEAT_MS).unref();
  }

  #end(ending: JobEnding): void {
    this.#ending ??= ending;
    this.#unread += this.#decoder.end();
    clearTimeout(this.#heartbeat);
    this.#session.jobs.delete(this);
  }

  #look(signal: AbortSignal | undefined): Promise<void> {
    signal?.throwIfAborted();
    return this.#session.exclusively(this.#id, signal, async () => {
      const report = await this.#run(lookScript(this.#id, this.#offset), signal);
      const parts = [...report.matchAll(/^deep:output (\d+) (\S+)$/gm)];
      for (const [, start, data = ""] of parts.toSorted((a, b) => Number(a[1]) - Number(b[1]))) {
        this.#take(Number(start), Buffer.from(data, "base64"));
      }
      const ending = endingIn(report);
      if (!ending) return;
      await this.#run(removeJobScript(this.#id), undefined).catch(() => {});
      this.#end(ending);
    });
  }

  #take(start: number, bytes: Buffer): void {
    if (start > this.#offset) {
      // The sandbox has dropped what lay between.
      this.#unread = "";
      this.#truncated = true;
      this.#decoder = new StringDecoder();
    }
    this.#offset = start + bytes.length;
    const unread = this.#unread + this.#decoder.write(bytes);
    this.#unread = sliceWhole(unread, unread.length - MAX_UNREAD_LENGTH);
    this.#truncated ||= this.#unread.length < unread.length;
  }

  /** Gives what the script prints, or nothing if the job has ended. A job ends with its sandbox. */
  async #run(script: string, signal: AbortSignal | undefined): Promise<string> {
    if (this.#ending) return "";
    const need = { sandboxId: this.#sandboxId, signal };
    let length = 0;
    const bound = (text: string): void => {
      // Code in the sandbox can write to the job's files. A throw makes the SDK hang up.
      if ((length += text.length) > MAX_LOOK_LENGTH) throw new Error("The sandbox sent too much output.");
    };
    const options = { signal, timeoutMs: GRACE_MS, onStdout: bound, onStderr: bound };
    try {
      return (await this.#session.use(need, ({ commands }) => commands.run(script, options))).stdout;
    } catch (cause) {
      signal?.throwIfAborted();
      const verdict = await this.#session
        .use({ ...need, verify: true }, async () => {})
        .catch((error: unknown) => error);
      if (verdict instanceof SandboxGone) this.#end(CUT_SHORT);
      if (this.#ending) return "";
      throw new BackendError("unavailable", "/", { message: JOB_UNREACHABLE, cause });
    }
  }
}

function endingIn(report: string): JobEnding | undefined {
  if (/^deep:missing$/m.test(report)) return CUT_SHORT;
  const [, status, late, leftovers] = (/^deep:ended (\d+) (\d) (\d)$/m.exec(report) ?? []).map(Number);
  if (status === undefined) return undefined;
  if (status === KILLED) return { exitCode: null, timedOut: late === 1 };
  return { exitCode: status, timedOut: false, ...(leftovers === 1 && { killedLeftovers: true }) };
}
