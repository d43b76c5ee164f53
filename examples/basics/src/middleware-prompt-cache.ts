// The same agent sets cache breakpoints for an Anthropic model, and none for any other.
import { createAgent } from "@deep/core";
import { createPromptCacheMiddleware } from "@deep/middleware-prompt-cache";
import { scriptedModel } from "@deep/testing";

for (const provider of ["anthropic", "openai"]) {
  // The scripted model poses as that provider's client.
  const model = Object.assign(scriptedModel(["Hello."]), { _llmType: () => provider });
  const agent = createAgent({
    model,
    systemPrompt: "Be brief.",
    middleware: [createPromptCacheMiddleware({ ttl: "1h" })],
  });

  await agent.invoke({ messages: "Hi" });

  for (const { messages, options } of model.requests) {
    console.log(provider);
    console.log("  system prompt:", JSON.stringify(messages[0]?.content));
    console.log("  history:", Reflect.get(options, "cache_control") ?? "no breakpoint");
  }
}
