import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { bundle } from "../bundle.js";
import type { KINDS } from "../durability/databases.js";

export interface Seeds {
  database: (typeof KINDS)[number];
  from: number;
  seeds: number;
}

/** Plays seeds in a process of their own, and gives its report. Rejects with the failing seeds, if there are any. */
export async function runSeeds(seeds: Seeds): Promise<string> {
  const program = await bundle(new URL("main.ts", import.meta.url));
  const flags = Object.entries(seeds).map(([name, value]) => `--${name}=${value}`);
  const { stdout } = await promisify(execFile)(process.execPath, ["--max-semi-space-size=64", program, ...flags]);
  return stdout;
}
