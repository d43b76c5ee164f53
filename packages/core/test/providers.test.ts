import { PROVIDERS, startProvider } from "#support/providers.js";
import { classifyModelError, createAgent } from "@deep/core";
import { createPatchToolCallsMiddleware } from "@deep/middleware-patch-tool-calls";
import { toolOf } from "@deep/testing";
import { AIMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { collect, resultsIn } from "./helpers.js";

const ways = {
  invoke: (agent, input) => agent.invoke(input),
  stream: async (agent, input) => {
    const chunks = await collect(agent.stream(input, { streamMode: ["messages", "values"] }));
    return chunks.findLast(([mode]) => mode === "values")[1];
  },
  "v3 events": async (agent, input) => (await agent.streamEvents(input, { version: "v3" })).output,
};

describe.each(PROVIDERS.flatMap((provider) => Object.keys(ways).map((way) => [provider, way] as const)))(
  "%s, by %s",
  (provider, way) => {
    async function run(script, options = {}, messages: any = "Go") {
      const server = await startProvider(provider, script);
      onTestFinished(() => server.close());
      const save = vi.fn();
      const agent = createAgent({
        model: server.model(),
        systemPrompt: "Be brief.",
        tools: [toolOf("save", (args) => save(args))],
        ...options,
      });
      const result = await ways[way](agent, { messages });
      expect(server.refusals).toEqual([]);
      return { result, server, saved: save.mock.calls.map(([args]) => args) };
    }
    const save = (args, id?) => ({ name: "save", args, id });

    test("calls run, and usage adds up", async () => {
      const { result, saved } = await run([
        { text: "Saving.", calls: [save({ n: 1 }), save({ n: 2 }), save("")] },
        "Saved.",
      ]);

      expect(saved).toEqual([{ n: 1 }, { n: 2 }, {}]);
      expect(result.messages.at(-1).text).toBe("Saved.");
      const { model_name, model } = result.messages.at(-1).response_metadata;
      expect(model_name ?? model).toMatch(/^(gpt|claude)/);
      expect(result).toMatchObject({
        stopReason: "done",
        usage: { inputTokens: 20, outputTokens: 10, totalTokens: 30 },
      });
    });

    // Anthropic sends parsed input when it does not stream, so there it cannot be malformed.
    const canBeMalformed = provider === "openai" || way !== "invoke";
    test.each(canBeMalformed ? ['{"n": 1, "text": "unfinish', "{n: 1}", "[1]"] : [])(
      "the malformed call %s never runs",
      async (args) => {
        const { result, saved } = await run([
          { calls: [save(args)] },
          { calls: [save({ n: 2 }), save(args)] },
          "Done.",
        ]);

        expect(saved).toEqual([{ n: 2 }]);
        expect(resultsIn(result).map(({ text }) => text.includes("not a valid JSON"))).toEqual([true, true, false]);
      },
    );

    test("a call that is cut off never runs, and the model tries again", async () => {
      const { result, saved } = await run([
        { calls: [save('{"text": "half')], cutOff: true },
        { calls: [save({ text: "whole" })] },
        "Done.",
      ]);

      expect(saved).toEqual([{ text: "whole" }]);
      expect(resultsIn(result)[0].text).toContain("output limit");
      expect(result.stopReason).toBe("done");
    });

    test("a model that is always cut off ends with length", async () => {
      const { result, saved, server } = await run(() => ({ calls: [save('{"text": "half')], cutOff: true }));

      expect([result.stopReason, saved.length, server.requests.length]).toEqual(["length", 0, 3]);
      expect((await run([{ text: "Once upon", cutOff: true }])).result.stopReason).toBe("length");
    });

    test("missing, long and repeated ids each get their own result", async () => {
      const calls = [
        save({ n: 1 }, "same"),
        save({ n: 2 }, "same"),
        save({ n: 3 }, "x".repeat(300)),
        save({ n: 4 }, null),
      ];

      const { result, saved } = await run([{ calls }, { calls: [save({ n: 5 }, "same")] }, "Done."]);

      expect(saved.map(({ n }) => n).sort((a, b) => a - b)).toEqual([1, 2, 3, 4, 5]);
      expect(new Set(resultsIn(result).map((each) => each.tool_call_id)).size).toBe(5);
    });

    test("a broken history is refused by the provider, unless it is patched", async () => {
      const history = () => [
        new HumanMessage("Go"),
        new AIMessage({ content: "", tool_calls: [{ id: "lost", name: "save", args: {} }] }),
        new HumanMessage("Well?"),
        new ToolMessage({ tool_call_id: "stray", content: "ok" }),
      ];

      await expect(run(["Fine."], {}, history())).rejects.toThrow("400");
      expect(
        (await run(["Fine."], { middleware: [createPatchToolCallsMiddleware()] }, history())).result.stopReason,
      ).toBe("done");
    });

    test("a structured answer is asked for again after prose", async () => {
      const script = ["It is Oslo.", { calls: [{ name: "final_answer", args: { city: "Oslo" } }] }];

      const { result } = await run(script, { responseFormat: z.object({ city: z.string() }) });

      expect(result.structuredResponse).toEqual({ city: "Oslo" });
    });

    if (provider === "anthropic") {
      test("a provider's own tool is offered, and never run here", async () => {
        const search = { type: "web_search_20250305", name: "web_search" };
        const blocks = [
          { type: "thinking", thinking: "Look it up.", signature: "signed" },
          { type: "server_tool_use", id: "srvtoolu_1", name: "web_search", input: { query: "news" } },
          { type: "web_search_tool_result", tool_use_id: "srvtoolu_1", content: [] },
        ];

        const { result, server } = await run([{ blocks, calls: [save({ n: 1 })] }, "Done."], {
          tools: [search, toolOf("save")],
        });

        expect(server.requests[0].tools).toContainEqual(search);
        expect(resultsIn(result).map(({ name }) => name)).toEqual(["save"]);
        expect(JSON.stringify(server.requests[1].messages[1])).toContain("signed");
      });
    }
  },
);

describe.each(PROVIDERS)("errors from the %s client", (provider) => {
  const overflow =
    provider === "openai"
      ? "This model's maximum context length is 128000 tokens."
      : "prompt is too long: 210000 tokens > 200000 maximum";

  test.each([
    [
      { status: 429, headers: { "retry-after": "7" } },
      { kind: "rate_limit", retryAfterMs: 7000 },
    ],
    [{ status: 401 }, { kind: "auth" }],
    [{ status: 403 }, { kind: "auth" }],
    [{ status: 400, message: overflow }, { kind: "overflow" }],
    [{ status: 500 }, { kind: "transient" }],
    [{ status: 529 }, { kind: "transient" }],
    [{ text: "Half", dies: "reset" as const }, { kind: "transient" }],
    [{ status: 400, message: "temperature must be below 2" }, { kind: "other" }],
  ])("%j is %j, streamed or not", async (step, expected) => {
    const server = await startProvider(provider, () => step);
    onTestFinished(() => server.close());

    for (const way of Object.values(ways)) {
      const error = await way(createAgent({ model: server.model() }), { messages: "Go" }).catch((thrown) => thrown);
      expect(classifyModelError(error)).toEqual(expected);
    }
  });
});
