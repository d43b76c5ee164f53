import { createDeepAgent } from "@deep/agent";
import { defineMiddleware } from "@deep/core";
import { openSqlite } from "@deep/sqlite";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, MemorySaver } from "@langchain/langgraph";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { startProvider } from "#support/providers.js";

const config = { configurable: { thread_id: "t" } };
const twin = { name: "twin", description: "A twin.", mode: "fork" };
const call = (name, args = {}) => ({ thinking: `Use ${name}.`, calls: [{ name, args }] });
const task = (subagent_type) => call("task", { description: "Check it.", subagent_type });
const files = {
  "/AGENTS.md": "Use tabs.",
  "/skills/ship/SKILL.md": "---\nname: ship\ndescription: Ships things.\n---\nShip.",
};
const knowledge = { memory: ["/AGENTS.md"], skills: ["/skills"] };

async function serve(provider, script, options) {
  const server = await startProvider(provider, script, options);
  onTestFinished(() => server.close());
  return server;
}

function expectToContinue(later, earlier) {
  const start = { ...later, messages: later.messages.slice(0, earlier.messages.length) };
  expect(JSON.stringify(start)).toBe(JSON.stringify(earlier));
}

test("a fork's requests start with its parent's byte for byte, also after an approval in a new agent", async () => {
  const edit = call("edit_file", { file_path: "/AGENTS.md", old_string: "tabs", new_string: "spaces" });
  const answer = call("final_answer", { isFine: true });
  const script = [task("general-purpose"), "Found.", edit, task("twin"), call("deploy"), "Deployed.", answer];
  const server = await serve("anthropic", script, { thinking: true });
  const { checkpointer, close } = await openSqlite({ path: ":memory:" });
  onTestFinished(close);
  const deploy = vi.fn();
  const parentOnly = defineMiddleware({
    name: "parent-only",
    inherit: false,
    tools: [toolOf("launch")],
    wrapModelCall: (request, handler) => handler({ ...request, systemPrompt: `${request.systemPrompt}\nRecalled.` }),
  });
  const build = () =>
    createDeepAgent({
      model: server.model(),
      systemPrompt: "Lead.",
      tools: [toolOf("deploy", deploy)],
      interruptOn: { deploy: true },
      middleware: [parentOnly],
      responseFormat: z.object({ isFine: z.boolean() }),
      subagents: [twin],
      checkpointer,
      ...knowledge,
    });

  const { __interrupt__ } = await build().invoke({ messages: "Go.", files }, config);
  expect(__interrupt__).toHaveLength(1);
  expect(deploy).not.toHaveBeenCalled();
  await checkpointer.prune("t");
  const result = await build().invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), config);

  const [parent, fork, forkAgain] = server.requests.slice(3);
  expect(server.refusals).toEqual([]);
  expect(server.seen[4].system).toMatch(/Lead\..*Ships things.*Use tabs/s);
  expect(server.seen[4].thinking).toBe(3);
  expectToContinue(fork, parent);
  expectToContinue(forkAgain, fork);
  expect(result.files["/AGENTS.md"].content).toBe("Use spaces.");
  expect(deploy).toHaveBeenCalledOnce();
});

test("after a summary, a fork starts from the summary", async () => {
  const server = await serve("anthropic", [call("ls"), call("ls"), call("ls"), task("twin"), "Checked.", "Done."]);
  const size = (value) => ({ type: "messages", value });
  const summarization = { model: scriptedModel(() => "Things happened."), trigger: size(7), keep: size(2) };
  const agent = createDeepAgent({ model: server.model(), subagents: [twin], summarization });

  await agent.invoke({ messages: "Go." });

  expect(server.seen[4].text).toContain("Things happened.");
  expect(server.seen[4].calls.map(({ name }) => name)).toEqual(["ls", "task"]);
  expectToContinue(server.requests[4], server.requests[3]);
});

test("a fork on another provider gets the prompt and the conversation in that provider's form", async () => {
  const anthropic = await serve("anthropic", [task("twin"), "Done."], { thinking: true });
  const openai = await serve("openai", ["Checked."]);
  const subagents = [{ ...twin, model: openai.model() }];

  await createDeepAgent({ model: anthropic.model(), subagents, ...knowledge }).invoke({ messages: "Go.", files });

  expect(openai.refusals).toEqual([]);
  expect(openai.seen[0]).toMatchObject({ system: expect.stringContaining("Use tabs."), calls: [{ name: "task" }] });
  expect(JSON.stringify(openai.requests)).not.toContain("cache_control");
});

test("a fork that is cut short goes on from its last step, under its role's permissions", async () => {
  const stop = new AbortController();
  const write = (file_path) => ({ call: "write_file", args: { file_path, content: "x" } });
  const crash = () => (stop.abort(), "Lost.");
  const model = scriptedModel([
    { call: "task", args: { description: "Write.", subagent_type: "twin" } },
    [write("/open"), write("/secret")],
    crash,
    "Wrote.",
    "Done.",
  ]);
  const permissions = [{ operations: ["write"], paths: ["/secret"], mode: "deny" }];
  const checkpointer = new MemorySaver();
  const build = () => createDeepAgent({ model, subagents: [{ ...twin, permissions }], checkpointer });

  await expect(build().invoke({ messages: "Go." }, { ...config, signal: stop.signal })).rejects.toThrow(/abort/i);
  const result = await build().invoke(null, config);

  const [lost, repeated] = model.requests.slice(2).map(({ messages }) => messages.map(({ text }) => text));
  expect(repeated).toEqual(lost);
  expect(Object.keys(result.files)).toEqual(["/open"]);
  expect(result.messages.at(-2).text).toBe("Wrote.");
});
