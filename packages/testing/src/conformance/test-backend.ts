import assert from "node:assert/strict";
import type { Backend } from "@deep/core";
import { withBackend } from "../with-backend.js";
import type { Cases } from "./checks.js";
import { commandCases } from "./command-cases.js";
import { fileCases } from "./file-cases.js";
import { jobCases, type JobBackend } from "./job-cases.js";
import { checkRandomOperations } from "./random-operations.js";

export interface TestBackendOptions {
  /** Your test runner's `test`: Vitest's, Jest's or Node's. */
  test: (name: string, run: () => Promise<void>) => unknown;
  /** Whether the backend runs commands. They are then tested too, and need a POSIX shell. */
  execute?: boolean;
  /** Whether to test `spawn` too. */
  spawn?: boolean;
}

/**
 * Registers the tests that every writable backend must pass. Each runs inside a real agent run, on a new and empty
 * backend from `createBackend`, and closes it afterwards.
 */
export function testBackend(
  createBackend: () => Backend | Promise<Backend>,
  { test, execute = false, spawn = false }: TestBackendOptions,
): void {
  const cases: Cases<JobBackend> = {
    ...fileCases,
    "random operations agree with a simple model": checkRandomOperations,
    ...(execute && commandCases),
    ...(spawn && jobCases),
  };
  for (const [name, check] of Object.entries(cases)) {
    test(name, async () => {
      const backend = await createBackend();
      try {
        await withBackend(backend, (bound) => {
          assert.ok("write" in bound && "remove" in bound, "The suite needs `write` and `remove`.");
          assert.equal(bound.execute !== undefined, execute, "The `execute` option must say whether it runs commands.");
          assert.ok(!spawn || (execute && "spawn" in bound), "The `spawn` option needs `execute` and `spawn`.");
          // Checked just above.
          return check(bound as JobBackend);
        });
      } finally {
        await backend.close?.();
      }
    });
  }
}
