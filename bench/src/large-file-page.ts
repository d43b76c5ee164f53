// The extra memory that `read_file` takes for five lines of a 200 MB file on disk, at its start and at its end.
// Each is measured in a fresh process, as its peak resident size less its size after a run on a tiny file.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { runMiddleware } from "@deep/testing";

const TARGET_MB = 30;
const LINES = 2_000_000;
const LINES_PER_WRITE = 10_000;

/** 100 bytes with its line end. */
const lineOf = (index: number): string => `line ${index + 1} `.padEnd(99, ".");

async function readFive(rootDir: string, file_path: string, offset: number): Promise<void> {
  const { toolResults } = await runMiddleware(createFilesystemMiddleware(), {
    backend: new FilesystemBackend({ rootDir }),
    script: [{ call: "read_file", args: { file_path, offset, limit: 5 } }],
  });
  const page = toolResults[0]?.text;
  if (!page?.includes(`${offset + 5}\t${lineOf(offset + 4)}`)) throw new Error(`The page is wrong: ${page}`);
}

async function measure(rootDir: string, offset: number): Promise<void> {
  await readFive(rootDir, "/tiny.log", 0);
  // From the present size, not the peak so far, so that an earlier peak cannot hide the rise.
  const before = process.memoryUsage.rss();
  const started = performance.now();
  await readFive(rootDir, "/large.log", offset);
  const extraMb = (process.resourceUsage().maxRSS * 1024 - before) / 1e6;
  console.log(
    `Lines ${offset + 1} to ${offset + 5}: ${extraMb.toFixed(1)} MB, ${Math.round(performance.now() - started)} ms`,
  );
  if (extraMb >= TARGET_MB) process.exitCode = 1;
}

function main(): void {
  const rootDir = mkdtempSync(join(tmpdir(), "deep-bench-"));
  const linesFrom = (first: number, length: number): string =>
    Array.from({ length }, (_, index) => `${lineOf(first + index)}\n`).join("");
  try {
    writeFileSync(join(rootDir, "tiny.log"), linesFrom(0, 5));
    for (let first = 0; first < LINES; first += LINES_PER_WRITE) {
      appendFileSync(join(rootDir, "large.log"), linesFrom(first, LINES_PER_WRITE));
    }
    console.log(`Extra memory for five lines of a 200 MB file (target: under ${TARGET_MB} MB)`);
    for (const offset of [0, LINES - 5]) {
      const args = [...process.execArgv, fileURLToPath(import.meta.url), rootDir, String(offset)];
      execFileSync(process.execPath, args, { stdio: "inherit" });
    }
  } finally {
    rmSync(rootDir, { recursive: true });
  }
}

const [givenRoot, givenOffset] = process.argv.slice(2);
if (givenRoot) await measure(givenRoot, Number(givenOffset));
else main();
