import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { globSync } from "tinyglobby";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL(".", import.meta.url));

const TESTS = ["{packages,examples}/*/test/**/*.test.ts", "eval/test/*.test.ts", "test/**/*.test.ts"];
const NOT_TESTS = ["**/node_modules/**", "**/fixtures/**", "test/release/**"];

// Loading LangChain takes longer than most files' tests, so files share a process. One that replaces modules or adds
// globals would change the files that come after it, and gets a process of its own. So does one that makes a named pipe:
// after a `stat` of one, Node 20's `realpathSync` stops following links, and imports load second copies of packages.
const CHANGES_ITS_PROCESS = /\bvi\.(mock|doMock|resetModules)\(|\b(globalThis|mkfifo)\b/;
const isolated = globSync(TESTS, { cwd: root, ignore: NOT_TESTS }).filter((path) =>
  CHANGES_ITS_PROCESS.test(readFileSync(root + path, "utf8")),
);

const alias = [
  { find: "@deep/core/kit", replacement: `${root}packages/core/src/kit/index.ts` },
  { find: /^@deep\/([^/]+)$/, replacement: `${root}packages/$1/src/index.ts` },
  { find: /^#support\/(.+)\.js$/, replacement: `${root}support/$1.ts` },
];
const common = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  // An agent makes many short-lived objects. With more room for them, fewer are copied.
  execArgv: ["--max-semi-space-size=64"],
};

export default defineConfig({
  test: {
    projects: [
      { resolve: { alias }, test: { ...common, name: "isolated", include: isolated } },
      {
        resolve: { alias },
        test: {
          ...common,
          name: "shared",
          include: TESTS,
          exclude: [...NOT_TESTS, ...isolated],
          isolate: false,
          setupFiles: "support/restore-process.ts",
        },
      },
    ],
    globalSetup: "support/shared-postgres.ts",
    // By default Vitest leaves a core idle, which on a small machine is half of them.
    maxWorkers: "100%",
    coverage: { include: ["packages/*/src/**"] },
  },
});
