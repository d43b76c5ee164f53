import { createAgent } from "@deep/core";
import { createModelFallbackMiddleware } from "@deep/middleware-model-fallback";
import { toolOf } from "@deep/testing";
import { onTestFinished } from "vitest";
import { startProvider } from "#support/providers.js";

export const MODES = ["invoke", "messages", "events"] as const;

export async function serve(...args: Parameters<typeof startProvider>) {
  const server = await startProvider(...args);
  onTestFinished(() => server.close());
  return server;
}

/** An agent on the first server that falls back to the others. Each client would retry six times, as by default. */
export function agentOn(servers, options = {}, { before = [], after = [], ...rest }: any = {}) {
  const [model, ...models] = servers.map((server) => server.model({ maxRetries: 6 }));
  const events: any[] = [];
  const middleware = [...before, createModelFallbackMiddleware({ models, initialDelayMs: 0, ...options }), ...after];
  const agent = createAgent({
    model,
    tools: [toolOf("look")],
    middleware,
    onEvent: (event) => events.push(event),
    ...rest,
  });
  return { agent, events };
}

/** Runs an agent in one of the ways that make a client take a different path, and gives the log. */
export async function ask(agent, mode = "invoke", messages: unknown = "Go") {
  if (mode === "invoke") return (await agent.invoke({ messages })).messages;
  if (mode === "events") return (await (await agent.streamEvents({ messages }, { version: "v3" })).output).messages;
  let last;
  for await (const [kind, chunk] of await agent.stream({ messages }, { streamMode: ["messages", "values"] })) {
    if (kind === "values") last = chunk;
  }
  return last.messages;
}
