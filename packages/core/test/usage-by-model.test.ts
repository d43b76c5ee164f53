import { createAgent } from "@deep/core";
import { toolOf } from "@deep/testing";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import { MemorySaver } from "@langchain/langgraph";
import { expect, test } from "vitest";
import { z } from "zod";

/** Calls the tool "delegate" if it is told to, and reports the same usage for every reply. */
class Metered extends BaseChatModel {
  constructor(model_name) {
    super({});
    this.model_name = model_name;
  }
  _llmType() {
    return "metered";
  }
  bindTools() {
    return this;
  }
  async _generate(messages) {
    const details = { cache_read: 60, cache_creation: 30 };
    const message = new AIMessage({
      content: "Done.",
      tool_calls: messages.at(-1).text === "Delegate" ? [{ id: "1", name: "delegate", args: {} }] : [],
      response_metadata: { model_name: this.model_name },
      usage_metadata: { input_tokens: 100, output_tokens: 5, total_tokens: 105, input_token_details: details },
    });
    return { generations: [{ text: "", message }] };
  }
}

const times = (n) => ({ inputTokens: 100 * n, outputTokens: 5 * n, cacheReadTokens: 60 * n, cacheWriteTokens: 30 * n });

test("a result has each model's tokens, a subagent's too, for that run alone", async () => {
  const child = createAgent({ model: new Metered("small") });
  const delegate = toolOf("delegate", async () => (await child.invoke({ messages: "Work" })).stopReason);
  const agent = createAgent({ model: new Metered("large"), tools: [delegate], checkpointer: new MemorySaver() });
  const config = { configurable: { thread_id: "1" } };

  const first = await agent.invoke({ messages: "Delegate" }, config);
  const second = await agent.invoke({ messages: "Thanks" }, config);

  expect(first.usageByModel).toEqual({ large: times(2), small: times(1) });
  expect(first.usage).toEqual({ inputTokens: 300, outputTokens: 15, totalTokens: 315 });
  expect(second.usageByModel).toEqual({ large: times(1) });
});

test("a program that has a key of that name keeps it", async () => {
  const agent = createAgent({ model: new Metered("large"), stateSchema: z.object({ usageByModel: z.string() }) });

  const { usage, usageByModel } = await agent.invoke({ messages: "Hi", usageByModel: "mine" });

  expect([usage.totalTokens, usageByModel]).toEqual([105, "mine"]);
});
