import { createDeepAgent } from "@deep/agent";
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";
import { createMemoryMiddleware } from "@deep/middleware-memory";
import { scriptedModel } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { expect, onTestFinished, test } from "vitest";
import { ALL_PROVIDERS, startProvider } from "#support/providers.js";
import { backendOf, diskWith } from "./helpers.js";

const PROJECT = {
  "/AGENTS.md": "RULE root",
  "/api/AGENTS.md": "RULE api",
  "/api/CLAUDE.md": "RULE second",
  "/api/a.ts": "a",
  "/api/db/CLAUDE.md": "RULE db",
  "/api/db/b.ts": "b",
  "/web/AGENTS.md": "RULE web",
  "/web/c.ts": "c",
};
const read = (file_path) => ({ call: "read_file", args: { file_path } });
const textOf = ({ messages }) => messages.map(({ text }) => text).join("\n");
const rulesIn = (request) => textOf(request).match(/(?<=RULE )\w+/g) ?? [];

/** Each run builds the agent anew, as another process would. It gives the requests of that run. */
async function project(files = {}, { memory = {}, ...options }: any = {}) {
  const disk = await diskWith({ ...PROJECT, ...files });
  const [checkpointer, warnings] = [new MemorySaver(), [] as string[]];
  const onEvent = (event) => event.type === "warning" && warnings.push(event.message);
  async function run(steps, { thread_id = "t", ...more }: any = {}) {
    const model = scriptedModel([...steps, "Done."]);
    const nested = { sources: ["/AGENTS.md"], nested: true, ...memory };
    const { backend } = disk;
    const agent = createDeepAgent({ model, backend, checkpointer, onEvent, memory: nested, ...options, ...more });
    await agent.invoke({ messages: "Go" }, { configurable: { thread_id } });
    return model.requests;
  }
  return { ...disk, run, warnings };
}

test("a folder's instructions come once, outermost first, and each request starts with the one before", async () => {
  const { run, warnings } = await project();

  const first = await run([[read("/api/db/b.ts"), read("api/a.ts")], read("/api/a.ts")]);
  const requests = [...first, ...(await run([read("/api/a.ts"), read("/web/c.ts")]))];

  expect(requests.map((request) => rulesIn(request).join(" "))).toEqual([
    "root",
    ...Array(4).fill("root api db"),
    "root api db web",
  ]);
  const sent = requests.map(({ messages }) => messages.map(({ type, content }) => [type, content]));
  for (const [index, each] of sent.slice(0, -1).entries()) expect(sent[index + 1].slice(0, each.length)).toEqual(each);
  expect(warnings).toEqual([]);
});

test("each thread and each subagent gets them for itself", async () => {
  const { run } = await project();
  const task = { call: "task", args: { subagent_type: "general-purpose", description: "Look." } };

  const [, , , child] = await run([read("/web/c.ts"), task, read("/web/c.ts"), "Looked."]);
  const other = await run([read("/web/c.ts")], { thread_id: "other" });

  expect([textOf(child).includes("Look."), rulesIn(child)]).toEqual([true, ["root", "web"]]);
  expect(other.map(rulesIn)).toEqual([["root"], ["root", "web"]]);
});

test.each([
  [{ call: "write_file", args: { file_path: "/web/new/d.ts", content: "d" } }, ["web"]],
  [{ call: "read_file", args: { path: "/api/../web/c.ts" } }, ["web"]],
  [{ call: "ls", args: { path: "/web/" } }, ["web"]],
  [{ call: "grep", args: { pattern: "c", path: "/web/c.ts" } }, ["web"]],
  [read("/web/missing.ts"), []],
  [read("/node_modules/x/index.js"), []],
])("after %j the model has %j", async (call, rules) => {
  const { run, warnings } = await project({ "/node_modules/x/AGENTS.md": "RULE x", "/node_modules/x/index.js": "x" });

  expect([rulesIn((await run([call]))[1]), warnings]).toEqual([["root", ...rules], []]);
});

test("a path as a command prints it names the same folders", async () => {
  const { run, rootDir } = await project();
  const backend = new RestrictedSubprocessBackend({ rootDir, isolation: "none" });
  onTestFinished(() => backend.close());

  const requests = await run([read(`${backend.shell.root}/web/c.ts`), read("/web/c.ts")], { backend });

  expect(requests.slice(1).map(rulesIn)).toEqual([
    ["root", "web"],
    ["root", "web"],
  ]);
});

test("without `sources` the root's file is a folder's like any other, and without `nested` no folder's is", async () => {
  const { run } = await project();

  expect((await run([read("/web/c.ts")], { memory: { nested: true } })).map(rulesIn)).toEqual([[], ["root", "web"]]);
  expect(rulesIn((await run([read("/web/c.ts")], { memory: ["/AGENTS.md"], thread_id: "u" }))[1])).toEqual(["root"]);
});

test("they come again after each summary", async () => {
  const [trigger, keep] = [8, 2].map((value) => ({ type: "messages", value }));
  const summarizer = scriptedModel(() => "It read files.");
  const { run } = await project({}, { summarization: { model: summarizer, trigger, keep } });

  const requests = await run([read("/web/c.ts"), ...Array(8).fill(read("/api/a.ts"))]);

  expect(summarizer.requests.length).toBeGreaterThan(1);
  expect(textOf(requests.at(-1))).toContain("It read files.");
  expect(requests.slice(2).map(rulesIn)).toEqual(Array(8).fill(["root", "web", "api"]));
});

test("a file that has changed comes again in the next run that works there", async () => {
  const { run, write } = await project();
  await run([read("/web/c.ts")]);
  await write("/web/AGENTS.md", "RULE newer");

  const [, last] = await run([read("/web/c.ts")]);

  expect(last.messages.at(-1)!.text).toMatch(/replace the earlier.*RULE newer/s);
});

test.each(["/web/old.md", "/web/new.md"])(
  "a folder's instructions come again once its import %s is written",
  async (path) => {
    const { run, write } = await project({ "/web/AGENTS.md": "@old.md @new.md", "/web/old.md": "RULE old" });
    await run([read("/web/c.ts")]);
    expect(rulesIn((await run([read("/web/c.ts")]))[1])).toEqual(["root", "old"]);
    await write(path, "RULE newer");

    const [, last] = await run([read("/web/c.ts")]);

    expect(last.messages.at(-1)!.text).toMatch(/replace the earlier.*RULE newer/s);
  },
);

test("a source that is given as a host path does not come again as a folder's", async () => {
  const { run, rootDir } = await project();

  const [, last] = await run([read("/web/c.ts")], { memory: { sources: [`${rootDir}/AGENTS.md`], nested: true } });

  expect(rulesIn(last)).toEqual(["root", "web"]);
});

test("a file that permissions deny is left out, also behind a link or an import, with a warning", async () => {
  const permissions = [{ operations: ["read"], paths: ["/api/*.md", "/private"], mode: "deny" }];
  const files = { "/private/p.md": "RULE private", "/web/AGENTS.md": "@../private/p.md @more.md" };
  const { run, link, warnings } = await project({ ...files, "/web/more.md": "RULE more" }, { permissions });
  await link("../../private/p.md", "/api/db/AGENTS.md");

  const requests = await run([read("/api/db/b.ts"), read("/api/db/b.ts"), read("/web/c.ts")]);

  expect(rulesIn(requests.at(-1))).toEqual(["root", "more"]);
  expect(warnings).toEqual(Array(3).fill(expect.stringContaining("read_file refuses it")));
});

test("they get what is left of the budget, and say how to read the rest", async () => {
  const files = { "/AGENTS.md": "§".repeat(60), "/api/AGENTS.md": "§".repeat(100) };
  const { run } = await project(files, { memory: { maxCharacters: 100 } });

  const last = (await run([read("/api/a.ts"), read("/web/c.ts")])).at(-1);

  expect([textOf(last).match(/§/g).length, rulesIn(last)]).toEqual([100, []]);
  expect(textOf(last)).toContain('read_file {"file_path":"/api/AGENTS.md","offset":0,"column":40}');
  expect(textOf(last)).toContain('read_file {"file_path":"/web/AGENTS.md","offset":0}');
});

test("a file that is not text is a warning, and the run goes on", async () => {
  const { run, warnings } = await project({ "/web/AGENTS.md": "%PDF-1.7" });

  expect(await run([read("/web/c.ts")])).toHaveLength(2);
  expect(warnings).toEqual([expect.stringMatching(/\/web\/AGENTS.md.*not a text file/)]);
});

test.each(ALL_PROVIDERS)("%s takes them after a tool's result", async (provider) => {
  const calls = [{ name: "read_file", args: { file_path: "/web/c.ts" } }];
  const server = await startProvider(provider, [{ thinking: "Read.", calls }, "Done."], { thinking: true });
  onTestFinished(() => server.close());

  await (await project()).run([], { model: server.model() });

  expect([server.refusals, server.seen[1].text]).toEqual([[], expect.stringContaining("RULE web")]);
});

test("a set-up in which they could not be given is refused", async () => {
  const memory: any = createMemoryMiddleware({ nested: true, backend: backendOf({}) });
  const agent = createLangChainAgent({ model: scriptedModel(["Done."]), middleware: [memory] });

  expect(() => createMemoryMiddleware({ nested: true, systemPrompt: null })).toThrow("systemPrompt: null");
  await expect(agent.invoke({ messages: "Go" })).rejects.toThrow("Use createAgent from @deep/core");
});
