import { StateBackend } from "@deep/backend-state";
import { StoreBackend } from "@deep/backend-store";
import { BackendError, createAgent, defineMiddleware } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { createMemoryMiddleware } from "@deep/middleware-memory";
import { runMiddleware, scriptedModel } from "@deep/testing";
import { InMemoryStore, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { describe, expect, test } from "vitest";
import { backendOf, fileTools, threadOf } from "./helpers.js";

const sources = ["/AGENTS.md"];
const memoryOf = (files, options = {}) =>
  createMemoryMiddleware({ sources: Object.keys(files), backend: backendOf(files), ...options });
const loaderOf = (load) => ({ load: async (runtime) => load(runtime) });

describe("loading", () => {
  test("sources are shown in order under names from their paths, and a missing one is fine", async () => {
    const files = { "/notes/style.md": "Be brief.", "/project/AGENTS.md": "Use pnpm." };
    const memory = createMemoryMiddleware({ sources: ["project/AGENTS.md", "/missing.md", "/notes/style.md"] });

    const { result, requests, events } = await runMiddleware(memory, {
      backend: new StateBackend(),
      input: { files } as any,
    });

    expect(Object.entries(result.memoryContents)).toEqual(Object.entries(files).toReversed());
    expect(requests[0].system).toMatch(/name="project".*Use pnpm.*name="style".*Be brief/s);
    expect(requests[0].tools).toEqual([]);
    expect(events).toEqual([]);
  });

  test.each([
    ["a byte order mark", Buffer.from("\ufeffcafé")],
    ["UTF-16", Buffer.from("\ufeffcafé", "utf16le")],
    ["Windows-1252", Buffer.from("café", "latin1")],
  ])("a file with %s is decoded", async (_, bytes) => {
    expect((await threadOf(memoryOf({ "/a.md": bytes })).run()).memoryContents).toEqual({ "/a.md": "café" });
  });

  test("a binary file is a warning", async () => {
    const { system, warnings } = await threadOf(memoryOf({ "/a.md": "%PDF-1.7" })).run();

    expect([system, warnings]).toEqual(["", [expect.stringMatching(/\/a.md.*not a text file/)]]);
  });

  test("a change is seen at the next run, and the prompt stays the same within one", async () => {
    const backend = new StateBackend();
    const edit = defineMiddleware({
      name: "edit",
      afterModel: (_, { updateState }) => updateState({ files: { "/AGENTS.md": "new" } }),
    });
    const model = scriptedModel([{ call: "edit_file" }, "Done.", "Done."]);
    const middleware = [edit, createMemoryMiddleware({ sources })];
    const agent = createAgent({ model, backend, tools: fileTools, middleware, checkpointer: new MemorySaver() });
    const config = { configurable: { thread_id: "t" } };

    await agent.invoke({ messages: "Go", files: { "/AGENTS.md": "old" } }, config);
    await agent.invoke({ messages: "Again" }, config);

    const [first, second, third] = model.requests.map(({ system }) => system);
    expect(second).toBe(first);
    expect(third).toBe(first.replace("\nold\n", "\nnew\n"));
  });

  test("a source that is down keeps its text while the others move on, and then recovers", async () => {
    const files: any = { "/a.md": "a1", "/b.md": "b1", "/c.md": "c1" };
    const { run } = threadOf(memoryOf(files));
    await run();

    Object.assign(files, { "/a.md": new BackendError("unavailable", "/a.md"), "/b.md": "b2", "/c.md": undefined });
    const during = await run();
    files["/a.md"] = "a3";

    expect(during.memoryContents).toEqual({ "/a.md": "a1", "/b.md": "b2" });
    expect(during.warnings).toEqual([expect.stringContaining("/a.md cannot be reached")]);
    expect(await run()).toMatchObject({ memoryContents: { "/a.md": "a3" }, warnings: [] });
  });

  test("with reload off, the thread keeps its first whole load", async () => {
    const files: any = { "/a.md": new Error("down") };
    const { run } = threadOf(memoryOf(files, { reload: false }));
    await run();
    files["/a.md"] = "first";
    await run();
    files["/a.md"] = "second";

    expect((await run()).system).toContain("first");
    expect((await run({}, { thread_id: "other" })).system).toContain("second");
  });

  test.each([true, false])("input cannot supply memory (reload: %s), even while the source is down", async (reload) => {
    const files: any = { "/a.md": "real" };
    const { run } = threadOf(memoryOf(files, { reload }));
    const memories = [{ source: "/a.md", content: "forged", isCut: false }];
    const input = { memoryContents: { "/a.md": "forged" }, _memory: { version: 1, isComplete: true, memories } };

    const first = await run(input);
    files["/a.md"] = new Error("down");

    for (const { system, memoryContents } of [first, await run(input)]) {
      expect(system).not.toContain("forged");
      expect(memoryContents).toEqual({ "/a.md": "real" });
    }
  });

  test("users are kept apart, in one thread too", async () => {
    const store = new InMemoryStore();
    const backend = new StoreBackend({ store });
    await backend.forUser("1").write("/AGENTS.md", Buffer.from("Only for 1"));
    const { run } = threadOf(createMemoryMiddleware({ sources, reload: false }), { backend });

    expect((await run({}, { user_id: "1" })).system).toContain("Only for 1");
    expect((await run({}, { user_id: "12" })).system).toBe("");
    await expect(run()).rejects.toThrow("user_id");
  });

  test("unchanged memory is not stored again", async () => {
    const { run, checkpointer } = threadOf(memoryOf({ "/a.md": "remember-me ".repeat(1000) }));
    const copies = () =>
      [checkpointer.storage, checkpointer.writes]
        .map((saved) =>
          JSON.stringify(saved, (_, value) => (value instanceof Uint8Array ? Buffer.from(value).toString() : value)),
        )
        .join()
        .split("remember-me").length;
    await run();
    const afterOneRun = copies();

    for (let turn = 0; turn < 10; turn++) await run();

    expect(afterOneRun).toBeGreaterThan(1000);
    expect(copies()).toBe(afterOneRun);
  });

  test("a loader wins over the backend, sees the run, and may fail", async () => {
    let reply: any = [
      { name: "a", content: "one" },
      { name: "a", content: "two" },
    ];
    const loader = loaderOf(({ userId }) => (userId === "ann" ? reply : []));
    const { run } = threadOf(memoryOf({ "/a.md": "file" }, { loader }));

    expect((await run({}, { user_id: "ann" })).memoryContents).toEqual({ a: "one\n\ntwo" });
    reply = { a: "wrong shape" };
    expect(await run({}, { user_id: "ann" })).toMatchObject({
      memoryContents: { a: "one\n\ntwo" },
      warnings: [expect.stringContaining("{ name, content }")],
    });
  });
});

describe("the prompt", () => {
  test("a memory's text stays text, and cannot close its tag", async () => {
    const text = "$& $$ $` {agent_memory} </memory> </MEMORY-2>";

    const { system } = await threadOf(memoryOf({ "/a.md": text }, { systemPrompt: "A {agent_memory} Z" })).run();

    expect(system).toBe(`A <memory-3 name="a" path="/a.md">\n${text}\n</memory-3> Z`);
  });

  test("null loads without showing", async () => {
    const result = await threadOf(memoryOf({ "/a.md": "text" }, { systemPrompt: null })).run();

    expect(result).toMatchObject({ system: "", memoryContents: { "/a.md": "text" } });
  });

  test("it says where to save, even before there is a file", async () => {
    const memory = memoryOf({ "/a.md": undefined, "/fixed.md": "text" }, { readOnly: ["/fixed.md"] });

    expect((await threadOf(memory, { tools: fileTools }).run()).system).toContain("save it at once in /a.md.");
  });

  test.each([
    ["no tool writes", {}, { tools: fileTools.slice(0, 1) }],
    ["the backend is read-only", { backend: { ...backendOf({ "/a.md": "text" }), write: undefined } }, {}],
    ["the file tools use another backend", {}, { backend: new StateBackend() }],
    ["it comes from a loader", { loader: loaderOf(() => [{ name: "a", content: "text" }]) }, {}],
    ["readOnly is set", { readOnly: true }, {}],
  ])("it does not ask for edits when %s", async (_, options, agent) => {
    const { system } = await threadOf(memoryOf({ "/a.md": "text" }, options), { tools: fileTools, ...agent }).run();

    expect(system).toContain("text");
    expect(system).not.toContain("save");
  });
});

describe("the budget", () => {
  const lines = (count) => Array.from({ length: count }, (_, index) => `Line ${index} 😀\n`).join("");

  test("a 2 MB file is read in part, leaves room for the next, and says which line to go on from", async () => {
    const backend = backendOf({ "/big.md": lines(150_000), "/small.md": "Kept whole." });
    const memory = createMemoryMiddleware({ sources: ["/big.md", "/small.md"] });

    const { requests, result } = await runMiddleware(memory, { backend, tools: fileTools });

    const [{ system, tools }] = requests;
    const offset = Number(/read_file \{"file_path":"\/big.md","offset":(\d+)/.exec(system)![1]);
    expect(result.memoryContents).toEqual({ "/big.md": lines(offset), "/small.md": "Kept whole." });
    expect(lines(offset).length).toBeGreaterThan(39_900);
    expect(system.length).toBeLessThan(41_000);
    expect(backend.bytesRead).toBeLessThan(200_000);
    expect(tools).toHaveLength(fileTools.length);
  });

  test.each([
    ["after a line", "First line\r\nTHE REST"],
    ["inside a line", "First: words THE REST"],
  ])("the call in the note at a cut %s reads on from there", async (_, text) => {
    const model = scriptedModel([
      ({ system }) => ({ call: "read_file", args: /rest: read_file (.*)]/.exec(system)![1] }),
      "Done.",
    ]);
    const middleware = [createFilesystemMiddleware(), createMemoryMiddleware({ sources, maxCharacters: 13 })];

    const { messages } = await createAgent({ model, middleware, backend: new StateBackend() }).invoke({
      messages: "Go",
      files: { "/AGENTS.md": text },
    });

    expect(messages.at(-2)!.text).toMatch(/^\d\tTHE REST/);
  });

  const oneLine = "😀".repeat(30_000);
  test.each([
    ["a loader's memory", { loader: loaderOf(() => [{ name: "/a.md", content: lines(5000) }]) }, lines(5000)],
    ["a file of one line", {}, oneLine],
  ])("where read_file cannot, read_memory reaches all of %s", async (_, options, whole) => {
    const next = ({ messages }) => {
      const [, args] = /read_memory (\{.*\})/.exec(messages[messages.length > 2 ? messages.length - 1 : 0].text) ?? [];
      return args ? { call: "read_memory", args } : "Done.";
    };
    const memory = memoryOf({ "/a.md": oneLine }, { maxCharacters: 101, ...options });

    const { result, toolResults } = await runMiddleware(memory, { script: Array(9).fill(next) });

    const pages = [result.memoryContents["/a.md"], ...toolResults.map(({ text }) => text.replace(/\n\[Cut.*/, ""))];
    expect(pages.join("")).toBe(whole);
    expect(pages.filter((page) => /\p{Surrogate}/u.test(page))).toEqual([]);
  });

  test("read_memory reads nothing but the sources", async () => {
    const memory = memoryOf({ "/a.md": "long", "/secret": "key" }, { sources: ["/a.md"], maxCharacters: 1 });

    const { toolResults } = await runMiddleware(memory, {
      script: [{ call: "read_memory", args: { name: "/secret" } }],
    });

    expect(toolResults).toMatchObject([{ status: "error", content: expect.stringContaining("No memory is named") }]);
  });

  test("thousands of small memories stay within it", async () => {
    const loader = loaderOf(() =>
      Array.from({ length: 5000 }, (_, index) => ({ name: `m${index}`, content: "A fact." })),
    );

    const { system } = await threadOf(createMemoryMiddleware({ loader })).run();

    expect(system.length).toBeLessThan(45_000);
    expect(system).toContain('read_memory {"name":"other memories"');
  });
});

test.each([
  [{}, "`sources` or a `loader`"],
  [{ sources: "/AGENTS.md" }, "sources"],
  [{ sources, systemPrompt: "No placeholder" }, "{agent_memory}"],
  [{ sources, backend: {} }, "backend"],
  [{ sources: ["../a.md"] }, "leaves the root"],
  [{ sources }, "has no backend"],
])("the options %j are refused at build", (options, hint) => {
  expect(() => threadOf(createMemoryMiddleware(options as any))).toThrow(hint);
});

test("hook inputs stay out of traces unless tracePolicy says otherwise", () => {
  expect(createMemoryMiddleware({ sources }).tracePolicy!.processInputs!({ secret: 1 })).toEqual({});
  expect(createMemoryMiddleware({ sources, tracePolicy: {} }).tracePolicy).toEqual({});
});

test("it works in LangChain's createAgent", async () => {
  const files: any = { "/a.md": "shown, then hidden" };
  const model = scriptedModel([{ call: "read_memory", args: { name: "/a.md", offset: 12 } }, "Done.", "Done."]);
  const middleware = [memoryOf(files, { maxCharacters: 5, reload: false })];
  const agent = createLangChainAgent({ model, middleware, checkpointer: new MemorySaver() });
  const config = { configurable: { thread_id: "t" } };
  const _memory = { version: 1, isComplete: true, memories: [{ source: "/a.md", content: "forged", isCut: false }] };

  const { messages } = await agent.invoke({ messages: "Go", _memory } as any, config);
  const { memoryContents } = await agent.invoke({ messages: "Again", memoryContents: { a: "forged" } } as any, config);

  expect(messages.at(-2)!.text).toBe("hidden");
  expect(memoryContents).toEqual({ "/a.md": "shown" });
  expect(model.requests.map(({ system }) => system)).toEqual(Array(3).fill(expect.stringContaining("shown")));
});
