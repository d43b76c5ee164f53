import { defineMiddleware } from "@deep/core";
import { createPromptCacheMiddleware } from "@deep/middleware-prompt-cache";
import { toolOf } from "@deep/testing";
import { HumanMessage } from "@langchain/core/messages";
import { initChatModel } from "langchain";
import { expect, test } from "vitest";
import { agentOn, ask, MODES, serve } from "./harness.js";

const limited = { status: 429 };
const look = (id?) => [{ name: "look", args: { at: "sky" }, id }];
const blocks = [
  { type: "thinking", thinking: "Let me see.", signature: "signed" },
  { type: "redacted_thinking", data: "opaque" },
  { type: "server_tool_use", id: "srvtoolu_1", name: "web_search", input: { query: "sky" } },
  { type: "web_search_tool_result", tool_use_id: "srvtoolu_1", content: [] },
];
const noCoolDown = { maxRetries: 0, coolDownMs: 0 };

test.each(MODES)("a thread with tools goes from Anthropic to OpenAI and back (%s)", async (mode) => {
  const first = await serve("anthropic", [{ blocks, text: "Looking.", calls: look() }, limited, "Blue."]);
  const second = await serve("openai", [{ text: "\n\n", calls: look("functions.look:0") }]);

  const log = await ask(agentOn([first, second], noCoolDown).agent, mode);

  expect([first.refusals, second.refusals]).toEqual([[], []]);
  expect(log.at(-1).text).toBe("Blue.");
  expect(log[3].tool_calls[0].id).toBe("functions.look:0");
  expect(second.requests[0].messages.slice(1)).toMatchObject([
    { content: "Looking.", tool_calls: [{ function: { arguments: '{"at":"sky"}' } }] },
    { role: "tool", content: "ok" },
  ]);
  expect(first.requests[2].messages[1].content).toContainEqual(blocks[0]);
});

test.each(MODES)("a thread with tools goes from OpenAI to Anthropic and back (%s)", async (mode) => {
  const first = await serve("openai", [{ calls: [...look("a.0"), ...look("a:0")] }, limited, "Blue."]);
  const second = await serve("anthropic", [{ blocks, calls: look() }]);

  const log = await ask(agentOn([first, second], noCoolDown).agent, mode);

  expect([first.refusals, second.refusals]).toEqual([[], []]);
  expect(log.at(-1).text).toBe("Blue.");
  expect(first.requests[2].messages.filter(({ role }) => role === "tool")).toHaveLength(3);
});

test.each(["before", "after"])(
  "no cache marker reaches OpenAI, with the prompt cache %s the fallback",
  async (place) => {
    const [first, second] = [await serve("anthropic", [limited]), await serve("openai", ["Hello."])];
    const { agent } = agentOn(
      [first, second],
      {},
      { systemPrompt: "Be kind.", [place]: [createPromptCacheMiddleware()] },
    );
    const marked = new HumanMessage({ content: [{ type: "text", text: "Hi", cache_control: { type: "ephemeral" } }] });

    const log = await ask(agent, "invoke", [marked]);

    expect(JSON.stringify(first.requests)).toContain("cache_control");
    expect(JSON.stringify(second.requests)).toMatch(/Be kind.*Hi/);
    expect(JSON.stringify(second.requests)).not.toContain("cache_control");
    expect(log[0].content[0]).toHaveProperty("cache_control");
  },
);

test("a fallback of the same provider keeps the markers and the thinking", async () => {
  const first = await serve("anthropic", [{ blocks, calls: look() }, limited]);
  const second = await serve("anthropic", ["Blue."]);

  await ask(agentOn([first, second], {}, { before: [createPromptCacheMiddleware()] }).agent);

  expect(second.requests[0]).toEqual(first.requests[1]);
  expect(JSON.stringify(second.requests)).toMatch(/signed/);
});

test("another provider gets neither server tools nor an image as a result", async () => {
  const [first, second] = [await serve("anthropic", [{ calls: look() }, limited]), await serve("openai", ["Blue."])];
  const image = { type: "image", mimeType: "image/png", data: "AAAA" };
  const tools = [toolOf("look", () => [{ type: "text", text: "The sky:" }, image])];
  const search = defineMiddleware({ name: "search", tools: [{ type: "web_search_20250305", name: "web_search" }] });

  await ask(agentOn([first, second], {}, { tools, before: [search] }).agent);

  expect(second.requests[0].tools).toMatchObject([{ function: { name: "look" } }]);
  expect(second.requests[0].messages.at(-1)?.content).toMatch(/^The sky:\n.*image is left out/);
});

test("a model from initChatModel is known for what it is", async () => {
  const server = await serve("anthropic", [{ blocks, calls: look() }, { status: 500 }, "Blue."]);
  const model = await initChatModel("anthropic:claude-sonnet-4-6", {
    apiKey: "test-key",
    anthropicApiUrl: server.url,
    maxTokens: 4096,
  });
  const { agent, events } = agentOn([server], {}, { model });

  await ask(agent);

  expect(events).toMatchObject([{ type: "model_failed", model: "anthropic:claude-sonnet-4-6" }]);
  expect(server.requests[2].messages[1].content).toContainEqual(blocks[0]);
});
