import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { z } from "zod";

export const MAX_HISTORY_ENTRIES = 200;
const MAX_ENTRY_LENGTH = 20_000;

/** What was sent before, the newest first. A missing or damaged file is an empty history. */
export function readHistory(path: string): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    return [];
  }
}

/** Saves a line where only this user can read it. As in a shell, one that begins with a space is left out. */
export function addToHistory(path: string, text: string): void {
  if (text.startsWith(" ") || text.length > MAX_ENTRY_LENGTH) return;
  // It is read again because another terminal may have added to it.
  const entries = [...new Set([text, ...readHistory(path)])].slice(0, MAX_HISTORY_ENTRIES);
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(draft, JSON.stringify(entries), { mode: 0o600 });
  renameSync(draft, path);
}
