import { createDeepAgent } from "@deep/agent";
import { createAgent } from "@deep/core";
import { createMemoryMiddleware } from "@deep/middleware-memory";
import { scriptedModel } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { describe, expect, test } from "vitest";
import { backendOf, diskWith, threadOf } from "./helpers.js";

const threadOn = (files, options = {}) =>
  threadOf(createMemoryMiddleware({ sources: Object.keys(files).slice(0, 1), backend: backendOf(files), ...options }));
const pathsOf = ({ memoryContents }) => Object.keys(memoryContents);

test("an import is relative to its file, follows it in the prompt, and comes once in a cycle", async () => {
  const result = await threadOn({
    "/app/CLAUDE.md": "@AGENTS.md\nSee @../docs/style.md.",
    "/app/AGENTS.md": "Use pnpm. @CLAUDE.md @/docs/style.md",
    "/docs/style.md": "Be brief.",
  }).run();

  expect([pathsOf(result), result.warnings]).toEqual([["/app/CLAUDE.md", "/app/AGENTS.md", "/docs/style.md"], []]);
  expect(result.system).toMatch(/Use pnpm.*Be brief/s);
});

test.each([
  ["- @./docs/a.md", true],
  ["Rules (@docs/a.md), and more", true],
  ["**@docs/a.md**", true],
  ["@AGENTS.md,@docs/a.md", true],
  ["@alice;@docs/a.md", true],
  ["See\u00a0@docs/a.md#tests\r\n", true],
  ["\ufeff@docs\\a.md", true],
  ["@docs/my\\ rules.md", true],
  ["```\ncode\n```\r@docs/a.md", true],
  ["```code``` @docs/a.md", true],
  ["Write `see @docs/a.md` to import", false],
  ["````md\n```\n@docs/a.md\n```\n````", false],
  ["~~~\n@docs/a.md", false],
  ["me@docs/a.md, @alice, @types/node, @.env, @docs/a.md.bak", false],
])("in %j there is an import: %s", async (text, isImport) => {
  const files = { "/AGENTS.md": text, "/docs/a.md": "Rule.", "/docs/my rules.md": "Rule.", "/.env": "Rule." };

  const { system, warnings } = await threadOn(files).run();

  expect([system.includes("Rule."), warnings]).toEqual([isImport, []]);
});

test("an import that is missing or outside the backend is a warning with the fix, once in a thread", async () => {
  const { run } = threadOn({ "/AGENTS.md": "@gone.md @../up.md @~/.claude/mine.md @C:\\mine.md" });

  expect((await run()).warnings).toEqual([
    expect.stringMatching(/@gone.md in \/AGENTS.md .* does not exist/),
    expect.stringMatching(/leaves the root.*CompositeBackend/),
    expect.stringMatching(/outside the backend.*CompositeBackend/),
    expect.stringMatching(/outside the backend.*CompositeBackend/),
  ]);
  expect((await run()).warnings).toEqual([]);
});

test("imports are bounded in depth and in number", async () => {
  const names = Array.from({ length: 30 }, (_, index) => `/${index}.md`);
  const chain = await threadOn(Object.fromEntries(names.map((name, index) => [name, `@${index + 1}.md`]))).run();
  const fan = await threadOn(
    Object.fromEntries(names.map((name, at) => [name, at ? "." : ` @${names.join(" @")}`])),
  ).run();

  expect([pathsOf(chain).length, chain.warnings]).toEqual([6, [expect.stringContaining("5 levels")]]);
  expect([pathsOf(fan).length, fan.warnings]).toEqual([21, [expect.stringContaining("limit is 20")]]);
});

test("an import shares the budget, and the rest of it can be read, but no other file", async () => {
  const files = { "/AGENTS.md": "@long.md", "/long.md": `${"x".repeat(92)}The end.`, "/other.md": "Secret." };
  const read = (name) => ({ call: "read_memory", args: { name, offset: 92 } });
  const model = scriptedModel([[read("/long.md"), read("/other.md")], "Done."]);
  const memory = createMemoryMiddleware({ sources: ["/AGENTS.md"], backend: backendOf(files), maxCharacters: 100 });

  const { messages } = await createAgent({ model, middleware: [memory] }).invoke({ messages: "Go" });

  expect(model.requests[0].system).toContain('read_memory {"name":"/long.md","offset":92}');
  expect(messages.slice(2, 4).map(({ text }) => text)).toEqual(["The end.", expect.stringContaining("No memory")]);
});

test("an import that is down keeps its text, and one that is taken out goes", async () => {
  const files: any = { "/AGENTS.md": "@a.md", "/a.md": "Rule." };
  const { run } = threadOn(files);
  await run();

  files["/a.md"] = new Error("Down.");
  expect(await run()).toMatchObject({ memoryContents: { "/a.md": "Rule." }, warnings: [expect.any(String)] });
  files["/AGENTS.md"] = "Nothing.";
  expect(pathsOf(await run())).toEqual(["/AGENTS.md"]);
});

describe("permissions", () => {
  const files = {
    "/AGENTS.md": "@open.md @private/pay.md @link.md",
    "/open.md": "Open.",
    "/private/pay.md": "Secret.",
  };
  const permissions = [{ operations: ["read" as const], paths: ["/private"], mode: "deny" as const }];

  test.each([
    ["the agent's backend", () => ({}), true],
    ["another backend on the same folder", (again) => ({ memory: { sources: ["/AGENTS.md"], backend: again } }), true],
    ["read_file turned off", () => ({ excludeTools: ["read_file"] }), false],
    [
      "read_file waiting for approval",
      () => ({ interruptOn: { read_file: true }, checkpointer: new MemorySaver() }),
      false,
    ],
  ])("hold for imports, also through a link, with %s", async (_, optionsFor: any, isOpenShown) => {
    const { backend, link, again } = await diskWith(files);
    await link("private/pay.md", "/link.md");
    const [model, warnings] = [scriptedModel(["Done."]), [] as string[]];
    const onEvent = ({ message }: any) => void warnings.push(message);
    const options = { model, backend, permissions, memory: ["/AGENTS.md"], onEvent, ...optionsFor(again()) };

    await createDeepAgent(options).invoke({ messages: "Go" }, { configurable: { thread_id: "t" } });

    expect(model.requests[0].system).not.toContain("Secret.");
    expect(model.requests[0].system.includes("Open.")).toBe(isOpenShown);
    expect(warnings).toContainEqual(expect.stringMatching(/@private\/pay.md.*read_file refuses/));
  });

  test("cannot be checked in LangChain's agent, so no import is followed there", async () => {
    const model = scriptedModel(["Done."]);
    const memory: any = createMemoryMiddleware({ sources: ["/AGENTS.md"], backend: backendOf(files) });

    await createLangChainAgent({ model, middleware: [memory] }).invoke({ messages: "Go" });

    expect(model.requests[0].system).toContain("@open.md");
    expect(model.requests[0].system).not.toMatch(/Open\.|Secret\./);
  });
});

test("a file that is named by its host path and by the backend's comes once", async () => {
  const { backend, rootDir, write } = await diskWith({ "/a.md": "Rule." });
  await write("/AGENTS.md", `@${rootDir}/a.md @a.md @/AGENTS.md`);
  const sources = [`${rootDir}/AGENTS.md`, "/AGENTS.md"];

  const result = await threadOf(createMemoryMiddleware({ sources, backend })).run();

  expect([pathsOf(result), result.warnings]).toEqual([[sources[0], "/a.md"], []]);
});

test("a source that is a file of the host outside the root is a warning, once, and a missing one is none", async () => {
  const [{ backend }, { rootDir }] = [await diskWith({}), await diskWith({ "/AGENTS.md": "Rule." })];
  const { run } = threadOf(createMemoryMiddleware({ sources: [`${rootDir}/AGENTS.md`, `${rootDir}/new.md`], backend }));

  expect((await run()).warnings).toEqual([expect.stringMatching(/AGENTS.md was left out.*CompositeBackend/)]);
  expect((await run()).warnings).toEqual([]);
});
