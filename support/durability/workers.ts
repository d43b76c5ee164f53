import { fork } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { PostgresStorage } from "@deep/postgres";
import { bundle } from "../bundle.js";
import { openStorage, type TestDatabase } from "./databases.js";

/** A process that serves calls on a shared database. */
export interface Worker {
  pid: number;
  /** Rejects with the `code` of the worker's error, or with `worker_died`. */
  call<Result = unknown>(method: string, argument: unknown): Promise<Result>;
  /** SIGKILL. Resolves when the process is gone. */
  kill(): Promise<void>;
}

/** Something that a worker did outside the database, as a payment would be. */
export interface Effect {
  pid: number;
  thread: string;
  what: string;
  idempotencyKey?: string;
}

type Methods = Record<string, (argument: never) => unknown>;
type Reply = { id: number; result?: unknown; error?: { code: unknown; message: string } };

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const WAIT_TIMEOUT_MS = 120_000;

/** Runs a file of this folder that calls `serve`. */
export async function startWorker(file: string, { address, folder }: Omit<TestDatabase, "stop">): Promise<Worker> {
  const program = await bundle(new URL(file, import.meta.url));
  const child = fork(program, [address, folder], { cwd: ROOT, execArgv: [] });
  const exited = once(child, "exit");
  const died = exited.then((): Reply => ({ id: 0, error: { code: "worker_died", message: "The worker died." } }));
  const waiting = new Map<number, (reply: Reply) => void>();
  child.on("message", (reply: Reply) => waiting.get(reply.id)?.(reply));

  async function replyTo<Result>(id: number): Promise<Result> {
    const { result, error } = await Promise.race([new Promise<Reply>((resolve) => waiting.set(id, resolve)), died]);
    if (error) throw Object.assign(new Error(error.message), { code: error.code });
    // The caller knows the method.
    return result as Result;
  }

  return {
    pid: await replyTo(0),
    call(method, argument) {
      const id = waiting.size;
      child.send({ id, method, argument }, () => {});
      return replyTo(id);
    },
    async kill() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}

/** The worker's side. It has no handler for stray errors, so one would end the process and fail the test. */
export async function serve(
  build: (storage: PostgresStorage, record: (effect: Omit<Effect, "pid">) => void) => Methods,
): Promise<void> {
  const [address = "", folder = ""] = process.argv.slice(2);
  process.on("disconnect", () => process.exit());
  const methods = build(await openStorage(address), (effect) =>
    appendFileSync(join(folder, "effects"), `${JSON.stringify({ pid: process.pid, ...effect })}\n`),
  );
  process.on("message", ({ id, method, argument }: { id: number; method: string; argument: never }) => {
    Promise.resolve(methods[method]?.(argument)).then(
      (result) => process.send?.({ id, result }),
      ({ code, message }) => process.send?.({ id, error: { code, message } }),
    );
  });
  process.send?.({ id: 0, result: process.pid });
}

/** What all workers have recorded, in order. */
export function readEffects({ folder }: Pick<TestDatabase, "folder">): Effect[] {
  const path = join(folder, "effects");
  const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line));
}

export async function until(condition: () => boolean): Promise<void> {
  const deadline = Date.now() + WAIT_TIMEOUT_MS;
  while (!condition()) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${condition.toString()}`);
    await sleep(20);
  }
}
