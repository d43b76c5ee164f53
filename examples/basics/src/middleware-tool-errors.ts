// A malformed call is repaired, and a tool that fails once is retried before the model hears of it.
import { createAgent, defineTool } from "@deep/core";
import { createToolErrorsMiddleware } from "@deep/middleware-tool-errors";
import { scriptedModel } from "@deep/testing";
import { z } from "zod";

let attempts = 0;
const forecast = defineTool({
  name: "forecast",
  description: "Gives the weather.",
  schema: z.object({ cities: z.array(z.string()) }),
  run({ cities }) {
    if (++attempts === 1) throw new Error("The weather service timed out.");
    return `Rain in ${cities.join(" and ")}.`;
  },
});

const agent = createAgent({
  model: scriptedModel([{ call: "forecast", args: '{"cities": ["Oslo", "Bergen",],}' }, "Take an umbrella."]),
  tools: [forecast],
  middleware: [createToolErrorsMiddleware({ retry: { forecast: { initialDelayMs: 50 } } })],
  onEvent: (event) => console.log(`event: ${event.type}`),
});

const { messages } = await agent.invoke({ messages: "What is the weather like?" });
for (const { type, text } of messages.slice(-2)) console.log(`${type}: ${text}`);
