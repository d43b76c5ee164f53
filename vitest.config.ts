import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL(".", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: "@deep/core/kit", replacement: `${root}packages/core/src/kit/index.ts` },
      { find: /^@deep\/([^/]+)$/, replacement: `${root}packages/$1/src/index.ts` },
      { find: /^#support\/(.+)\.js$/, replacement: `${root}support/$1.ts` },
    ],
  },
  test: {
    include: ["{packages,examples}/*/test/**/*.test.ts", "eval/test/*.test.ts", "test/**/*.test.ts"],
    exclude: ["**/node_modules/**", "**/fixtures/**", "test/release/**"],
    globalSetup: "support/shared-postgres.ts",
    // By default Vitest leaves a core idle, which on a small machine is half of them.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
    coverage: { include: ["packages/*/src/**"] },
  },
});
