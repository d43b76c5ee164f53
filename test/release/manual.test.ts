import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { REPO, run } from "../../support/pack.js";

const pages = (await run(REPO, "git", "ls-files", "*.md"))
  .split("\n")
  .filter((path) => path && !path.includes("/fixtures/"));
const textOf = (page) => readFileSync(join(REPO, page), "utf8");

/** What a snippet may use without defining it. */
const GIVEN = `
declare const model: import("@langchain/core/language_models/chat_models").BaseChatModel;
declare const tools: import("@deep/core").Tool[];
declare const checkpointer: import("@langchain/langgraph").BaseCheckpointSaver;
declare const store: import("@langchain/langgraph").BaseStore;`;

test("every TypeScript snippet compiles", async () => {
  const files: string[] = [];
  const write = (path, text) => {
    writeFileSync(join(REPO, path), text);
    onTestFinished(() => rmSync(join(REPO, path)));
    return path;
  };
  // A snippet goes beside its page, where it finds that package's dependencies.
  // The files of the guide import each other, and have a test of their own.
  for (const page of pages.filter((path) => path !== "docs/getting-started.md")) {
    for (const [index, [, code]] of [...textOf(page).matchAll(/^```ts\n([^]*?)^```/gm)].entries()) {
      files.push(write(`${page}.${index}.snippet.ts`, `${code}\nexport {};\n`));
    }
  }
  const config = { extends: "./tsconfig.json", include: [], files: [write("given.snippet.d.ts", GIVEN), ...files] };

  expect(files.length).toBeGreaterThan(0);
  expect(
    await run(REPO, join(REPO, "node_modules/.bin/tsc"), "-p", write("snippet.json", JSON.stringify(config))),
  ).toBe("");
});

test("every link leads to a file", () => {
  const links = pages.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:|#)([^)#\s]+)/g)].map(([, target]) => join(dirname(page), target)),
  );

  expect(links.filter((path) => !existsSync(join(REPO, path)))).toEqual([]);
});
