// A model that would search for ever is stopped by a cost limit, and the run ends cleanly.
import { createAgent } from "@deep/core";
import { createBudgetMiddleware } from "@deep/middleware-budget";
import { scriptedModel, toolOf } from "@deep/testing";

let page = 0;
const model = scriptedModel(() => ({
  calls: [{ call: "search", args: { page: ++page } }],
  usage: { inputTokens: 100_000, outputTokens: 1000 },
}));

const budget = createBudgetMiddleware({
  run: { maxCost: 1 },
  prices: { scripted: { inputPerMillion: 3, outputPerMillion: 15 } },
});

const agent = createAgent({
  model,
  tools: [toolOf("search")],
  middleware: [budget],
  onEvent(event) {
    if (event.type === "budget_exceeded")
      console.log(`${event.limit}: spent ${event.spent.toFixed(2)} of ${event.max}`);
  },
});

const { stopReason, usage } = await agent.invoke({ messages: "Find everything" });
console.log(`Stopped for "${stopReason}" after ${page} turns and ${usage.totalTokens} tokens.`);
