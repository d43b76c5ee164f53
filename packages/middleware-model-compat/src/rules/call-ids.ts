import type { ModelRequest } from "@deep/core";
import { blocksOf, fieldsOf, renameCalls } from "@deep/core/kit";
import type { AIMessage, ToolCall } from "@langchain/core/messages";
import { sha256 } from "@langchain/core/utils/hash";
import { type Rule, withMessages } from "../rule.js";
import { isMistral, speaks } from "../target.js";

interface IdFormat {
  fits: (id: string, reply: AIMessage) => boolean;
  /** `position` counts the calls of the request. */
  make: (call: ToolCall, position: number) => string;
}

/** The log keeps each id as it came. Only a request to a provider that would refuse it has another. */
function callIds({ fits, make }: IdFormat): (request: ModelRequest) => ModelRequest {
  return (request) => {
    let position = -1;
    const renamed = renameCalls(request.messages, (call, reply) => {
      position++;
      return fits(call.id ?? "", reply) ? call : { ...call, id: make(call, position) };
    });
    return withMessages(request, renamed);
  };
}

function hashOf({ id = "" }: ToolCall, length: number): string {
  return sha256(id).slice(0, length);
}

export const plainCallIds: Rule = {
  name: "plain-call-ids",
  appliesTo: (target) => speaks("anthropic", "bedrock", "openai-responses")(target) && !/kimi/i.test(target.name),
  refusal: /tool_use\.id|toolUseId/,
  request: callIds({ fits: (id) => /^[\w-]{1,64}$/.test(id), make: (call) => `call_${hashOf(call, 24)}` }),
};

export const shortCallIds: Rule = {
  name: "short-call-ids",
  appliesTo: ({ api, name, type }) =>
    api === "openai-chat" && (/^(openai\/)?(ft:|gpt|chatgpt|o\d)/.test(name) || type === "azure_openai"),
  refusal: /(\.id|call_id)'?: string too long/,
  request: callIds({ fits: (id) => id.length <= 40, make: (call) => `call_${hashOf(call, 24)}` }),
};

/** Mistral's own client does this itself. */
export const mistralCallIds: Rule = {
  name: "mistral-call-ids",
  appliesTo: (target) => isMistral(target) && target.api !== "mistral",
  refusal: /with a length of 9|length 9/,
  request: callIds({ fits: (id) => /^[a-z\d]{9}$/i.test(id), make: (call) => hashOf(call, 9) }),
};

/** Kimi reads the ids in its history, and copies their form into its next calls. */
export const kimiCallIds: Rule = {
  name: "kimi-call-ids",
  appliesTo: ({ api, name }) => api === "openai-chat" && /kimi/i.test(name),
  request(request) {
    const used = new Set(request.messages.map((message) => fieldsOf(message).tool_call_id));
    const make = ({ name }: ToolCall, position: number): string => {
      let number = position;
      while (used.has(`functions.${name}:${number}`)) number++;
      used.add(`functions.${name}:${number}`);
      return `functions.${name}:${number}`;
    };
    return callIds({ fits: (id) => /:\d+$/.test(id), make })(request);
  },
};

const GOOGLE_ID_PREFIX = "lc-tool-call-";

/**
 * `@langchain/google` puts any id but its own on the result, where Vertex refuses one that no call has. Its own are never
 * sent, and are kept short for a model that may follow it in LangChain's `withFallbacks`.
 */
export const geminiCallIds: Rule = {
  name: "gemini-call-ids",
  appliesTo: speaks("google"),
  request: callIds({
    fits: (id, reply) =>
      (id.startsWith(GOOGLE_ID_PREFIX) && id.length <= 40) ||
      blocksOf(reply).some(({ functionCall }) => fieldsOf(functionCall).id === id),
    make: (call) => GOOGLE_ID_PREFIX + hashOf(call, 24),
  }),
};
