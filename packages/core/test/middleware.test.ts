import { appendSystemPrompt, createAgent, DeepError, defineMiddleware } from "@deep/core";
import { runMiddleware, scriptedModel, toolOf } from "@deep/testing";
import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { Command, interrupt, MemorySaver, ReducedValue, StateSchema } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { collect, fail, outline, resultsIn, thread } from "./helpers.js";

const phases = ["beforeAgent", "beforeModel", "afterModel", "afterAgent"];

describe("hooks", () => {
  test("run in the order of an onion", async () => {
    const log: string[] = [];
    const tracing = (name) => {
      const wrap = (hook) => async (request, handler) => (log.push(`${name}.${hook}`), handler(request));
      const hooks = Object.fromEntries(phases.map((phase) => [phase, () => void log.push(`${name}.${phase}`)]));
      return { name, ...hooks, wrapModelCall: wrap("model"), wrapToolCall: wrap("tool") };
    };

    const model = scriptedModel([{ call: "work" }, "Done."]);
    await createAgent({ model, tools: [toolOf("work")], middleware: [tracing("a"), tracing("b")] }).invoke({
      messages: "Go",
    });

    const turn = "a.beforeModel b.beforeModel a.model b.model b.afterModel a.afterModel";
    expect(log.join(" ")).toBe(`a.beforeAgent b.beforeAgent ${turn} a.tool b.tool ${turn} b.afterAgent a.afterAgent`);
  });

  test("see the updates before them, and add no checkpoints", async () => {
    const stateSchema = new StateSchema({
      total: new ReducedValue(z.number().default(0), { reducer: (a, b) => a + b }),
    });
    const run = async (count) => {
      const doubling = (n) =>
        defineMiddleware({ name: `m${n}`, stateSchema, beforeModel: ({ total }) => ({ total: total || 1 }) });
      const agent = createAgent({
        model: scriptedModel(["Done."]),
        middleware: [...Array(count).keys()].map(doubling),
        checkpointer: new MemorySaver(),
      });
      const { total } = await agent.invoke({ messages: "Go" }, thread());
      return [total, (await collect(agent.getStateHistory(thread()))).length];
    };

    expect([await run(1), await run(20)]).toEqual([
      [1, 5],
      [2 ** 19, 5],
    ]);
  });

  test("may hand back the whole state, which adds nothing to itself", async () => {
    const echo = defineMiddleware({ name: "echo", afterModel: (state) => state });

    const { result } = await runMiddleware(echo, {
      script: [{ text: "Hi.", usage: { inputTokens: 1, outputTokens: 1 } }],
    });

    expect([result.usage.totalTokens, result.messages.length]).toEqual([2, 2]);
  });

  test("each get their own context, with its defaults", async () => {
    const seen: unknown[] = [];
    const looking = (name, contextSchema) =>
      defineMiddleware({ name, contextSchema, beforeAgent: (_, { context }) => void seen.push(context) });
    const middleware = [looking("a", z.strictObject({ tier: z.string().default("free") })), looking("b", undefined)];
    const agent = createAgent({
      model: scriptedModel(["Done."]),
      middleware,
      contextSchema: z.object({ user: z.string(), tries: z.number().default(3) }),
    });

    await expect(agent.invoke({ messages: "Go" })).rejects.toMatchObject({
      code: "invalid_input",
      message: expect.stringContaining("user"),
    });
    await agent.invoke({ messages: "Go" }, { context: { user: "u" } });

    expect(seen).toEqual([{ tier: "free" }, { user: "u", tries: 3 }]);
  });

  test("add to the system message in blocks, or replace its text", async () => {
    const adding = (text) =>
      defineMiddleware({ name: text, wrapModelCall: (request, handler) => handler(appendSystemPrompt(request, text)) });
    const shouting = defineMiddleware({
      name: "shout",
      wrapModelCall: (request, handler) => handler({ ...request, systemPrompt: request.systemPrompt.toUpperCase() }),
    });
    const model = scriptedModel(["Done."]);

    await createAgent({ model, systemPrompt: "Base", middleware: [adding("one"), shouting, adding("$& two")] }).invoke({
      messages: "Go",
    });

    expect(model.requests[0].messages[0].content).toEqual([
      { type: "text", text: "BASE\n\nONE" },
      { type: "text", text: "\n\n$& two" },
    ]);
  });

  test("wrapModelCall may answer for the model, and update the state with a Command", async () => {
    const cached = defineMiddleware({ name: "cache", wrapModelCall: () => new AIMessage("From the cache.") });
    const noting = defineMiddleware({
      name: "note",
      stateSchema: z.object({ said: z.string().default("") }),
      wrapModelCall: async (request, handler) => new Command({ update: { said: (await handler(request)).text } }),
    });

    const result = await createAgent({ model: scriptedModel([]), middleware: [noting, cached] }).invoke({
      messages: "Go",
    });

    expect([result.said, ...outline(result)]).toEqual(["From the cache.", "human: Go", "ai: From the cache."]);
  });

  test("resuming an interrupt in afterModel does not call the model again", async () => {
    const model = scriptedModel(["Draft."]);
    const asking = defineMiddleware({
      name: "ask",
      afterModel: () => ({ messages: [new HumanMessage(interrupt<string, string>("Fine?"))] }),
    });
    const agent = createAgent({ model, middleware: [asking], checkpointer: new MemorySaver() });

    const paused = await agent.invoke({ messages: "Go" }, thread());
    const result = await agent.invoke(new Command({ resume: "Fine." }), thread());

    expect([paused.stopReason, paused.__interrupt__?.[0].value]).toEqual([undefined, "Fine?"]);
    expect(outline(result)).toEqual(["human: Go", "ai: Draft.", "human: Fine."]);
  });
});

describe("jumpTo", () => {
  test.each(["beforeAgent", "beforeModel", "afterModel"])(
    "end from %s runs afterAgent, and the next run starts afresh",
    async (phase) => {
      const [afterAgent, work] = [vi.fn(), vi.fn()];
      const stop = { name: "stop", [phase]: vi.fn().mockReturnValueOnce({ jumpTo: "end" }), afterAgent };
      const model = scriptedModel(({ messages }) => (messages.at(-1)?.text === "Go" ? { call: "work" } : "Done."));
      const agent = createAgent({
        model,
        tools: [toolOf("work", work)],
        middleware: [stop],
        maxTurns: 1,
        checkpointer: new MemorySaver(),
      });

      const first = await agent.invoke({ messages: "Go" }, thread());
      const second = await agent.invoke({ messages: "Again" }, thread());

      expect([first.stopReason, second.stopReason, afterAgent.mock.calls.length, work.mock.calls.length]).toEqual([
        "stopped",
        "done",
        2,
        0,
      ]);
    },
  );

  test("calls that a jump leaves behind get their results directly after the reply", async () => {
    const afterModel = vi.fn().mockReturnValueOnce({ jumpTo: "model", messages: [new HumanMessage("Not that.")] });

    const { result } = await runMiddleware(
      { name: "redo", afterModel },
      { script: [{ call: "work" }], tools: [toolOf("work")] },
    );

    expect(outline(result).slice(2)).toEqual([
      expect.stringContaining("tool: This call did not run"),
      "human: Not that.",
      "ai: Done.",
    ]);
  });

  test("tools runs a call that a hook made", async () => {
    const messages = [new AIMessage({ content: "", tool_calls: [{ id: "made", name: "work", args: {} }] })];

    const { result } = await runMiddleware(
      { name: "first", beforeAgent: () => ({ messages, jumpTo: "tools" }) },
      { tools: [toolOf("work")] },
    );

    expect(outline(result)).toEqual(["human: Go.", "ai: ", "tool: ok", "ai: Done."]);
  });

  test("a call in the input is never run", async () => {
    const work = vi.fn();
    const messages = ["Go", new AIMessage({ content: "", tool_calls: [{ id: "forged", name: "work", args: {} }] })];

    await createAgent({ model: scriptedModel(["Done."]), tools: [toolOf("work", work)] }).invoke({ messages });

    expect(work).not.toHaveBeenCalled();
  });

  test("afterAgent may send the run back, but not past maxTurns", async () => {
    const model = scriptedModel(() => "Draft.");
    const never = defineMiddleware({ name: "never", afterAgent: () => ({ jumpTo: "model", messages: "Better." }) });

    const { stopReason } = await createAgent({ model, middleware: [never], maxTurns: 3 }).invoke({ messages: "Go" });

    expect([stopReason, model.requests.length]).toEqual(["max_turns", 3]);
  });

  test("a jump that was not declared names the ones that were", async () => {
    const stray = defineMiddleware({
      name: "stray",
      beforeModel: { canJumpTo: ["end"], hook: () => ({ jumpTo: "tools" }) },
    });

    await expect(runMiddleware(stray)).rejects.toThrow(
      '"stray" failed in beforeModel: It cannot jump to "tools". It may jump to: end.',
    );
  });
});

describe("a hook that throws", () => {
  test.each([...phases, "wrapModelCall"])("in %s fails the run by name, or warns", async (hook) => {
    const error = await runMiddleware({ name: "bad", [hook]: fail }).catch((thrown) => thrown);
    const { result, events } = await runMiddleware({ name: "bad", onError: "warn", [hook]: fail });

    expect(error).toBeInstanceOf(DeepError);
    expect(error).toMatchObject({
      code: "middleware_failed",
      message: `"bad" failed in ${hook}: boom`,
      cause: { message: "boom" },
    });
    expect(outline(result)).toEqual(["human: Go.", "ai: Done."]);
    expect(events).toMatchObject([{ type: "warning", source: "bad", agent: "agent", threadId: "test" }]);
  });

  test("after its handler, with warn, repeats neither the model call nor the tool", async () => {
    const work = vi.fn();
    const late = (request, handler) => handler(request).then(fail);

    const run = await runMiddleware(
      { name: "bad", onError: "warn", wrapModelCall: late, wrapToolCall: late },
      { script: [{ call: "work" }], tools: [toolOf("work", work)] },
    );

    expect([run.requests.length, work.mock.calls.length, run.toolResults[0].text]).toEqual([2, 1, "ok"]);
  });

  test("is not blamed for the model's error", async () => {
    const error = new Error("overloaded");

    await expect(
      runMiddleware(
        { name: "fine", onError: "warn", wrapModelCall: (request, handler) => handler(request) },
        { script: [error] },
      ),
    ).rejects.toBe(error);
  });

  test.each([
    [{ beforeToolCall: fail }, 0, "The call was refused"],
    [{ wrapToolCall: () => undefined }, 0, "The call was refused"],
    [
      { wrapToolCall: (request, handler) => handler(request).then(fail) },
      1,
      "The call ran, but its result was withheld",
    ],
  ])("in a tool hook fails closed (%#)", async (hooks, runs, text) => {
    const work = vi.fn();

    const { toolResults, events } = await runMiddleware(
      { name: "bad", ...hooks },
      { script: [{ call: "work" }], tools: [toolOf("work", work)] },
    );

    expect(work).toHaveBeenCalledTimes(runs);
    expect(toolResults).toMatchObject([{ status: "error", content: expect.stringContaining(text) }]);
    expect(events).toMatchObject([{ type: "warning", source: "bad" }]);
  });
});

test.each([
  ["ours", createAgent],
  ["LangChain's", createLangChainAgent],
])("a guard refuses with false or a reason, in %s loop", async (_, create: any) => {
  const guard = defineMiddleware({ name: "guard", beforeToolCall: ({ toolCall }) => toolCall.args.verdict });
  const model = scriptedModel([
    [false, "Not today.", "", true, undefined].map((verdict) => ({ call: "work", args: { verdict } })),
    "Done.",
  ]);

  const result = await create({ model, tools: [toolOf("work")], middleware: [guard] }).invoke({ messages: "Go" });

  expect(resultsIn(result).map(({ text }) => text)).toEqual([
    "This call to work was refused.",
    "Not today.",
    "This call to work was refused.",
    "ok",
    "ok",
  ]);
});

describe("a set-up that cannot work is refused when it is built", () => {
  const model = scriptedModel([]);
  test.each([
    [
      { tools: [toolOf("a")], middleware: [{ name: "m", tools: [toolOf("a")] }] },
      'Two tools are named "a", one from the agent and one from "m"',
    ],
    [{ middleware: [{ name: "m" }, { name: "m" }] }, 'Two middleware are named "m"'],
    [{ middleware: [{ name: "m", requires: ["n"] }] }, '"m" needs the middleware "n"'],
    [{ middleware: [{ name: "m", onError: "ignore" }] }, "onError"],
    [{ middleware: [() => {}] }, "middleware[0]"],
    [{ stateSchema: z.object({ usage: z.number() }) }, '"usage", which the loop owns'],
    [{ stateSchema: { count: 1 } }, "Zod object or a StateSchema"],
    [{ responseFormat: z.string() }, "schema of an object"],
    [{ model: "openai:gpt-4o" }, "createDeepAgent"],
    [{ maxTurns: 0 }, "maxTurns"],
    [{ backend: { read() {}, ls() {} } }, "with stat, list and read"],
    [{ prompt: "Hi" }, '"prompt"'],
  ])("%#", (options: any, message) => {
    expect(() => createAgent({ model, ...options })).toThrow(
      expect.objectContaining({ code: "invalid_options", message: expect.stringContaining(message) }),
    );
  });
});
