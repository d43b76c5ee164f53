import assert from "node:assert/strict";
import { isWithin, parentPaths } from "@deep/core";
import fc from "fast-check";
import { assertFails, collect, type WritableBackend } from "./checks.js";

const SEED = 20_260_101;
const RUNS = 12;

const path = fc
  .array(fc.constantFrom("a", "ab", "é [x]?"), { minLength: 1, maxLength: 3 })
  .map((names) => `/${names.join("/")}`);
const operation = fc.record({
  kind: fc.constantFrom("write", "write", "create", "replace", "remove", "read"),
  path,
  bytes: fc.uint8Array({ maxLength: 12 }),
});

type Operation = typeof operation extends fc.Arbitrary<infer Value> ? Value : never;
type Model = Map<string, Uint8Array>;

/** Runs seeded random operations on the backend and on a plain map, and compares every outcome. */
export async function checkRandomOperations(backend: WritableBackend): Promise<void> {
  const property = fc.asyncProperty(fc.array(operation, { minLength: 8, maxLength: 20 }), async (operations) => {
    for (const entry of await collect(backend.list("/"))) await backend.remove(entry.path, { recursive: true });
    const model: Model = new Map();
    for (const each of operations) await perform(each, backend, model);

    const files = (await collect(backend.list("/", { recursive: true }))).filter(({ type }) => type === "file");
    assert.deepEqual(files.map((file) => file.path).sort(), [...model.keys()].sort());
    for (const file of model.keys()) await assertHolds(backend, model, file);
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS });
}

async function perform({ kind, path, bytes }: Operation, backend: WritableBackend, model: Model): Promise<void> {
  const below = [...model.keys()].filter((file) => isWithin(file, path));
  const isDirectory = below.length > 0 && !model.has(path);
  const isUnderFile = parentPaths(path).some((parent) => model.has(parent));

  if (kind === "read" || kind === "remove") {
    const call = (): Promise<unknown> =>
      kind === "read" ? backend.read(path) : backend.remove(path, { recursive: true });
    if (below.length === 0) return assertFails(call, "not_found", "not_directory");
    if (kind === "read") return isDirectory ? assertFails(call, "is_directory") : assertHolds(backend, model, path);
    await call();
    for (const file of below) model.delete(file);
    return removeEmptyParents(backend, model, path);
  }

  const current = kind === "replace" && model.has(path) ? (await backend.read(path)).version : undefined;
  const write = (): Promise<unknown> => backend.write(path, bytes, { ifVersion: kind === "create" ? null : current });
  if (isDirectory) return assertFails(write, "is_directory");
  if (isUnderFile) return assertFails(write, "not_directory");
  if (kind === "create" && model.has(path)) return assertFails(write, "conflict");
  await write();
  model.set(path, bytes);
}

/** A directory that loses its last file stays on a disk and vanishes from a store. Both are right. */
async function removeEmptyParents(backend: WritableBackend, model: Model, path: string): Promise<void> {
  const empty = parentPaths(path).find((parent) => ![...model.keys()].some((file) => isWithin(file, parent)));
  if (empty && (await backend.stat(empty))) await backend.remove(empty, { recursive: true });
}

async function assertHolds(backend: WritableBackend, model: Model, path: string): Promise<void> {
  assert.deepEqual([...(await backend.read(path)).bytes], [...(model.get(path) ?? [])]);
}
