import { statSync } from "node:fs";
import { afterAll, vi } from "vitest";

// Vitest runs this before each test file that shares its process. It restores spies itself, but none of these.
afterAll(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  // While the last `stat` was of a socket or a pipe, Node 20's `realpathSync` follows no links, which breaks imports.
  statSync(import.meta.filename);
});
