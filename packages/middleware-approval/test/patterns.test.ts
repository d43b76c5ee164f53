import { createDeepAgent } from "@deep/agent";
import { scriptedModel, toolOf } from "@deep/testing";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { modelFor, setUp, task } from "./fixtures.js";

const NAMES = ["mcp_git_log", "mcp_git_push", "mcp_mail", "send"];
const tools = NAMES.slice(0, 3).map((name) => toolOf(name));
const everyCall = NAMES.map((call) => ({ call }));

test.each([
  [undefined, NAMES],
  [{}, []],
  [{ "*": true }, NAMES],
  [{ "*": true, "mcp_*": false }, ["send"]],
  [{ "mcp_git_*": false, "mcp_*": true, mcp_git_push: true }, ["mcp_git_push", "mcp_mail"]],
  [{ "*send*": true, send: false }, []],
  [{ "*_git_*": true }, ["mcp_git_log", "mcp_git_push"]],
  [{ "mcp_*": false, "*push": true }, ["mcp_git_push"]],
  [{ "mcp.*": true, "send*d": true }, []],
])("interruptOn: %j asks about %j", async (interruptOn, expected) => {
  const ask = vi.fn((_request) => true);

  await setUp({ interruptOn, ask }, [everyCall], { tools }).start();

  expect(ask.mock.calls.map(([{ name }]) => name)).toEqual(expected);
});

test("a pattern or an exemption that matches no tool warns", () => {
  const { warnings } = setUp({ interruptOn: { "*": true, "se*": true, "mpc_*": true, lok: false, look: false } }, []);

  expect(warnings.map((warning) => /"(.*)"/.exec(warning)?.[1])).toEqual(["lok", "mpc_*"]);
});

test('under "*", nobody is asked to approve the structured answer', async () => {
  const ask = vi.fn(() => true);
  const model = scriptedModel([{ call: "final_answer", args: { n: 1 } }]);
  const responseFormat = z.object({ n: z.number() });
  const agent = createDeepAgent({ model, responseFormat, interruptOn: { "*": true }, approval: { ask } });

  expect((await agent.invoke({ messages: "Go" })).structuredResponse).toEqual({ n: 1 });
  expect(ask).not.toHaveBeenCalled();
});

test.each([
  [{ "mcp_*": true }, { "*": true, send: false }, ["mcp_git_log", "mcp_git_push", "mcp_mail"]],
  [
    { "mcp_*": true, mcp_mail: false },
    { mcp_mail: true, mcp_git_log: true, mcp_git_push: false },
    ["mcp_git_log", "mcp_git_push", "mcp_mail"],
  ],
  [{ send: true }, { "*": true }, NAMES],
])("a parent's %j and a role's %j ask once about each call", async (interruptOn, own, expected) => {
  const ask = vi.fn((_request) => true);
  const agent = createDeepAgent({
    model: modelFor({ Go: [task("Work", "worker")], Work: [everyCall] }),
    tools: [...tools, toolOf("send")],
    subagents: [{ name: "worker", description: "Works.", interruptOn: own }],
    interruptOn,
    approval: { ask },
  });

  await agent.invoke({ messages: "Go" });

  expect(ask.mock.calls.map(([{ name }]) => String(name)).toSorted()).toEqual(expected);
});
