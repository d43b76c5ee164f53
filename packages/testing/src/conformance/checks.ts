import assert from "node:assert/strict";
import { type Backend, BackendError, type BackendErrorCode } from "@deep/core";

/** A backend that can do all that the file cases need. */
export type WritableBackend = Backend & Required<Pick<Backend, "write" | "remove">>;

export type Cases<Subject> = Record<string, (backend: Subject) => Promise<void>>;

export const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

export async function textAt(backend: Backend, path: string): Promise<string> {
  return new TextDecoder().decode((await backend.read(path)).bytes);
}

export async function writeAll(backend: WritableBackend, files: Record<string, string>): Promise<void> {
  for (const [path, text] of Object.entries(files)) await backend.write(path, bytesOf(text));
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** The sorted paths of a listing, with a slash after each directory. */
export async function listed(backend: Backend, path: string, recursive = false): Promise<string[]> {
  const entries = await collect(backend.list(path, { recursive }));
  return entries.map((entry) => (entry.type === "directory" ? `${entry.path}/` : entry.path)).sort();
}

export async function assertFails(call: () => Promise<unknown>, ...codes: BackendErrorCode[]): Promise<void> {
  await assert.rejects(call, (error) => {
    assert.ok(error instanceof BackendError, `Expected a BackendError, got ${String(error)}`);
    assert.ok(codes.includes(error.code), `Expected ${codes.join(" or ")}, got ${error.code}: ${error.message}`);
    return true;
  });
}
