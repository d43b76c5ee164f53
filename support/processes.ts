import { execFileSync, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

export const hasBubblewrap = (): boolean =>
  spawnSync("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "true"]).status === 0;

/** Where this Node is installed. Some builds need the libraries beside the program. */
export const NODE_PREFIX = resolve(process.execPath, "../..");

/** A long sleep that can be told from every other process by its text. */
export const uniqueSleep = () => `sleep 300.${randomInt(1e9, 2e9)}`;

/** Whether `text` is in the command line of a running process. Small Linux images have no `ps`. */
export function anyProcessHas(text: string): boolean {
  if (process.platform !== "linux") return execFileSync("ps", ["-Awwo", "args"], { encoding: "utf8" }).includes(text);
  return readdirSync("/proc").some((name) => /^\d+$/.test(name) && commandLineOf(name).includes(text));
}

function commandLineOf(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ");
  } catch {
    // The process ended after the listing.
    return "";
  }
}
