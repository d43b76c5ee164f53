import { createAgent, defineMiddleware, defineTool } from "@deep/core";
import { createModelCompatMiddleware } from "@deep/middleware-model-compat";
import { scriptedModel, toolOf } from "@deep/testing";
import { AIMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { createAgent as createLangChainAgent, initChatModel } from "langchain";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { answerOf, image, PROVIDERS, save, serve, text, threadOn } from "./harness.js";

const HALF = "👍".slice(0, 1);
const called = (id, name = "save") => [
  new AIMessage({ content: "", tool_calls: [{ id, name, args: {} }] }),
  new ToolMessage({ tool_call_id: id, name, content: "ok" }),
];

describe.each(PROVIDERS)("%s", (provider) => {
  async function accepted(script, messages, options = {}, fields = {}) {
    const server = await serve(provider, script, { thinking: true });
    const thread = threadOn(server.model(fields), options);
    const result = await thread.run({ messages });
    expect([answerOf(result), server.refusals]).toEqual([["done", "Done."], []]);
    return { ...thread, server, result, seen: server.seen.at(-1)! };
  }

  test("a valid request is sent byte for byte as it would be without the middleware", async () => {
    const bodies = async (modelCompat) => {
      const id = provider.startsWith("mistral") ? "abcDEF123" : "call_1";
      const server = await serve(provider, [{ text: "Saving.", calls: [save({ n: 1 }, id)] }, "Done.", "Yes."]);
      // Responses is told not to be strict unless the user has chosen.
      const { say } = threadOn(server.model({ supportsStrictToolCalling: false }), { modelCompat });
      await say("Go");
      await say([text("Sure?")]);
      return JSON.stringify(server.requests).replace(/"((msg|fc)_\w+|[\da-f-]{36})"/g, "id");
    };

    expect(await bodies({})).toBe(await bodies(false));
  });

  test("half an emoji is made whole wherever it stands, and the log keeps it", async () => {
    const tools = [
      tool(() => `a${HALF}`, { name: "cut", description: `Cuts ${HALF}`, schema: z.object({ at: z.string() }) }),
    ];
    const script = [{ text: `b${HALF}`, calls: [{ name: "cut", args: { at: HALF } }] }, "Done."];

    const { seen, result } = await accepted(script, `c${HALF}`, { tools, systemPrompt: `d${HALF}` });

    expect([seen.text, seen.system]).toEqual([
      expect.stringMatching(/c\ufffd.*a\ufffd/s),
      expect.stringContaining("d\ufffd"),
    ]);
    expect(result.messages[0].content).toBe(`c${HALF}`);
  });

  test("blank text and empty messages are no obstacle", async () => {
    const tools = [toolOf("quiet", () => ""), toolOf("none", () => new ToolMessage({ tool_call_id: "", content: [] }))];
    const script = [{ text: "\n\n", calls: [{ name: "quiet" }, { name: "none" }] }, "Done."];
    const history = [
      new HumanMessage(""),
      new AIMessage("Yes?"),
      new HumanMessage({ content: [text(" "), text("Go")] }),
    ];

    const { seen } = await accepted(script, history, { tools, systemPrompt: " " });

    expect(seen.results).toEqual([expect.any(String), expect.stringContaining("no output")]);
  });

  test("a tool with an odd name is offered and runs, and a made-up name is no obstacle", async () => {
    const names = ["a.b", "a_b", "a b", "x".repeat(200)];
    const tools = names.map((name) => toolOf(name, () => `I am ${name}.`));
    const script = (_, view) =>
      view.calls.length > 0
        ? "Done."
        : { calls: [...view.tools.slice(1, 5), "no such/tool"].map((name) => ({ name })) };

    const { result } = await accepted(script, "Go", { tools });

    expect(result.messages.slice(2, 6).map((message) => message.text)).toEqual(names.map((name) => `I am ${name}.`));
    expect(result.messages[1].tool_calls.map(({ name }) => name)).toEqual([...names, "no such/tool"]);
  });

  test("a history from elsewhere is taken: odd ids, authors, stray results, system notes and replies in a row", async () => {
    const history = [
      new HumanMessage({ content: "Go", name: "The user" }),
      ...called("functions.save:0"),
      ...called("x".repeat(90)),
      new ToolMessage({ tool_call_id: "stray", content: "ok" }),
      new AIMessage("One."),
      new AIMessage("Two."),
      new HumanMessage("And?"),
      ...(provider === "anthropic" ? [] : [new SystemMessage("Be quick.")]),
      new HumanMessage("Well?"),
    ];

    expect((await accepted(["Done."], history)).seen.calls).toHaveLength(2);
  });

  test("a last request without tools is taken after calls", async () => {
    const wrapModelCall = (request, handler) => handler({ ...request, tools: [] });
    const middleware = [defineMiddleware({ name: "no-tools", wrapModelCall })];

    expect(
      (await accepted(["Done."], [new HumanMessage("Go"), ...called("call_1")], { middleware })).seen.text,
    ).toContain("ok");
  });

  test("any Zod schema is offered in a form that the provider takes, a response format's too", async () => {
    const node = z.object({
      label: z.string(),
      get children() {
        return z.array(node);
      },
    });
    const schema = z.object({
      kind: z.literal("tree"),
      size: z.number().positive().nullable(),
      level: z.literal([1, 2]),
      key: z.union([z.string(), z.number()]),
      tags: z.record(z.string(), z.string()),
      shape: z.discriminatedUnion("type", [z.object({ type: z.literal("a") }), z.object({ type: z.literal("b") })]),
      root: node,
    });
    const server = await serve(provider, [{ calls: [{ name: "final_answer", args: { ok: true } }] }]);
    const tools = [tool(() => "ok", { name: "plant", description: "Plants.", schema: z.toJSONSchema(schema) as any })];

    const result = await threadOn(server.model(), { tools, responseFormat: z.object({ ok: z.literal(true) }) }).say(
      "Go",
    );

    expect([result.structuredResponse, server.refusals]).toEqual([{ ok: true }, []]);
    expect(server.seen[0].tools).toContain("plant");
  });

  test("a hook may send the run back to the model after its answer", async () => {
    const afterAgent = ({ messages }) => (messages.length < 5 ? { jumpTo: "model" as const } : undefined);
    const server = await serve(provider, () => "Done.", { thinking: true });

    const { messages } = await threadOn(server.model(), {
      middleware: [defineMiddleware({ name: "again", afterAgent })],
    }).say("Go");

    expect(messages).toHaveLength(5);
    expect(server.refusals.length).toBeLessThanOrEqual(1);
  });

  test("it covers a subagent, and the summarizer's own call", async () => {
    const task = { name: "task", args: { subagent_type: "general-purpose", description: `Look at ${HALF}` } };
    const summarization = { trigger: { type: "messages", value: 3 }, keep: { type: "messages", value: 1 } };
    const server = await serve(provider, [{ calls: [task] }, "Looked.", "A summary.", "Done."]);

    const result = await threadOn(server.model(), { summarization }).say(`Go ${HALF}`);

    expect([answerOf(result), server.refusals]).toEqual([["done", "Done."], []]);
    expect(server.seen.slice(1, 3).map((view) => view.text)).toEqual([
      expect.stringContaining("Look at \ufffd"),
      expect.stringContaining("Go \ufffd"),
    ]);
  });

  test("it works in LangChain's createAgent", async () => {
    const server = await serve(provider, [{ calls: [{ name: "look" }] }, "Done."]);
    const tools = [toolOf("look", () => [text(HALF), image()])];
    const agent = createLangChainAgent({ model: server.model(), tools, middleware: [createModelCompatMiddleware()] });

    const { messages } = await agent.invoke({ messages: "Go" });

    expect([messages.at(-1)?.text, server.seen[1].images, server.refusals]).toEqual(["Done.", 1, []]);
  });
});

describe.each(["openai", "openai-responses"] as const)("strict mode on %s", (provider) => {
  const strictOf = (body) => body.tools.map((each) => (each.function ?? each).strict);
  const schema = z.object({
    city: z.string(),
    days: z.number().optional(),
    note: z.string().nullable(),
    at: z.array(z.object({ hour: z.number().optional() })),
  });
  const weather = tool((args) => JSON.stringify(args), { name: "weather", description: "Forecasts.", schema });
  const onlyThese = {
    todo: false,
    subagents: false,
    middleware: [
      defineMiddleware({
        name: "filter",
        wrapModelCall: (request, handler) =>
          handler({ ...request, tools: request.tools.filter(({ name }) => name !== "save") }),
      }),
    ],
  };

  test("each schema is one that the mode takes, and a null for an optional field is taken out again", async () => {
    const args = { city: "Oslo", days: null, note: null, at: [{ hour: null }] };
    const server = await serve(provider, [{ calls: [{ name: "weather", args }] }, "Done."]);

    await threadOn(server.model({ supportsStrictToolCalling: true }), { ...onlyThese, tools: [weather] }).say("Go");

    expect([server.refusals, new Set(strictOf(server.requests[0]))]).toEqual([[], new Set([true])]);
    expect(server.seen[1].results).toEqual(['{"city":"Oslo","note":null,"at":[{}]}']);
  });

  test("a tool that takes an open object turns the mode off", async () => {
    const label = defineTool({
      name: "label",
      description: "Labels.",
      schema: z.object({ tags: z.record(z.string(), z.string()) }),
      run: () => "ok",
    });
    const server = await serve(provider, ["Done."]);

    await threadOn(server.model({ supportsStrictToolCalling: true }), { tools: [label] }).say("Go");

    expect([server.refusals, new Set(strictOf(server.requests[0]))]).toEqual([[], new Set([false])]);
  });
});

test("Responses is told to leave optional arguments optional", async () => {
  const server = await serve("openai-responses", ["Done."]);

  await threadOn(server.model()).say("Go");

  expect(server.requests[0].tools).toContainEqual(expect.objectContaining({ name: "read_file", strict: false }));
});

test("Kimi gets its own long ids back, and others' in its form", async () => {
  const own = `functions.${"look_".repeat(5)}up:0`;
  const server = await serve("openai", [{ calls: [save({}, own)] }, "Done."]);

  await threadOn(server.model({ model: "kimi-k2" })).run({ messages: ["Go", ...called("toolu_1")] });

  expect(server.requests[1].messages.flatMap(({ tool_call_id }) => tool_call_id ?? [])).toEqual([
    "functions.save:0",
    own,
  ]);
});

test("a model behind initChatModel, withConfig and withRetry is known for what it is", async () => {
  const server = await serve("ollama", [{ calls: [save({ n: 1 }), { name: "ls" }] }, "Done."]);
  const lazy = await initChatModel("ollama:qwen3", { baseUrl: server.url });
  const { say } = threadOn(lazy.withConfig({ tags: ["mine"] }).withRetry({ stopAfterAttempt: 1 }), { way: "v3" });

  expect(answerOf(await say("Go"))).toEqual(["done", "Done."]);
  expect(server.seen[1].calls.map(({ name }) => name)).toEqual(["save", "ls"]);
});

test.each(PROVIDERS.filter((provider) => provider !== "mistral-openai"))(
  "a v3 stream of %s still comes in pieces",
  async (provider) => {
    const server = await serve(provider, [{ thinking: "Hm.", text: "Hello there." }], { thinking: true });
    const { agent, config } = threadOn(server.model());
    const pieces: string[] = [];

    const run = await agent.streamEvents({ messages: "Go" }, { ...config, version: "v3" });
    for await (const message of run.messages) for await (const piece of message.text) pieces.push(piece);

    expect(pieces).toEqual(["Hello ", "there."]);
  },
);

test("a rule can be turned off by its name, and a wrong name is refused with the right ones", async () => {
  const model = scriptedModel(["Done."]);

  await createAgent({ model, middleware: [createModelCompatMiddleware({ skip: ["whole-characters"] })] }).invoke({
    messages: HALF,
  });

  expect(model.requests[0].messages[0].content).toBe(HALF);
  expect(() => createModelCompatMiddleware({ skip: ["emoji"] })).toThrow("whole-characters");
});
