import { ALL_PROVIDERS, endingsOf, startProvider } from "#support/providers.js";
import { AIMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import { concat } from "@langchain/core/utils/stream";
import { describe, expect, onTestFinished, test } from "vitest";

const EVERY = [...ALL_PROVIDERS, "mistral-openai"] as const;
const CLAUDE = ["anthropic", "bedrock"] as const;
const ID = "abcdefghi";
const MEGABYTE = 1024 * 1024;

const ways = {
  invoke: (model, messages) => model.invoke(messages),
  async stream(model, messages) {
    let reply;
    for await (const chunk of await model.stream(messages)) reply = reply ? concat(reply, chunk) : chunk;
    return reply;
  },
};

async function start(provider, script: any = () => "Fine.", options = {}) {
  const server = await startProvider(provider, script, options);
  onTestFinished(() => server.close());
  return { ...server, withTools: (tools = [toolOf()], fields = {}) => server.model(fields).bindTools!(tools) };
}

const objectOf = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const toolOf = (name = "look", parameters: object = objectOf({ n: { type: "number" } }), rest = {}) => ({
  type: "function",
  function: { name, description: "Looks.", parameters, ...rest },
});
const user = (content: any = "Go") => new HumanMessage({ content });
const says = (content) => new AIMessage({ content });
const calls = (...list) =>
  new AIMessage({ content: "", tool_calls: list.map((call) => ({ id: ID, name: "look", args: {}, ...call })) });
const result = (id = ID, content: any = "Seen") => new ToolMessage({ tool_call_id: id, name: "look", content });
const round = (call) => [user(), calls(call), result(call.id)];
const resultsOf = (reply) => reply.tool_calls.map(({ id, args }) => result(id, `Saw ${args.n}`));
const look = (n) => ({ name: "look", args: { n } });
const text = (value, rest = {}) => ({ type: "text", text: value, ...rest });

function png(side = 1, bytes = 64) {
  const data = Buffer.alloc(bytes);
  data.write("89504e470d0a1a0a0000000d49484452", "hex");
  data.writeUInt32BE(side, 16);
  data.writeUInt32BE(side, 20);
  return data.toString("base64");
}
const image = (data = png(), type = "image/png") => ({
  type: "image_url",
  image_url: { url: `data:${type};base64,${data}` },
});
const images = (count, data = png()) => [user([text("See"), ...Array(count).fill(image(data))])];
const pdf = (name, content = "%PDF-1.4") => ({
  type: "document",
  document: { name, format: "pdf", source: { bytes: Buffer.from(content) } },
});

describe.each(EVERY)("%s", (provider) => {
  describe.each(Object.entries(ways))("by %s", (_, ask) => {
    test("text and calls go there and back", async () => {
      const usage = { inputTokens: 70, outputTokens: 8 };
      const server = await start(provider, [{ calls: [look(1), look(2)], usage }, "Both 🙂 seen."]);
      const history = [new SystemMessage("Help."), user()];

      const first = await ask(server.withTools(), history);
      const second = await ask(server.withTools(), [...history, first, ...resultsOf(first)]);

      expect(first.usage_metadata).toMatchObject({ input_tokens: 70, output_tokens: 8 });
      expect(second.text).toBe("Both 🙂 seen.");
      expect(server.seen[1]).toMatchObject({
        system: "Help.",
        text: "Go\nSaw 1\nSaw 2",
        calls: [look(1), look(2)],
        results: ["Saw 1", "Saw 2"],
        tools: ["look"],
      });
    });

    test("an empty reply has no text, and a dropped connection or a status is an error", async () => {
      // Google's older SDK leaves a rejection unhandled when a stream is reset.
      const dies = provider === "google-genai" && ask === ways.stream ? { status: 500 } : { text: "Ha", dies: "reset" };
      const server = await start(provider, [{}, dies, { status: 429, message: "Slow down." }]);

      expect((await ask(server.model(), "Go")).text).toBe("");
      await expect(ask(server.model(), "Go")).rejects.toThrow(/./);
      await expect(ask(server.model(), "Go")).rejects.toThrow("Slow down.");
      expect(server.requests).toHaveLength(3);
    });
  });

  test("an image is seen, unless the model is blind or the data is no image", async () => {
    const [server, blind] = [await start(provider), await start(provider, [], { blind: true })];

    await server.model().invoke(images(1));
    await expect(server.model().invoke(images(1, btoa("<html>")))).rejects.toThrow(/image/i);
    await expect(blind.model().invoke(images(1))).rejects.toThrow(/image/i);

    expect([server.seen.map((view) => view.images), server.refusals.length, blind.seen]).toEqual([[1], 1, []]);
  });
});

describe.each(ALL_PROVIDERS.filter((provider) => provider !== "ollama"))("%s", (provider) => {
  test("half an emoji is refused, and an escape that only looks like one is not", async () => {
    const server = await start(provider);

    await server.model().invoke("🙂 \\ud83d");
    await expect(server.model().invoke("🙂".slice(0, 1))).rejects.toThrow(/JSON|parsing/);
  });

  test("usage tells a request's size, and one past the window is refused", async () => {
    const server = await start(provider, ["Fits."], { windowTokens: 100 });

    await expect(server.model().invoke("x".repeat(404))).rejects.toThrow(/too long|context|token count/);
    expect((await server.model().invoke("x".repeat(400))).usage_metadata).toMatchObject({ input_tokens: 100 });
  });
});

test("Ollama drops old messages past its context, in silence", async () => {
  const server = await start("ollama", undefined, { windowTokens: 100_000 });
  const history = [new SystemMessage("Help."), user("x".repeat(20_000)), says("Yes."), user("Next")];

  await server.model().invoke(history);
  await server.model({ numCtx: 8192 }).invoke(history);

  expect(server.seen[0]).toMatchObject({ system: "Help.", text: "Yes.\nNext" });
  expect(server.truncations).toMatchObject([{ droppedMessages: 1, limitTokens: 4096 }]);
});

test.each([
  ["anthropic", { refusal: "refusal", pause: "pause_turn", window: "window_exceeded", error: "Overloaded" }],
  ["openai", { refusal: '"refusal":"So"', filter: "content_filter", error: "had an error" }],
  ["openai-responses", { refusal: '"refusal":"So"', filter: "content_filter", error: "had an error" }],
  ["google", { refusal: "SAFETY", filter: "PROHIBITED", malformed_call: "MALFORMED", error: "OTHER" }],
  ["google-genai", { refusal: "SAFETY", filter: "PROHIBITED", malformed_call: "MALFORMED", error: "OTHER" }],
  ["ollama", { malformed_call: "parsing tool call", error: "running the model" }],
  ["mistral", { window: "model_length", error: '"error"' }],
  [
    "bedrock",
    { refusal: "filtered", filter: "guardrail", window: "window", malformed_call: "malformed", error: "unexpected" },
  ],
] as const)("%s ends a reply in its own words", async (provider, words) => {
  const endings = endingsOf(provider);
  const server = await start(provider, [...endings.map((ending) => ({ text: "So", ending })), { cutOff: true }]);
  const outcome = () => server.model().invoke("Go").then(JSON.stringify, String);

  expect(endings).toEqual(Object.keys(words));
  for (const ending of endings) expect(await outcome()).toContain(words[ending]);
  expect(await outcome()).toMatch(/max_tokens|length/i);
});

describe("thinking", () => {
  const thinks = { thinking: "Hmm.", calls: [look(1), look(2)] };

  async function think(provider, reply = {}, ask = ways.invoke) {
    const server = await start(provider, () => ({ ...thinks, ...reply }), { thinking: true });
    const first = await ask(server.withTools(), [user()]);
    return { server, first, history: [user(), first, ...resultsOf(first)] };
  }
  const edited = (reply, content) => new AIMessage({ content, tool_calls: reply.tool_calls });

  describe.each(Object.entries(ways))("by %s", (_, ask) => {
    test.each([...CLAUDE, "openai-responses", "google", "google-genai"])("%s takes its own back", async (provider) => {
      const { server, history } = await think(provider, {}, ask);

      await ask(server.withTools(), history);

      expect(server.seen[1]!.thinking).toBe(1);
    });

    test.each(["anthropic", "openai-responses"])("%s takes it back between calls", async (provider) => {
      const { server, history } = await think(provider, { interleaved: true }, ask);

      await ask(server.withTools(), history);

      expect(server.seen[1]!.thinking).toBe(2);
    });
  });

  test.each(["ollama", "mistral"])("%s shows it", async (provider) => {
    expect(JSON.stringify((await think(provider)).first)).toContain("Hmm.");
  });

  test.each(CLAUDE)("%s binds it to the system prompt, the tools and the messages before it", async (provider) => {
    const { server, history } = await think(provider);
    const model = server.withTools();

    await expect(model.invoke([new SystemMessage("New."), ...history])).rejects.toThrow("`system` prompt differs");
    await expect(server.withTools([toolOf("other")]).invoke(history)).rejects.toThrow("`tools` list differs");
    await expect(model.invoke(history.with(0, user("Stop")))).rejects.toThrow("bound to a different conversation");
  });

  test("Anthropic lets cache markers move and the oldest blocks go, but no block in the middle", async () => {
    const { server, history } = await think("anthropic");
    const model = server.withTools();
    for (let turn = 0; turn < 2; turn++) {
      const reply = await model.invoke(history);
      history.push(reply, ...resultsOf(reply));
    }
    const without = (index) => history.with(index, edited(history[index], ""));

    await model.invoke(history.with(0, user([text("Go", { cache_control: { type: "ephemeral" } })])));
    await model.invoke(without(1));
    await expect(model.invoke(without(4))).rejects.toThrow("that preceded this one");
  });

  test("Anthropic drops a block that no longer fits, if asked to with the beta", async () => {
    const { server, history } = await think("anthropic");
    const thinking = { type: "adaptive", block_binding: { prefix_mismatch_behavior: "drop_block" } };
    const ask = (betas) => server.withTools(undefined, { thinking, betas }).invoke(history.with(0, user("Stop")));

    await expect(ask([])).rejects.toThrow("block_binding: Extra inputs");
    expect(JSON.stringify(await ask(["thinking-binding-controls-2026-08-01"]))).toContain("thinking_dropped");
  });

  test("Anthropic refuses blocks out of order, a message that ends in one, and a forced call", async () => {
    const { server, first, history } = await think("anthropic", { interleaved: true });
    const model = server.withTools();
    const [one, call, two, otherCall] = first.content;

    await expect(model.invoke(history.with(1, edited(first, [one, two, call, otherCall])))).rejects.toThrow("modified");
    await expect(model.invoke([user(), says([one]), user()])).rejects.toThrow("final block");
    await expect(model.invoke([user()], { tool_choice: "any" })).rejects.toThrow("not supported for this model");
  });

  test("Responses keeps a reasoning item and its follower together", async () => {
    const { server, first, history } = await think("openai-responses");
    const [reasoning, call, otherCall] = first.response_metadata.output;
    const ask = (...output) => {
      const reply = new AIMessage({ content: "", tool_calls: first.tool_calls, response_metadata: { output } });
      return server.withTools().invoke(history.with(1, reply));
    };

    await ask({ ...call, id: undefined }, otherCall);
    await expect(ask(call, otherCall)).rejects.toThrow("without its required 'reasoning' item");
    await expect(ask(reasoning, otherCall, call)).rejects.toThrow("without its required following item");
    await expect(ask(reasoning, reasoning, call)).rejects.toThrow("Duplicate item");
    await expect(ask({ ...reasoning, id: "rs_1" }, call)).rejects.toThrow("not found");
    await expect(ask({ ...reasoning, encrypted_content: "x" }, call)).rejects.toThrow("could not be verified");
  });
});

test("Anthropic takes a paused reply back as the last message", async () => {
  const server = await start("anthropic", [{ text: "Let me search.", ending: "pause" }, "Found."]);

  const paused = await server.model().invoke("Go");

  expect((await server.model().invoke([user(), paused])).text).toBe("Found.");
});

const thought = (rest) => [user(), says([{ type: "thinking", thinking: "Hmm.", ...rest }, text("So")]), user()];
const marked = text("Go", { cache_control: { type: "ephemeral" } });
const strictly = (parameters) => [toolOf("look", parameters, { strict: true })];
const taking = (schema) => [toolOf("look", objectOf({ n: schema }))];
const unanswered = [user(), calls({}), user()];
const unasked = [user(), says("So"), result()];
const prefilled = [user(), says("So")];

/** For each provider: the words of a refusal, the messages that earn it, and the tools if they matter. */
const REFUSED: Record<string, [words: string, messages: unknown[], tools?: any[]][]> = {
  anthropic: [
    ["non-whitespace text", [user([text("Go"), text(" ")])]],
    ["non-empty content", [user(), says(""), user()]],
    ["signature: Field required", thought({})],
    ["Invalid `signature`", thought({ signature: "foreign" })],
    ["maximum of 4 blocks", [user(Array(5).fill(marked))]],
    ["custom.name: String should match", [user()], [toolOf("a.b")]],
    ["names must be unique", [user()], [toolOf(), toolOf()]],
    ["input_schema.type: Field required", [user()], [toolOf("look", {})]],
    ["explicitly set to false", [user()], [{ name: "look", input_schema: objectOf({}), strict: true }]],
    ["tool_use.id: String should match", round({ id: "functions.look:0" })],
    ["ids must be unique", [...round({}), calls({}), result()]],
    ["without `tool_result` blocks", unanswered],
    ["unexpected `tool_use_id`", unasked],
    ["a single result", [...round({}), result()]],
    ["if `is_error` is true", [user(), calls({}), user([{ type: "tool_result", tool_use_id: ID, is_error: true }])]],
    ["prefill", prefilled],
    ["appears to be a image/png", [user([image(png(), "image/jpeg")])]],
    ["8000 pixels", images(1, png(8001))],
    ["2000 pixels", images(21, png(2001))],
    ["too many images", images(101)],
    ["5 MB maximum", images(1, png(1, 4 * MEGABYTE))],
    ["exceeds the maximum size", [user("x".repeat(32 * MEGABYTE))]],
  ],
  bedrock: [
    ["must start with a user", [says("So"), user()]],
    ["must alternate", [...round({}), user()]],
    ["is blank", [user([text("Go"), text(" ")])]],
    ["is empty", [user(), says(""), user()]],
    ["toolConfig field must be defined", round({}), []],
    ["toolSpec.name", [user()], [toolOf("a.b")]],
    ["toolUse.name", round({ name: "a.b" })],
    ["less than or equal to 64", round({ id: "x".repeat(65) })],
    ["Expected toolResult blocks", unanswered],
    ["exceeds the number of toolUse", unasked],
    ["document file name", [user([text("See"), pdf("a.pdf")])]],
    ["duplicate document names", [user([text("See"), pdf("a"), pdf("a")])]],
    ["more than 5 documents", [user([text("See"), ...["a", "b", "c", "d", "e", "f"].map((name) => pdf(name))])]],
    ["text block must be included", [user([pdf("a")])]],
    ["PDF specified was not valid", [user([text("See"), pdf("a", "<html>")])]],
    ["signature: Field required", [user(), says([{ type: "reasoning", reasoning: "Hmm." }, text("So")]), user()]],
    ["2000 pixels", images(21, png(2001))],
    ["prefill", prefilled],
  ],
  openai: [
    ["cache_control", [user([marked])]],
    ["Invalid value: 'mystery'", [user([{ type: "mystery" }])]],
    ["only allowed for messages with role 'user'", [user(), calls({}), result(ID, [image()])]],
    ["empty array", [user([])]],
    ["maximum length 40", round({ id: "x".repeat(41) })],
    ["tool_calls[0].function.name", round({ name: "a.b" })],
    ["tools[0].function.name", [user()], [toolOf("a.b")]],
    ["array too long", [user()], Array(129).fill(toolOf())],
    ["Duplicate value", [user(), calls({}, {}), result(), result()]],
    ["did not have response messages", unanswered],
    ["must be a response to", unasked],
    ["missing items", [user()], taking({ type: "array" })],
    ["'additionalProperties' is required", [user()], strictly(objectOf({}))],
    ["Missing 'n'", [user()], strictly(objectOf({ n: { type: "number" } }, { additionalProperties: false }))],
    ["Too many images", images(501)],
  ],
  "openai-responses": [
    ["maximum length 64", round({ id: "x".repeat(65) })],
    ["input[2].name", round({ name: "a.b" })],
    ["tools[0].name", [user()], [toolOf("a.b")]],
    ["No tool output found", unanswered],
    ["No tool call found", unasked],
    ["missing items", [user()], taking({ type: "array" })],
  ],
  "google-genai": [
    ['Unknown name "const"', [user()], taking({ const: 1 })],
    ['Unknown name "exclusiveMinimum"', [user()], taking({ type: "number", exclusiveMinimum: 0 })],
    ['Unknown name "propertyNames"', [user()], taking({ type: "object", propertyNames: {} })],
    ["cannot start list", [user()], taking({ type: ["string", "null"] })],
    ["TYPE_STRING", [user()], taking({ type: "number", enum: [1] })],
    ["items: missing field", [user()], taking({ type: "array" })],
    ["property is not defined", [user()], [toolOf("look", objectOf({}, { required: ["n"] }))]],
    ["Invalid function name", [user()], [toolOf("a b")]],
    ["Duplicate function", [user()], [toolOf(), toolOf()]],
    ["parts must not be empty", [user(), says(""), user()]],
    ["number of function response parts", [user(), calls({}, { id: "other" }), result()]],
    ["function response turn comes", unasked],
    ["function call turn comes", [user(), says("So"), calls({}), result()]],
    ["payload size", [user("x".repeat(20 * MEGABYTE))]],
  ],
  mistral: [
    ["'user' after role 'tool'", [...round({}), user()]],
    ["Expected last role", prefilled],
    ["either content or tool_calls", [user(), says(""), user()]],
    ["Function name was a.b", round({ name: "a.b" })],
    ["Unexpected tool call id", unasked],
    ["maximum allowed of 8", images(9)],
  ],
  "mistral-openai": [
    ["'user' after role 'tool'", [...round({}), user()]],
    ["with a length of 9", round({ id: "call_1" })],
    ["Not the same number", unanswered],
    ["extra_forbidden", [user([marked])]],
    ['"assistant","name"', [user(), new AIMessage({ content: "So", name: "model" }), user()]],
    ["union_tag_invalid", [user([{ type: "mystery" }])]],
  ],
};

describe.each(Object.entries(REFUSED))("%s refuses", (provider, cases) => {
  test.each(cases)("with %s", async (words, messages, tools) => {
    const server = await start(provider);

    await expect(server.withTools(tools).invoke(messages as any)).rejects.toThrow(/./);

    expect([server.refusals, server.seen]).toEqual([[expect.stringContaining(words)], []]);
  });
});

test.each(["openai", "openai-responses"])("%s refuses a loose schema in strict mode", async (provider) => {
  const server = await start(provider);

  const model = server.model().bindTools!([toolOf()], { strict: true } as object);

  await expect(model.invoke("Go")).rejects.toThrow("'additionalProperties' is required");
});

// Google's clients repair these on their own, so the bodies are written by hand.
describe("Gemini, when it thinks", () => {
  const asks = { role: "user", parts: [{ text: "Go" }] };
  const answers = { role: "user", parts: [{ functionResponse: { name: "look", response: {} } }] };
  const looks = (rest = {}) => ({ role: "model", parts: [{ functionCall: { name: "look" }, ...rest }] });

  test.each([
    ["refuses an unsigned call", [asks, looks(), answers], "missing a thought_signature"],
    ["takes one from an earlier turn", [asks, looks(), answers, asks], "Fine."],
    ["takes a dummy", [asks, looks({ thoughtSignature: "skip_thought_signature_validator" }), answers], "Fine."],
    ["refuses a foreign signature", [asks, looks({ thoughtSignature: btoa("foreign") }), answers], "Corrupted"],
    ["refuses an unknown field", [asks, looks({ type: "functionCall" }), answers], "Unknown name"],
    ["refuses a part with no data", [{ role: "user", parts: [{}] }], "required oneof"],
    ["refuses to go on from its own turn", [asks, { ...asks, role: "model" }], "ending with a model turn"],
  ])("%s", async (_, contents, words) => {
    const { url } = await start("google", undefined, { thinking: true });

    const body = JSON.stringify({ contents });
    const response = await fetch(`${url}/v1beta/models/gemini:generateContent`, { method: "POST", body });

    expect(await response.text()).toContain(words);
  });
});
