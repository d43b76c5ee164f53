import { classifyModelError, classifyReply, createAgent, defineMiddleware, withToolCalls } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { AIMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { collect, outline, resultsIn, thread } from "./helpers.js";

const call = (id, args = {}) => ({ type: "tool_call" as const, id, name: "save", args });
const ending = (response_metadata, fields = {}) => new AIMessage({ content: "Well", response_metadata, ...fields });

describe("withToolCalls", () => {
  const edited = [call("a", { n: 10 }), call("b", { n: 2 })];
  const replyWith = (fields) => new AIMessage({ tool_calls: [call("a", { n: 1 }), call("b", { n: 2 })], ...fields });

  test("keeps thinking and calls in their order", () => {
    const thinking = (signature) => ({ type: "thinking", thinking: "Hm.", signature });
    const use = (id, n) => ({ type: "tool_use", id, name: "save", input: { n } });
    const reply = replyWith({ content: [thinking("1"), use("a", 1), thinking("2"), use("b", 2)] });

    expect(withToolCalls(reply, edited).content).toEqual([thinking("1"), use("a", 10), thinking("2"), use("b", 2)]);
    expect(withToolCalls(reply, [edited[1]]).content).toEqual([thinking("1"), thinking("2"), use("b", 2)]);
    expect(reply.content[1]).toEqual(use("a", 1));
  });

  test("keeps the signature on a block that has no id", () => {
    const block = (n, extra = {}) => ({ type: "functionCall", functionCall: { name: "save", args: { n } }, ...extra });
    const reply = replyWith({ content: [block(1, { thoughtSignature: "1" }), block(2)] });

    expect(withToolCalls(reply, edited).content).toEqual([block(10, { thoughtSignature: "1" }), block(2)]);
  });

  test("keeps output items together, and tables follow a call that gets a new id", () => {
    const item = (id, call_id, n) => ({ type: "function_call", id, call_id, name: "save", arguments: `{"n":${n}}` });
    const reasoning = { type: "reasoning", id: "rs_1" };
    const reply = replyWith({
      response_metadata: { output: [reasoning, item("fc_1", "a", 1), item("fc_2", "b", 2)] },
      additional_kwargs: { __ids__: { a: "fc_1", b: "fc_2" } },
    });

    const changed = withToolCalls(reply, [call("c", { n: 10 }), edited[1], call("d", { n: 3 })]);

    expect(changed.response_metadata.output).toEqual([
      reasoning,
      item("fc_1", "c", 10),
      item("fc_2", "b", 2),
      item(undefined, "d", 3),
    ]);
    expect(changed.additional_kwargs.__ids__).toEqual({ c: "fc_1", b: "fc_2" });
  });
});

test("a provider's long id stays in the log", async () => {
  const id = `functions.${"save_".repeat(12)}:0`;
  const agent = createAgent({ model: scriptedModel([{ call: "save", id }, "Done."]), tools: [toolOf("save")] });

  expect(resultsIn(await agent.invoke({ messages: "Go" }))[0].tool_call_id).toBe(id);
});

test.each(
  Object.entries({
    complete:
      "stop end_turn stop_sequence tool_use tool_calls function_call completed STOP other eos FINISH_REASON_UNSPECIFIED",
    refused:
      "refusal content_filter content_filtered guardrail_intervened SAFETY RECITATION LANGUAGE BLOCKLIST PROHIBITED_CONTENT SPII IMAGE_SAFETY",
    length: "length max_tokens MAX_TOKENS",
    window: "model_context_window_exceeded model_length context_exceeded",
    paused: "pause_turn",
    failed:
      "error failed cancelled malformed_tool_use malformed_model_output MALFORMED_FUNCTION_CALL UNEXPECTED_TOOL_CALL TOO_MANY_TOOL_CALLS OTHER",
  }),
)("a reply is %s after each of: %s", (expected, reasons) => {
  const endings = reasons.split(" ").map((stopReason) => classifyReply(ending({ messageStop: { stopReason } })));

  expect(new Set(endings)).toEqual(new Set([expected]));
});

describe("how a run ends", () => {
  async function run(script, options = {}) {
    const save = vi.fn();
    const model = scriptedModel(script);
    const agent = createAgent({ model, tools: [toolOf("save", save)], checkpointer: new MemorySaver(), ...options });
    return { agent, model, save, result: (await agent.invoke({ messages: "Go" }, thread())) as any };
  }

  test.each([{}, { responseFormat: z.object({}) }])(
    "a refusal ends it, and its call gets a result and never runs",
    async (options) => {
      const { result, save } = await run([ending({ stop_reason: "refusal" }, { tool_calls: [call("a")] })], options);

      expect([result.stopReason, save.mock.calls, resultsIn(result)[0].status]).toEqual(["refused", [], "error"]);
    },
  );

  test("a refusal that the client throws is one too", async () => {
    const { result } = await run([Object.assign(new Error("Filtered."), { status: 400, code: "content_filter" })]);

    expect([result.stopReason, result.messages[1].response_metadata.error]).toEqual(["refused", "Filtered."]);
  });

  test("each empty reply is asked for again, and only two in a row end the run", async () => {
    const { result, agent, model } = await run(["", { call: "save" }, "", "", "", "Here."]);

    expect([result.stopReason, model.requests.length]).toEqual(["no_answer", 4]);
    expect(model.requests[1].messages.at(-1)).toMatchObject({
      type: "human",
      additional_kwargs: { lc_source: "no_answer" },
    });
    expect((await agent.invoke({ messages: "Well?" }, thread())).stopReason).toBe("done");
  });
});

describe("wrapProviderCall and runtime.callModel", () => {
  const spy = (seen) =>
    defineMiddleware({
      name: "spy",
      wrapProviderCall(request, handler) {
        seen.push([request.model, request.systemPrompt, request.tools.length]);
        return handler(request);
      },
    });

  test("the hook sees what later middleware chose, and each call that a hook makes for itself", async () => {
    const seen = [];
    const [other, critic] = [
      scriptedModel(["Done."]),
      scriptedModel([{ text: "Fine.", usage: { inputTokens: 3, outputTokens: 1 } }]),
    ];
    const chooser = defineMiddleware({
      name: "chooser",
      wrapModelCall: (request, handler) => handler({ ...request, model: other, systemPrompt: "Chosen." }),
      async afterAgent(_, runtime) {
        await runtime.callModel({ model: critic, messages: [new SystemMessage("Judge."), new HumanMessage("This.")] });
      },
    });
    const agent = createAgent({ model: scriptedModel([]), tools: [toolOf("save")], middleware: [spy(seen), chooser] });

    const chunks = await collect(agent.stream({ messages: "Go" }, { streamMode: ["messages", "values"] }));

    const result = chunks.findLast(([mode]) => mode === "values")[1];
    expect(seen).toEqual([
      [other, "Chosen.", 1],
      [critic, "Judge.", 0],
    ]);
    expect([outline(result), result.usage.totalTokens]).toEqual([["human: Go", "ai: Done."], 4]);
    expect(chunks.flatMap(([mode, chunk]) => (mode === "messages" ? chunk[0].text : [])).join("")).toBe("Done.");
  });

  test("it runs once in LangChain's createAgent too", async () => {
    const seen = [];

    await createLangChainAgent({ model: scriptedModel(["Done."]), middleware: [spy(seen)] }).invoke({ messages: "Go" });

    expect(seen).toHaveLength(1);
  });

  test("one that gives no reply is named", async () => {
    const middleware = [defineMiddleware({ name: "broken", wrapProviderCall: (() => undefined) as any })];

    await expect(createAgent({ model: scriptedModel([]), middleware }).invoke({ messages: "Go" })).rejects.toThrow(
      '"broken" failed in wrapProviderCall',
    );
  });
});

test.each([
  "prompt token count of 140000 exceeds the limit of 128000",
  "Range of input length should be [1, 30720]",
  "Prompt exceeds max length",
  "the input length exceeds the context length",
  "request (1440 tokens) exceeds the available context size (1024 tokens), try increasing it",
])("%s is an overflow", (message) => {
  expect(classifyModelError({ status: 400, message })).toEqual({ kind: "overflow" });
});

test("a wait is read from an error's details", () => {
  const details = [{ violations: [] }, { retryDelay: "12s" }];

  for (const fields of [{ errorDetails: details }, { data: { error: { details } } }]) {
    expect(classifyModelError({ status: 429, ...fields })).toEqual({ kind: "rate_limit", retryAfterMs: 12_000 });
  }
});
