import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";

/** A long sleep that can be told from every other process by its text. */
export const uniqueSleep = () => `sleep 300.${randomInt(1e9, 2e9)}`;

export const anyProcessHas = (text) => execFileSync("ps", ["-Awwo", "args"], { encoding: "utf8" }).includes(text);
