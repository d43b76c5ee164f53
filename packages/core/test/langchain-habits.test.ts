import { createAgent, DeepError } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { ModelRefusalError } from "@langchain/core/errors";
import { AIMessage, SystemMessage } from "@langchain/core/messages";
import { MemorySaver } from "@langchain/langgraph";
import { createMiddleware, MiddlewareError, modelRefusalMiddleware, modelRetryMiddleware } from "langchain";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { collect, outline, thread } from "./helpers.js";

describe("the system prompt", () => {
  test.each([
    ["is undefined", { systemMessage: undefined }, []],
    ["has only empty text", { systemMessage: new SystemMessage({ content: [{ type: "text", text: "" }] }) }, []],
    ["gives way to new text", { systemMessage: undefined, systemPrompt: "Rhyme." }, ["system: Rhyme."]],
  ])("is not sent if a hook's message %s", async (_, change, sent) => {
    const model = scriptedModel(["Done."]);
    const wrapModelCall = (request, handler) => handler({ ...request, ...change });
    const middleware = [createMiddleware({ name: "change", wrapModelCall })];

    await createAgent({ model, systemPrompt: "Be brief.", middleware }).invoke({ messages: "Go" });

    expect(outline(model.requests[0])).toEqual([...sent, "human: Go"]);
  });
});

describe("a hook that hands back the state that it got", () => {
  const stateSchema = z.object({ visits: z.number().default(0) });

  /** Gives the result of a run and the thread as it is loaded afterwards. */
  async function run(hooks, script: Parameters<typeof scriptedModel>[0] = ["Done."]) {
    const agent = createAgent({
      model: scriptedModel(script),
      tools: [toolOf("look", () => "secret")],
      middleware: [createMiddleware({ name: "edit", stateSchema, ...hooks })],
      checkpointer: new MemorySaver(),
    });
    // Long enough that the log is stored as its updates.
    const result = await agent.invoke({ messages: "Go. ".repeat(10_000) }, thread());
    return [result, (await agent.getState(thread())).values];
  }

  test("keeps a value that it assigned", async () => {
    const states = await run({ beforeModel: (state) => Object.assign(state, { visits: 3 }) });

    expect(states).toMatchObject([{ visits: 3 }, { visits: 3 }]);
  });

  test("gets the default for a value that it cleared", async () => {
    const states = await run({
      beforeModel: () => ({ visits: 3 }),
      afterModel: (state) => ({ ...state, visits: undefined }),
    });

    expect(states).toMatchObject([{ visits: 0 }, { visits: 0 }]);
  });

  test.each([
    ["the same list", (messages) => messages],
    ["a copy of the list", (messages) => [...messages]],
  ])("saves the messages that it edited in %s", async (_, handBack) => {
    const beforeModel = ({ messages }) => {
      for (const message of messages) if (message.type === "tool") message.content = "hidden";
      return { messages: handBack(messages) };
    };

    const states = await run({ beforeModel }, [[{ call: "look" }, { call: "look" }], "Done."]);

    for (const state of states) expect(outline(state).slice(2)).toEqual(["tool: hidden", "tool: hidden", "ai: Done."]);
  });

  test("streams no message a second time", async () => {
    const same = (state) => state;
    const echo = createMiddleware({ name: "echo", beforeModel: same, afterModel: same, afterAgent: same });
    const streamed = async (middleware) => {
      const agent = createAgent({
        model: scriptedModel([{ call: "look" }, "Done."]),
        tools: [toolOf("look")],
        middleware,
      });
      const chunks = await collect(agent.stream({ messages: "Go" }, { streamMode: "messages" }));
      return outline({ messages: chunks.map(([message]) => message) });
    };

    expect(await streamed([echo])).toEqual(await streamed([]));
  });
});

describe("what a wrapper of model calls throws", () => {
  const refusal = () => new AIMessage({ content: [{ type: "refusal", refusal: "Not that." }] });
  const watching = (seen) =>
    createMiddleware({
      name: "watch",
      wrapModelCall: (request, handler) =>
        Promise.resolve(handler(request)).catch((error) => {
          seen.push(error);
          throw error;
        }),
    });

  test("is a MiddlewareError to the wrappers around it, and middleware_failed to the caller", async () => {
    const [seen, cause] = [[] as unknown[], new Error("No quota.")];
    const failing = createMiddleware({ name: "quota", wrapModelCall: () => Promise.reject(cause) });
    const agent = createAgent({ model: scriptedModel([]), middleware: [watching(seen), failing] });

    const error = await agent.invoke({ messages: "Go" }).catch((thrown) => thrown);

    expect([seen[0], error].map((each) => MiddlewareError.isInstance(each))).toEqual([true, false]);
    expect([seen[0], error]).toMatchObject([{ cause }, { code: "middleware_failed", cause }]);
  });

  test("is still a refusal to them, and is not retried", async () => {
    const seen: unknown[] = [];
    const model = scriptedModel(refusal);
    const retry = modelRetryMiddleware({ initialDelayMs: 1, onFailure: "error" });
    const agent = createAgent({ model, middleware: [retry, watching(seen), modelRefusalMiddleware()] });

    const error = await agent.invoke({ messages: "Go" }).catch((thrown) => thrown);

    expect([model.requests.length, ModelRefusalError.isInstance(seen[0])]).toEqual([1, true]);
    // Our own middleware tells by this class that the model's client did not fail.
    expect(seen[0]).toBeInstanceOf(DeepError);
    expect(error).toMatchObject({ code: "middleware_failed", cause: { name: "ModelRefusalError" } });
  });
});
