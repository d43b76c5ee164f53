import { BackendError, type Entry } from "@deep/core";
import * as prompt from "../prompt.js";
import type { Workspace } from "../workspace.js";

export const MAX_ENTRIES = 200_000;

/** What a search has to tell the model besides its results: where it stopped, and what it left out. */
export type Notes = Set<string>;

/** A listing in the same order on every backend. */
export async function listSorted(
  { backend, callOptions }: Workspace,
  path: string,
  notes: Notes,
  options: { recursive?: boolean; namesOnly?: boolean } = {},
): Promise<Entry[]> {
  const entries: Entry[] = [];
  const listing = backend.list(path, { ...callOptions, recursive: false, ...options });
  for await (const next of listing.batches ?? listing) {
    for (const entry of Array.isArray(next) ? next : [next]) entries.push(entry);
    if (entries.length > MAX_ENTRIES) {
      notes.add(prompt.stoppedAtEntries(MAX_ENTRIES));
      entries.length = MAX_ENTRIES;
      break;
    }
  }
  return entries.sort(byPath);
}

export function byPath(a: Entry, b: Entry): number {
  return a.path < b.path ? -1 : 1;
}

/** For `catch`: a search goes on past what has vanished or is locked, but not past a backend that is down. */
export function skipUnreadable(error: unknown, notes?: Notes): undefined {
  if (!(error instanceof BackendError) || error.code === "unavailable") throw error;
  if (error.code !== "not_found") notes?.add(prompt.UNREADABLE);
  return undefined;
}
