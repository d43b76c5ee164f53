import { classifyModelError, createAgent, defineMiddleware } from "@deep/core";
import { createModelFallbackMiddleware } from "@deep/middleware-model-fallback";
import { scriptedModel, toolOf } from "@deep/testing";
import { AIMessage } from "@langchain/core/messages";
import { MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent, modelRetryMiddleware } from "langchain";
import { afterEach, describe, expect, test, vi } from "vitest";
import { PROVIDERS } from "#support/providers.js";
import { agentOn, ask, MODES, serve } from "./harness.js";

afterEach(() => void vi.useRealTimers());

const limited = (seconds) => ({ status: 429, headers: { "retry-after": String(seconds) } });
const answer = async (agent, mode?) => (await ask(agent, mode)).at(-1).text;

describe.each(PROVIDERS)("with %s first", (provider) => {
  const chain = (script) =>
    Promise.all([serve(provider, script), serve(provider === "openai" ? "anthropic" : "openai", () => "Backup.")]);

  test.each(MODES)("a rate limit fails over, and every thread honours Retry-After (%s)", async (mode) => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const servers = await chain([limited(45), "Primary."]);
    const { agent, events } = agentOn(servers);

    expect(await answer(agent, mode)).toBe("Backup.");
    expect(events).toMatchObject([{ type: "model_failed", kind: "rate_limit" }, { type: "model_fallback" }]);
    vi.advanceTimersByTime(44_000);
    expect(await answer(agent, mode)).toBe("Backup.");
    vi.advanceTimersByTime(1000);
    expect(await answer(agent, mode)).toBe("Primary.");
  });

  test("a transient error is retried on the same model", async () => {
    const { agent } = agentOn(await chain([{ status: 500 }, { status: 529 }, "Primary."]));

    expect(await answer(agent)).toBe("Primary.");
  });

  test("an outage costs three attempts once, with or without tools", async () => {
    const servers = await chain(() => ({ status: 503 }));
    const { agent } = agentOn(servers, {}, { tools: [] });

    expect([await answer(agent), await answer(agent)]).toEqual(["Backup.", "Backup."]);
    expect(servers[0].requests).toHaveLength(3);
  });

  test.each([401, 404])("status %i is never retried", async (status) => {
    const servers = await chain(() => ({ status }));

    expect(await answer(agentOn(servers).agent)).toBe("Backup.");
    expect(servers[0].requests).toHaveLength(1);
  });

  test("an overflow is thrown on, for summarization to catch", async () => {
    const servers = await chain([{ status: 400, message: "prompt is too long: 300000 tokens > 200000 maximum" }]);

    const error = await ask(agentOn(servers).agent).catch((thrown) => thrown);

    expect(classifyModelError(error).kind).toBe("overflow");
    expect(servers.map(({ requests }) => requests.length)).toEqual([1, 0]);
  });

  test.each(MODES.flatMap((mode) => [[mode, "reset"] as const, [mode, "end"] as const]))(
    "a reply that dies leaves no half message, and its calls do not run (%s, %s)",
    async (mode, dies) => {
      const { agent, events } = agentOn(await chain([{ text: "Half", calls: [{ name: "look" }], dies }, "Whole."]));

      expect((await ask(agent, mode)).map(({ text }) => text)).toEqual(["Go", "Whole."]);
      expect(events).toMatchObject([{ type: "model_failed", kind: "transient" }]);
    },
  );

  test("an abort during a call tries nothing else", async () => {
    const controller = new AbortController();
    const servers = await chain(() => (controller.abort(new Error("Stop.")), { hangs: true }));
    const { agent, events } = agentOn(servers);

    await expect(agent.invoke({ messages: "Go" }, { signal: controller.signal })).rejects.toThrow("Stop.");
    expect([events, servers[1].requests]).toEqual([[], []]);
  });

  test.each(MODES)("it works in LangChain's createAgent (%s)", async (mode) => {
    const [first, second] = await chain([{ calls: [{ name: "look" }] }, limited(45)]);
    const middleware = [createModelFallbackMiddleware({ models: [second.model()] })];
    const agent = createLangChainAgent({ model: first.model({ maxRetries: 6 }), tools: [toolOf("look")], middleware });

    expect((await ask(agent, mode)).map(({ text }) => text)).toEqual(["Go", "", "ok", "Backup."]);
    expect(first.requests).toHaveLength(2);
  });
});

test("on a stream, the event comes between the dead text and the new", async () => {
  const { agent } = agentOn([await serve("openai", [{ text: "Half", dies: "end" }, "Whole."])]);

  let shown = "";
  for await (const [mode, chunk] of (await agent.stream(
    { messages: "Go" },
    { streamMode: ["messages", "custom"] },
  )) as any) {
    if (mode === "messages") shown += chunk[0].text;
    else if (chunk.type === "model_failed") shown += "|";
  }

  expect(shown).toBe("Half|Whole.");
});

test("when every model is cooling, a short wait is made and a long one refused", async () => {
  const server = await serve("openai", [limited(0.05), "Back.", limited(3600)]);
  const { agent } = agentOn([server]);

  expect(await answer(agent)).toBe("Back.");
  await expect(ask(agent)).rejects.toThrow(/openai:gpt-4o: cooling down for another 3\d{3} s/);
  await expect(ask(agent)).rejects.toThrow("cooling down");
  expect(server.requests).toHaveLength(3);
});

test("a provider that keeps asking for no wait is given up on", async () => {
  const server = await serve("openai", () => limited(0));

  await expect(ask(agentOn([server]).agent)).rejects.toMatchObject({ code: "models_failed" });
  expect(server.requests).toHaveLength(3);
});

test("an abort ends a wait", async () => {
  const [server, controller] = [await serve("openai", [limited(59)]), new AbortController()];
  const { agent } = agentOn([server], {}, { onEvent: () => setImmediate(() => controller.abort(new Error("Stop."))) });

  await expect(agent.invoke({ messages: "Go" }, { signal: controller.signal })).rejects.toThrow("Stop.");
  expect(server.requests).toHaveLength(1);
});

test("when all fail, one error lists each cause, an outer retry layer gives up, and the thread resumes", async () => {
  const first = await serve("openai", [{ status: 500, message: "Broken." }, "Back."]);
  const second = await serve("anthropic", [{ status: 401, message: "Bad key." }]);
  const before = [modelRetryMiddleware({ onFailure: "error" })];
  const { agent } = agentOn(
    [first, second],
    { maxRetries: 0, coolDownMs: 0 },
    { before, checkpointer: new MemorySaver() },
  );
  const config = { configurable: { thread_id: "a" } };

  await expect(agent.invoke({ messages: "Go" }, config)).rejects.toMatchObject({
    code: "models_failed",
    message: expect.stringMatching(/openai:gpt-4o: .*Broken.*anthropic:claude-sonnet-4-6: .*Bad key/s),
    cause: { errors: [{ status: 500 }, { status: 401 }] },
  });
  expect((await agent.invoke(null, config)).messages.map(({ text }) => text)).toEqual(["Go", "Back."]);
});

test("a later middleware's error or own reply is not taken for the model's", async () => {
  const wrapModelCall = vi
    .fn()
    .mockReturnValueOnce(new AIMessage("Cached."))
    .mockRejectedValue(new Error("Timed out."));
  const { agent } = agentOn(
    [await serve("openai", [])],
    {},
    { after: [defineMiddleware({ name: "inner", wrapModelCall })] },
  );

  expect(await answer(agent)).toBe("Cached.");
  await expect(ask(agent)).rejects.toMatchObject({ code: "middleware_failed" });
  expect(wrapModelCall).toHaveBeenCalledTimes(2);
});

test("a model that never says why it stopped is believed", async () => {
  const model = scriptedModel([new AIMessage("Quiet.")]);

  expect(await answer(createAgent({ model, middleware: [createModelFallbackMiddleware()] }))).toBe("Quiet.");
});

test("a model's name is refused at build", () => {
  expect(() => createModelFallbackMiddleware({ models: ["openai:gpt-4o"] } as any)).toThrow("Expected a chat model");
});
