import { afterAll, vi } from "vitest";

// Vitest runs this before each test file that shares its process. It restores spies itself, but none of these.
afterAll(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
});
