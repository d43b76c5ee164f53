import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { packAll } from "../../support/pack.js";

declare module "vitest" {
  interface ProvidedContext {
    /** Each package's folder name, with the path of its tarball. */
    tarballs: [string, string][];
  }
}

/** Packs once, for all the tests. */
export async function setup(project: TestProject): Promise<() => Promise<void>> {
  const folder = await mkdtemp(join(tmpdir(), "deep-tarballs-"));
  project.provide("tarballs", [...(await packAll(folder))]);
  return () => rm(folder, { recursive: true });
}
