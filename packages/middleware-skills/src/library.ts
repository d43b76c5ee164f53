import {
  BackendError,
  decodeText,
  DeepError,
  detectTextFormat,
  errorMessage,
  isControlFlow,
  type Runtime,
} from "@deep/core";
import type { SkillFile, Snapshot } from "./state.js";

/** Where skills come from: a backend's folders, or a loader. */
export interface Library {
  /** Every skill file. Where a part fails, its files in `previous` stand in. */
  scan(runtime: Runtime, previous: readonly SkillFile[]): Promise<Scan>;
  /** The text at `path`, which is `skillPath` or lies in its folder. */
  read(runtime: Runtime, target: { skillPath: string; path: string }): Promise<string>;
}

export interface Scan extends Pick<Snapshot, "files" | "warnings"> {
  /** Unlike other warnings, these are given at every run. */
  failures: string[];
}

export const MAX_SKILLS = 10_000;
export const MAX_FILE_BYTES = 10 * 1024 * 1024;

export const LINK_FIX =
  "Put a copy in place of the link, or mount its target with a CompositeBackend and name the mount in `sources`.";

/** The warning for a part that failed. Throws `error` on if it is no mere failure. */
export function failureOf(part: string, error: unknown, { signal }: Runtime): string {
  if (isControlFlow(error, signal) || (error instanceof DeepError && error.code === "invalid_options")) throw error;
  const fix = error instanceof BackendError && error.code === "denied" ? ` If a link is the cause: ${LINK_FIX}` : "";
  return `${part} failed, so the thread keeps the skills that it had from there: ${errorMessage(error)}${fix}`;
}

/** `undefined` for binary content. With `partial`, the bytes are only the start of a file. */
export function toText(content: string | Uint8Array, partial = false): string | undefined {
  if (typeof content === "string") return content;
  const format = detectTextFormat(content, { partial });
  return format && decodeText(content, format);
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/")) || "/";
}

export function byText(a: string, b: string): number {
  // Not by locale: the order must be the same on every machine.
  return Number(a > b) - Number(a < b);
}
