import { createAgent } from "@deep/core";
import { createModelCompatMiddleware } from "@deep/middleware-model-compat";
import { createModelFallbackMiddleware } from "@deep/middleware-model-fallback";
import { toolOf } from "@deep/testing";
import { ChatOllama } from "@langchain/ollama";
import { AzureChatOpenAI } from "@langchain/openai";
import { describe, expect, test } from "vitest";
import { answerOf, image, PROVIDERS, save, serve, text, threadOn, WAYS } from "./harness.js";

describe.each(PROVIDERS)("%s", (provider) => {
  test.each(["invoke", "stream"])('with outputVersion "v1", each call runs once, by %s', async (way) => {
    const script = [
      { thinking: "Hm.", calls: [save({ n: 1 }), save({ n: 1 })] },
      { calls: [save({ n: 2 })], cutOff: true },
      "Done.",
    ];
    const server = await serve(provider, script, { thinking: true });
    const { say, saved } = threadOn(server.model({ outputVersion: "v1" }), { way });

    expect([answerOf(await say("Go")), server.refusals]).toEqual([["done", "Done."], []]);
    expect([saved, server.seen[1].calls.length]).toEqual([[{ n: 1 }, { n: 1 }], 2]);
  });

  test("a text file's block and a search result are read, from the user and from a tool", async () => {
    const blocks = (word) => [
      { type: "text-plain", text: `${word} file`, mimeType: "text/plain" },
      { type: "text-plain", data: btoa(`${word} bytes`), mimeType: "text/plain" },
      { type: "search_result", source: "https://example.com", title: "A page", content: [text(`${word} page`)] },
    ];
    const server = await serve(provider, [{ calls: [{ name: "look" }] }, "Done."]);

    await threadOn(server.model(), { tools: [toolOf("look", () => blocks("Tool"))] }).say(blocks("User"));

    expect(server.refusals).toEqual([]);
    expect(JSON.stringify(server.requests[1])).toMatch(
      /User file.*User bytes.*User page.*Tool file.*Tool bytes.*Tool page/,
    );
  });
});

test.each(["anthropic", "openai-responses"] as const)(
  "with streaming: true, a stream of %s that stops is no answer",
  async (provider) => {
    const server = await serve(provider, [{ text: "Half", calls: [save()], dies: "end" }, "Whole."]);
    const { say, saved } = threadOn(server.model({ streaming: true }));

    expect([answerOf(await say("Go")), saved]).toEqual([["done", "Whole."], []]);
  },
);

test("an Azure deployment sees images, whatever model its client assumes", async () => {
  const server = await serve("openai", ["Seen."]);
  const deployment = { azureOpenAIApiDeploymentName: "mine", azureOpenAIApiVersion: "2025-01-01" };
  const model = new AzureChatOpenAI({ ...deployment, azureOpenAIApiKey: "test-key", azureOpenAIEndpoint: server.url });

  await threadOn(model).say([image()]);

  expect(server.seen[0].images).toBe(1);
});

test.each(Object.keys(WAYS))("a subclass of a client keeps its private fields, by %s", async (way) => {
  class Counting extends ChatOllama {
    #calls = 0;
    get calls() {
      return this.#calls;
    }
    override _streamResponseChunks(...args: Parameters<ChatOllama["_streamResponseChunks"]>) {
      this.#calls++;
      return super._streamResponseChunks(...args);
    }
  }
  const model = new Counting({ baseUrl: (await serve("ollama", ["Done."])).url });

  expect([answerOf(await threadOn(model, { way }).say("Go")), model.calls]).toEqual([["done", "Done."], 1]);
});

test("OpenAI takes over from Gemini in LangChain's withFallbacks", async () => {
  const [first, second] = [
    await serve("google", [{ calls: [save()] }, { status: 503 }]),
    await serve("openai", ["Done."]),
  ];

  expect(answerOf(await threadOn(first.model().withFallbacks([second.model()])).say("Go"))).toEqual(["done", "Done."]);
});

test("a subagent's own rules take the place of its parent's", async () => {
  const half = "👍".slice(0, 1);
  const task = { name: "task", args: { subagent_type: "helper", description: half } };
  const [parent, child] = [await serve("ollama", [{ calls: [task] }, "Done."]), await serve("ollama", ["Helped."])];
  const runnable = createAgent({
    model: child.model(),
    middleware: [createModelCompatMiddleware({ skip: ["whole-characters"] })],
  });

  await threadOn(parent.model(), { subagents: [{ name: "helper", description: "Helps.", runnable }] }).say("Go");

  expect([child.seen[0].text, parent.seen[1].results]).toEqual([half, [expect.stringMatching(/^Helped\./)]]);
});

test.each([
  ["openai", {}],
  ["ollama", { numCtx: 8192 }],
] as const)(
  "a fallback on %s with a smaller window summarizes for itself while the first model is down",
  async (provider, fields) => {
    let calls = 0;
    const script = (_, view) =>
      view.tools.length === 0 ? "A summary." : ++calls < 20 ? { calls: [{ name: "work" }] } : "Done.";
    const [down, small] = [
      await serve("anthropic", () => ({ status: 503 })),
      await serve(provider, script, { windowTokens: 8192 }),
    ];
    const middleware = [createModelFallbackMiddleware({ models: [small.model(fields)], maxRetries: 0 })];
    const { say } = threadOn(down.model(), { middleware, tools: [toolOf("work", () => "abc ".repeat(700))] });

    expect([answerOf(await say("Go")), small.truncations]).toEqual([["done", "Done."], []]);
    expect(small.seen.at(-1)?.text).toContain("A summary.");
  },
);
