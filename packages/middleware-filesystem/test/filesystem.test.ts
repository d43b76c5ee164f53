import { StateBackend } from "@deep/backend-state";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { scriptedModel } from "@deep/testing";
import { getEncoding } from "js-tiktoken";
import { createAgent as createLangChainAgent } from "langchain";
import { expect, test } from "vitest";
import { BACKENDS, edit, execute, play, read, write } from "./helpers.js";

const firstRequest = async (options) => (await play([], options)).requests[0];
const offered = async (options) =>
  (await firstRequest(options)).tools
    .map(({ name }) => name)
    .slice(1)
    .join(" ");

test("only the tools that are chosen, and that the backend can serve, are offered", async () => {
  const readOnly = Object.assign(BACKENDS.disk(), { write: undefined, remove: undefined });

  expect(await offered({})).toBe("ls read_file write_file edit_file delete glob grep");
  expect(await offered({ backend: BACKENDS.subprocess() })).toMatch(/grep execute process$/);
  expect(await offered({ backend: () => readOnly })).toBe("ls read_file glob grep");
  expect((await play([execute("true")])).texts[0]).toMatch(/^! /);
});

test("its tools and texts can be chosen", async () => {
  const model = scriptedModel(["Done."]);
  const middleware = createFilesystemMiddleware({
    tools: ["read_file"],
    systemPrompt: "",
    customToolDescriptions: { read_file: "Look." },
  });

  await createAgent({ model, backend: new StateBackend(), middleware: [middleware] }).invoke({ messages: "Go" });

  expect(model.requests[0]).toMatchObject({ system: "", tools: [{ name: "read_file", description: "Look." }] });
});

test.each([
  [{ tools: ["ls"] }, "read_file"],
  [{ customToolDescriptions: { cat: "Read." } }, "cat"],
  [{ grepMaxCount: 0 }, "grepMaxCount"],
  [{ backend: "/work" }, "Expected a Deep backend"],
  [{}, "needs a backend"],
])("%j is an error at build", (options: any, hint) => {
  expect(() => createAgent({ model: scriptedModel([]), middleware: [createFilesystemMiddleware(options)] })).toThrow(
    hint,
  );
});

test("the prompt and the schemas are lean and plain", async () => {
  const encoding = getEncoding("o200k_base");
  for (const [backend, budget] of [
    [BACKENDS.state(), 850],
    [BACKENDS.subprocess(), 1200],
  ] as const) {
    const { system, tools } = await firstRequest({ backend });
    const schemas = JSON.stringify(tools.slice(1).map((tool) => ({ type: "function", function: tool })));

    expect(encoding.encode(system + schemas).length).toBeLessThanOrEqual(budget);
    expect(schemas).not.toMatch(/anyOf|exclusiveMinimum/);
  }
});

test("it works in LangChain's createAgent, where a failure is a result too", async () => {
  const script = [
    edit("/a", "one", "two"),
    [write("/b", "b"), write("/c", "c")],
    read("/missing"),
    read("/a", { limit: -1 }),
    read("/a"),
  ];
  const middleware = [createFilesystemMiddleware({ backend: new StateBackend() })];
  const agent = createLangChainAgent({ model: scriptedModel([...script, "Done."]), middleware });

  const { messages, files } = await agent.invoke({ messages: "Go", files: { "/a": "one" } } as any, {
    recursionLimit: 50,
  });

  expect(messages.at(-2)?.text).toBe("1\ttwo");
  expect(messages.at(-6)).toMatchObject({ status: "error", content: "/missing does not exist." });
  expect(Object.keys(files)).toEqual(["/a", "/b", "/c"]);
});

test("an unknown argument is refused, and a blank one is left out", async () => {
  const append = { call: "write_file", args: { file_path: "/a", content: "more", append: true } };
  const search = { call: "grep", args: { pattern: "old", path: "", glob: "", max_count: 0, output_mode: "" } };

  const { texts } = await play([[append, read("/a", { limit: 0 }), search]], { files: { "/a": "old" } });

  expect(texts).toEqual([
    expect.stringMatching(/^! .*no argument "append", so it did not run. It takes: file_path, content\./),
    "1\told",
    "/a:\n  1: old",
  ]);
});
