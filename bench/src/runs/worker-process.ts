// One worker of the benchmark. It notes each call of its tool in a file, and answers the parent's requests.
import { appendFileSync } from "node:fs";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { getHeapCodeStatistics } from "node:v8";
import { defineTool } from "@deep/core";
import type { Where } from "@deep/runs";
import { z } from "zod";
import { filler } from "../work.js";
import { openWorker } from "./setup.js";

export interface Call {
  pid: number;
  threadId: string;
  idempotencyKey: string;
}

/** Each is answered with the size of the heap, once the watchers have come and gone. */
export interface Request {
  watchers: number;
  where: Where;
}

const [connectionString = "", callsPath = "", callMs = "0"] = process.argv.slice(2);

const tool = defineTool({
  name: "work",
  description: "Does one piece of the work.",
  schema: z.object({ n: z.number() }),
  async run({ n }, { threadId = "", idempotencyKey }) {
    appendFileSync(callsPath, `${JSON.stringify({ pid: process.pid, threadId, idempotencyKey } satisfies Call)}\n`);
    if (callMs !== "0") await sleep(Number(callMs));
    return filler(n, 1024);
  },
});
const { runs } = await openWorker(connectionString, { tool });

/** A watcher returns, or is aborted while it waits, or is aborted and never read again. */
async function watchAndLeave(where: Where, way: number): Promise<void> {
  const leaving = new AbortController();
  const events = runs.watch(way === 1 ? { ...where, threadId: crypto.randomUUID() } : where, {
    signal: leaving.signal,
  });
  const first = events.next();
  await (way === 1 ? nextTurn() : first);
  if (way === 0) await events.return?.();
  else leaving.abort();
  await first;
}

async function answer({ watchers, where }: Request): Promise<void> {
  for (let done = 0; done < watchers; done += 100) {
    await Promise.all(Array.from({ length: 100 }, (_, n) => watchAndLeave(where, n % 3)));
  }
  for (let round = 0; round < 3; round++) {
    await sleep(50);
    gc?.();
  }
  // V8 goes on compiling for a worker's first few thousand runs, and keeps that code in the heap.
  const code = getHeapCodeStatistics();
  process.send?.(process.memoryUsage().heapUsed - code.code_and_metadata_size - code.bytecode_and_metadata_size);
}

process.on("message", (request: Request) => void answer(request));
process.on("disconnect", () => process.exit());
process.send?.("ready");
