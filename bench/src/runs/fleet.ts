import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import type { Call, Request } from "./worker-process.js";

/** The worker processes of one scenario. */
export class Fleet {
  readonly #connectionString: string;
  readonly #callsPath: string;
  readonly #workers = new Set<ChildProcess>();

  constructor(connectionString: string, callsPath: string) {
    this.#connectionString = connectionString;
    this.#callsPath = callsPath;
  }

  /** `callMs` is how long its tool takes. */
  async start(callMs = 0): Promise<ChildProcess> {
    const args = [this.#connectionString, this.#callsPath, String(callMs)];
    const execArgv = ["--expose-gc", "--import", "tsx"];
    const worker = fork(new URL("worker-process.ts", import.meta.url), args, { execArgv });
    this.#workers.add(worker);
    await replyOf(worker);
    return worker;
  }

  async kill(worker: ChildProcess): Promise<void> {
    this.#workers.delete(worker);
    if (worker.kill("SIGKILL")) await once(worker, "exit");
  }

  async killAll(): Promise<void> {
    await Promise.all([...this.#workers].map((worker) => this.kill(worker)));
  }

  /** Every call of the tool, by any worker, in order. */
  calls(): Call[] {
    const lines = existsSync(this.#callsPath) ? readFileSync(this.#callsPath, "utf8").split("\n").slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line));
  }
}

export async function heapOf(worker: ChildProcess, request: Request): Promise<number> {
  worker.send(request);
  return Number(await replyOf(worker));
}

function replyOf(worker: ChildProcess): Promise<unknown> {
  return new Promise((resolve, reject) => {
    worker.once("exit", reject).once("message", (message) => {
      worker.off("exit", reject);
      resolve(message);
    });
  });
}
