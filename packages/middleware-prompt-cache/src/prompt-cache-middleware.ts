import { checkOptions, defineMiddleware, type Middleware, type ModelRequest } from "@deep/core";
import { blocksOf, fieldsOf, withFields } from "@deep/core/kit";
import type { BaseMessage } from "@langchain/core/messages";
import { z } from "zod";
import { markersInExtras, type Rewrite, rewriteMarkers, rewriteToolMarkers } from "./markers.js";
import { type Provider, providerOf } from "./provider.js";

const MAX_BREAKPOINTS = 4;

export interface PromptCacheOptions {
  /** How long the provider keeps a prefix after its last use. Default "5m". An hour costs more to write. */
  ttl?: "5m" | "1h";
}

const optionsSchema = z.strictObject({ ttl: z.enum(["5m", "1h"]).optional() });

/** Empty for five minutes, which is the providers' default and all that some models take. */
type Lifetime = { ttl?: "1h" };

/** Sets cache breakpoints for Anthropic and Bedrock, and removes them for any other model. Put it last in the list. */
export function createPromptCacheMiddleware(options: PromptCacheOptions = {}): Middleware {
  checkOptions("createPromptCacheMiddleware", optionsSchema, options);

  return defineMiddleware({
    name: "prompt-cache",
    async wrapModelCall(incoming, handler) {
      const provider = await providerOf(incoming);
      // This setting asks the client for breakpoints, which would then go uncounted.
      const { cache_control: asked, ...modelSettings } = incoming.modelSettings ?? {};
      const request = { ...incoming, modelSettings };
      if (!provider) return handler(rewriteRequest(request, () => undefined));
      const wantsHour = options.ttl === "1h" || fieldsOf(asked).ttl === "1h";
      return handler(withBreakpoints(request, provider, wantsHour));
    },
  });
}

function withBreakpoints(given: ModelRequest, provider: Provider, wantsHour: boolean): ModelRequest {
  const ownKey = provider === "anthropic" ? "cache_control" : "cachePoint";
  const fixed = provider === "anthropic" ? markersInExtras(given.tools) : [];
  const found = [...fixed];
  const own = rewriteRequest(given, (marker, key) => {
    if (key !== ownKey) return undefined;
    found.push(marker);
    return marker;
  });

  // Providers refuse a longer lifetime after a shorter one, so all the breakpoints of a request get the same.
  const mayLastHour = provider !== "bedrock-nova" && fixed.every(({ ttl }) => ttl === "1h");
  const lifetime: Lifetime = mayLastHour && (wantsHour || found.some(({ ttl }) => ttl === "1h")) ? { ttl: "1h" } : {};
  // Of too many, the first go: a later breakpoint covers all that is before it.
  let excess = found.length - MAX_BREAKPOINTS;
  let request = rewriteRequest(own, ({ type }) => (excess-- > 0 ? undefined : { type, ...lifetime }));

  // The history comes first, since it saves the most. The system prompt's serves new threads, and outlasts a summary.
  let free = MAX_BREAKPOINTS - found.length;
  for (const mark of [markHistory, markSystemPrompt]) {
    const marked = free > 0 && mark(request, provider, lifetime);
    if (marked) [request, free] = [marked, free - 1];
  }
  return request;
}

function rewriteRequest(request: ModelRequest, rewrite: Rewrite): ModelRequest {
  return {
    ...request,
    tools: rewriteToolMarkers(request.tools, rewrite),
    systemMessage: rewriteMarkers(request.systemMessage, rewrite),
    messages: request.messages.map((message) => rewriteMarkers(message, rewrite)),
  };
}

function markHistory(request: ModelRequest, provider: Provider, lifetime: Lifetime): ModelRequest | undefined {
  const { messages, modelSettings } = request;
  if (provider === "anthropic") {
    // Anthropic puts a request's own marker on its last block, so no message has to change.
    return { ...request, modelSettings: { ...modelSettings, cache_control: { type: "ephemeral", ...lifetime } } };
  }
  // Nova takes no cache point beside a tool's result.
  const index = messages.findLastIndex(
    ({ type }) => type === "human" || (type === "tool" && provider !== "bedrock-nova"),
  );
  const marked = withCachePoint(messages[index], lifetime);
  return marked && { ...request, messages: messages.with(index, marked) };
}

function markSystemPrompt(request: ModelRequest, provider: Provider, lifetime: Lifetime): ModelRequest | undefined {
  if (provider !== "anthropic") {
    const systemMessage = request.systemMessage.text !== "" && withCachePoint(request.systemMessage, lifetime);
    return systemMessage ? { ...request, systemMessage } : undefined;
  }
  // A block with a marker of its own is one that changes, such as memory. Ours then guards what is before it.
  const blocks = blocksOf(request.systemMessage);
  const index = blocks.findLastIndex(
    ({ text, cache_control }) => typeof text === "string" && text.trim() && !cache_control,
  );
  const block = blocks[index];
  if (!block) return undefined;
  const marked = blocks.with(index, { ...block, cache_control: { type: "ephemeral", ...lifetime } });
  return { ...request, systemMessage: withFields(request.systemMessage, { content: marked }) };
}

function withCachePoint<Message extends BaseMessage>(
  message: Message | undefined,
  lifetime: Lifetime,
): Message | undefined {
  if (!message || blocksOf(message).at(-1)?.cachePoint) return undefined;
  const cachePoint = { type: "default", ...lifetime };
  return withFields(message, { content: [...blocksOf(message), { type: "cache_point", cachePoint }] });
}
