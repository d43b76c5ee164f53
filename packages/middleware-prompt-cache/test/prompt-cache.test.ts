import { appendSystemPrompt, createAgent, defineMiddleware } from "@deep/core";
import { createPromptCacheMiddleware } from "@deep/middleware-prompt-cache";
import { toolOf } from "@deep/testing";
import { HumanMessage } from "@langchain/core/messages";
import { RunnableBinding } from "@langchain/core/runnables";
import { createAgent as createLangChainAgent, initChatModel } from "langchain";
import { describe, expect, onTestFinished, test } from "vitest";
import { startProvider } from "#support/providers.js";
import { startBedrock } from "./bedrock-server.js";

const MARKER = { type: "ephemeral" };
const POINT = { type: "cache_point", cachePoint: { type: "default" } };
const CLAUDE = "us.anthropic.claude-sonnet-4-5-20250929-v1:0";

const marked = (text, marker: object = MARKER) =>
  new HumanMessage({ content: [{ type: "text", text, cache_control: marker }] });
const pointed = (text) => new HumanMessage({ content: [{ type: "text", text }, POINT] });
const memory = defineMiddleware({
  name: "memory",
  wrapModelCall: (request, handler) => handler(appendSystemPrompt(request, { text: "Notes.", cache_control: MARKER })),
});

/** Where the markers of a request's body are, each with its lifetime if it names one. */
function markersIn(value, path: string[] = []): string[] {
  return Object.entries(value ?? {})
    .flatMap(([key, child]: [string, any]) => {
      if (key === "cache_control" || key === "cachePoint")
        return [`${path.join(".") || "request"} ${child.ttl ?? ""}`.trim()];
      return typeof child === "object" ? markersIn(child, [...path, key]) : [];
    })
    .sort((a, b) => a.localeCompare(b));
}

async function start(provider, script: any[] = [{ calls: [{ name: "work" }] }, "Done."]) {
  const server = await startProvider(provider, script);
  onTestFinished(() => server.close());
  return server;
}

function run(model, { messages = "Go", outer = [], ttl, config, ...options }: any = {}): Promise<any> {
  const middleware = [...outer, createPromptCacheMiddleware({ ttl })];
  const agent = createAgent<any>({ model, systemPrompt: "Be brief.", tools: [toolOf("work")], middleware, ...options });
  return agent.invoke({ messages }, config);
}

describe("Anthropic", () => {
  test("gets a breakpoint after the system prompt and one for the history, which stays byte for byte", async () => {
    const server = await start("anthropic");

    await run(server.model());

    expect(server.requests.map((body) => markersIn(body))).toEqual(Array(2).fill(["request", "system.0"]));
    expect(server.requests[1].messages.slice(0, 1)).toEqual(server.requests[0].messages);
  });

  test.each([
    ["no system prompt or tools", { systemPrompt: "", tools: [] }, ["request"]],
    ["memory's marker", { outer: [memory] }, ["request", "system.0", "system.1"]],
    [
      "three markers",
      { outer: [memory], messages: [marked("a"), marked("b")] },
      ["messages.0.content.0", "messages.1.content.0", "request", "system.1"],
    ],
    [
      "a marked tool and two more markers",
      {
        tools: [Object.assign(toolOf("work"), { extras: { cache_control: MARKER } })],
        outer: [memory],
        messages: [marked("a")],
      },
      ["messages.0.content.0", "request", "system.1", "tools.0"],
    ],
    [
      "too many markers",
      { messages: ["a", "b", "c", "d", "e"].map((text) => marked(text)) },
      [1, 2, 3, 4].map((index) => `messages.${index}.content.0`),
    ],
    ["a lifetime of an hour", { outer: [memory], ttl: "1h" }, ["request 1h", "system.0 1h", "system.1 1h"]],
    [
      "a marker that asks for an hour",
      { messages: [marked("a", { ...MARKER, ttl: "1h" })] },
      ["messages.0.content.0 1h", "request 1h", "system.0 1h"],
    ],
  ])("with %s, gets at most four, of one lifetime", async (_, options, expected) => {
    const server = await start("anthropic", ["Done."]);

    await run(server.model(), options);

    expect(markersIn(server.requests[0])).toEqual(expected);
  });

  const wrap = (url, fields = {}) =>
    initChatModel("anthropic:claude-sonnet-4-6", { apiKey: "k", anthropicApiUrl: url, ...fields });
  test.each([
    ["a binding", ({ model }) => new RunnableBinding({ bound: model(), config: {} })],
    ["initChatModel's wrapper", ({ url }) => wrap(url)],
    ["both", async ({ url }) => (await wrap(url)).withConfig({ tags: ["mine"] })],
  ])("is recognised through %s", async (_, modelFor) => {
    const server = await start("anthropic");

    await run(await modelFor(server));

    expect(markersIn(server.requests[1])).toEqual(["request", "system.0"]);
  });

  test("is not assumed when the run picks another model for the wrapper", async () => {
    const { url, requests } = await start("openai");
    const model = await wrap(url, {
      configuration: { baseURL: `${url}/v1` },
      configurableFields: ["model", "modelProvider"],
    });

    await run(model, { outer: [memory], config: { configurable: { model: "gpt-4o", modelProvider: "openai" } } });

    expect(requests.map((body) => markersIn(body))).toEqual([[], []]);
  });
});

describe("Bedrock", () => {
  test.each([
    [CLAUDE, undefined, ["messages.0.content.1", "system.1"], ["messages.2.content.1", "system.1"]],
    [CLAUDE, "1h", ["messages.0.content.1 1h", "system.1 1h"], ["messages.2.content.1 1h", "system.1 1h"]],
    ["amazon.nova-pro-v1:0", "1h", ["messages.0.content.1", "system.1"], ["messages.0.content.1", "system.1"]],
    ["anthropic.claude-3-haiku-20240307-v1:0", undefined, [], []],
    ["meta.llama3-1-70b-instruct-v1:0", undefined, [], []],
  ])("gives %s, with a lifetime of %s, the cache points that it takes", async (id, ttl, first, second) => {
    const { model, requests } = await startBedrock(id);

    const { messages } = await run(model, { ttl });

    expect(requests.map((body) => markersIn(body))).toEqual([first, second]);
    expect(requests[1].messages[2].content[0].toolResult.content).toEqual([{ text: "ok" }]);
    expect(JSON.stringify(messages)).not.toContain("cachePoint");
  });

  test("counts the cache points that are there, and not Anthropic's markers", async () => {
    const { model, requests } = await startBedrock(CLAUDE);

    await run(model, { outer: [memory], messages: ["a", "b", "c"].map(pointed) });

    const given = [0, 1, 2].map((index) => `messages.${index}.content.1`);
    expect(markersIn(requests[0])).toEqual([...given, "system.2"]);
    expect(markersIn(requests[1])).toEqual([...given, "messages.4.content.1"]);
  });
});

test("after a fallback from Anthropic, no marker reaches the other provider, and the log keeps its own", async () => {
  const anthropic = await start("anthropic", [{ calls: [{ name: "work" }] }, { status: 529 }]);
  const openai = await start("openai", ["Done."]);
  const fallback = defineMiddleware({
    name: "fallback",
    wrapModelCall(given, handler) {
      const request = { ...given, modelSettings: { cache_control: MARKER } };
      return handler(request).catch(() => handler({ ...request, model: openai.model() }));
    },
  });
  const tools = [
    toolOf("work"),
    { type: "function", function: { name: "plain", parameters: { type: "object" } }, cache_control: MARKER },
  ];

  const { messages } = await run(anthropic.model(), {
    tools,
    outer: [memory, fallback],
    messages: [marked("a"), pointed("b")],
  });

  expect(markersIn(anthropic.requests[1])).toContain("request");
  expect(openai.requests.map((body) => markersIn(body))).toEqual([[]]);
  expect(messages.map(({ content }) => content).slice(0, 2)).toEqual([marked("a").content, pointed("b").content]);
  expect(messages.at(-1).text).toBe("Done.");
});

test("a lifetime that the providers do not have is refused", () => {
  expect(() => createPromptCacheMiddleware({ ttl: "10m" as any })).toThrow("ttl");
});

test("it works in LangChain's createAgent", async () => {
  const server = await start("anthropic");
  const middleware = [createPromptCacheMiddleware()];

  await createLangChainAgent({
    model: server.model(),
    systemPrompt: "Be brief.",
    tools: [toolOf("work")],
    middleware,
  }).invoke({ messages: "Go" });

  expect(markersIn(server.requests[1])).toEqual(["request", "system.0"]);
});
