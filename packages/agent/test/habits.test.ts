// What programs that were first written for LangChain's agent or for deepagents tend to do.
import { rmSync } from "node:fs";
import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startProvider } from "#support/providers.js";
import { createDeepAgent, StateBackend } from "@deep/agent";
import { CompositeBackend } from "@deep/backend-composite";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { StoreBackend } from "@deep/backend-store";
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";
import { scriptedModel, toolOf } from "@deep/testing";
import { GraphRecursionError, InMemoryStore } from "@langchain/langgraph";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";

const write = { call: "write_file", args: { file_path: "/note.md", content: "Buy tea." } };
const read = { call: "read_file", args: { file_path: "/note.md" } };
const foreign = { ls() {}, read() {}, write() {} };
const remove = (path) => onTestFinished(() => rmSync(path, { recursive: true, force: true }));

async function warningsOf(options, config = {}) {
  const warnings = [];
  const onEvent = (event) => event.type === "warning" && warnings.push(event.message);
  const agent = createDeepAgent({ model: scriptedModel(["One.", "Two."]), onEvent, ...options });
  await agent.invoke({ messages: "Go" }, config);
  await agent.invoke({ messages: "Go" }, config);
  return warnings;
}

test("a namespace function gets the config, the state and the assistant", async () => {
  const store = new InMemoryStore();
  const namespace = ({ config, state, assistantId }) => [assistantId, state.team, config.configurable.auth_id];
  const agent = createDeepAgent({
    model: scriptedModel([write, "Done.", read, "Done."]),
    stateSchema: z.object({ team: z.string() }),
    store,
    backend: new StoreBackend({ namespace }),
  });
  const runAs = (auth_id) =>
    agent.invoke({ messages: "Go", team: "red" }, { configurable: { auth_id }, metadata: { assistant_id: "bot" } });

  await runAs("ada");

  expect((await store.get(["bot", "red", "ada"], "/note.md")).value.content).toBe("Buy tea.");
  expect((await runAs("bob")).messages.at(-2).status).toBe("error");
});

test.each([
  [() => foreign, "DeepAgentsBackend"],
  [() => undefined, "Expected a Deep backend"],
  [async () => new StateBackend(), "must not be async"],
])("a backend function that gives no backend of ours is told the fix (%#)", async (backend, fix) => {
  const agent = createDeepAgent({ model: scriptedModel(["Done."]), backend });

  await expect(agent.invoke({ messages: "Go" })).rejects.toThrow(fix);
});

test("a route that is no backend of ours is told the fix", () => {
  expect(() => new CompositeBackend(new StateBackend(), { "/m/": foreign })).toThrow(/DeepAgentsBackend.*\/m\//s);
});

test("a temporary folder that a backend function makes lasts for the thread, and is no one else's", async () => {
  const temporary = () => {
    const backend = new RestrictedSubprocessBackend();
    remove(backend.rootDir);
    return backend;
  };
  const readOther = { call: "read_file", args: { file_path: "/other/note.md" } };
  const agent = createDeepAgent({
    model: scriptedModel([write, "Done.", ...[read, readOther, read, read].flatMap((call) => [call, "Done."])]),
    backend: () => new CompositeBackend({ default: temporary(), routes: { "/other/": temporary() } }),
  });
  const run = async (user_id, thread_id) =>
    (await agent.invoke({ messages: "Go" }, { configurable: { user_id, thread_id } })).messages.at(-2).text;

  await run("ada", "1");

  expect(await run("ada", "1")).toContain("Buy tea.");
  expect(await run("ada", "1")).toContain("does not exist");
  expect(await run("ada", "2")).toContain("does not exist");
  expect(await run("bob", "1")).toContain("does not exist");
});

test("a tool that writes to the agent's own StateBackend is told the way, which works", async () => {
  const backend = new StateBackend();
  const bytes = new TextEncoder().encode("Hi");
  const tools = [
    toolOf("direct", () => backend.write("/a", bytes)),
    toolOf("bound", (_, runtime) => runtime.backend.write("/b", bytes)),
  ];
  const model = scriptedModel([{ call: "direct" }, { call: "bound" }, "Done."]);

  const { messages, files } = await createDeepAgent({ model, backend, tools }).invoke({ messages: "Go" });

  expect(messages[2].text).toContain("`runtime.backend`");
  expect(Object.keys(files)).toEqual(["/b"]);
});

test.each([FilesystemBackend, RestrictedSubprocessBackend])("virtualMode may be true, and not false (%#)", (Disk) => {
  expect(new Disk({ rootDir: "/work", virtualMode: true }).rootDir).toBe("/work");
  expect(() => new Disk({ rootDir: "/work", virtualMode: false })).toThrow('rootDir: "/"');
});

test("a model's name needs no provider", async () => {
  const server = await startProvider("anthropic", ["Hello."]);
  onTestFinished(() => server.close());
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("ANTHROPIC_API_KEY", "key").stubEnv("ANTHROPIC_BASE_URL", server.url);

  const { messages } = await createDeepAgent({ model: "claude-haiku-4-5" }).invoke({ messages: "Hi" });

  expect([messages.at(-1).text, server.requests[0].model]).toEqual(["Hello.", "claude-haiku-4-5"]);
});

test("a recursionLimit that has no effect gets one warning that names maxTurns", async () => {
  expect(await warningsOf({}, { recursionLimit: 10 })).toEqual([expect.stringContaining("`maxTurns`")]);
  expect(await warningsOf({}, { recursionLimit: 10_000 })).toEqual([]);
  expect(await warningsOf({})).toEqual([]);
});

test("with useRecursionLimit, the limit ends the run", async () => {
  const model = scriptedModel(Array.from({ length: 20 }, () => ({ call: "ls" })));
  const agent = createDeepAgent({ model, useRecursionLimit: true });

  await expect(agent.invoke({ messages: "Go" }, { recursionLimit: 10 })).rejects.toThrow(GraphRecursionError);
  expect(model.requests).toHaveLength(5);
});

test("a memory in the home folder gets a warning that shows a mount, and that mount works", async () => {
  const home = await mkdtemp(join(tmpdir(), "deep-home-"));
  remove(home);
  await writeFile(join(home, "AGENTS.md"), "Be brief.");
  const sources = ["~/AGENTS.md"];
  const backend = new CompositeBackend(new StateBackend(), { "/~/": new FilesystemBackend({ rootDir: home }) });
  const model = scriptedModel(["One.", "Two."]);

  expect((await warningsOf({ memory: sources }))[0]).toMatch(/^~\/AGENTS.md was left out.*"\/~\/".*homedir/);
  expect(await warningsOf({ model, memory: { sources, backend } })).toEqual([]);
  expect(model.requests[0].system).toContain("Be brief.");
});
