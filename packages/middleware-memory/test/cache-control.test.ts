import { createAgent, defineMiddleware } from "@deep/core";
import { createMemoryMiddleware } from "@deep/middleware-memory";
import { RunnableBinding } from "@langchain/core/runnables";
import { initChatModel } from "langchain";
import { expect, onTestFinished, test } from "vitest";
import { startProvider } from "#support/providers.js";
import { backendOf } from "./helpers.js";

async function start(provider) {
  const server = await startProvider(provider, () => "Done.");
  onTestFinished(() => server.close());
  return server;
}

async function run(model, { addCacheControl = true, before = [] as any[] } = {}) {
  const memory = createMemoryMiddleware({
    sources: ["/a.md"],
    backend: backendOf({ "/a.md": "Use pnpm." }),
    addCacheControl,
  });
  await createAgent({ model, systemPrompt: "Help.", middleware: [...before, memory] }).invoke({ messages: "Go" });
}

const universal = (name, url) =>
  initChatModel(name, {
    apiKey: "key",
    maxTokens: 100,
    maxRetries: 0,
    anthropicApiUrl: url,
    configuration: { baseURL: `${url}/v1` },
  });

const forms = [
  ["a client", (server) => server.model()],
  ["a binding", (server) => new RunnableBinding({ bound: server.model(), config: {} })],
  ["initChatModel's wrapper", (server, name) => universal(name, server.url)],
] as [string, any][];

test.each(forms)("Anthropic, as %s, gets a breakpoint on the memory block", async (_, modelOf) => {
  const server = await start("anthropic");

  await run(await modelOf(server, "anthropic:claude-sonnet-4-6"));

  expect(server.requests[0].system).toEqual([
    { type: "text", text: "Help." },
    { type: "text", text: expect.stringContaining("Use pnpm."), cache_control: { type: "ephemeral" } },
  ]);
});

test.each(forms)("OpenAI, as %s, gets none", async (_, modelOf) => {
  const server = await start("openai");

  await run(await modelOf(server, "openai:gpt-4o"));

  expect(JSON.stringify(server.requests)).toContain("Use pnpm.");
  expect(JSON.stringify(server.requests)).not.toContain("cache_control");
});

test("there is none without the option, nor after a switch to another provider", async () => {
  const [anthropic, openai] = [await start("anthropic"), await start("openai")];
  const fallback = defineMiddleware({
    name: "fallback",
    wrapModelCall: (request, handler) => handler({ ...request, model: openai.model() }),
  });

  await run(anthropic.model(), { addCacheControl: false });
  await run(anthropic.model(), { before: [fallback] });

  expect([anthropic.requests.length, openai.requests.length]).toEqual([1, 1]);
  expect(JSON.stringify([anthropic.requests, openai.requests])).not.toContain("cache_control");
});
