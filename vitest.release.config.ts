import { defineConfig } from "vitest/config";

// These try the built packages as a user gets them. They install from the registry, and take minutes.
export default defineConfig({
  test: {
    include: ["test/release/*.test.ts"],
    globalSetup: "test/release/tarballs.ts",
    maxWorkers: "100%",
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
