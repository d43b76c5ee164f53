import { type ModelRequest, withToolCalls } from "@deep/core";
import { renameCalls, withFields } from "@deep/core/kit";
import type { BaseMessage } from "@langchain/core/messages";
import { sha256 } from "@langchain/core/utils/hash";
import { eachMessage, isResult, type Rule, withMessages } from "../rule.js";
import { isMistral, isRealModel, type Target } from "../target.js";
import { nameOf, withSpec, withTools } from "../tool-specs.js";

const MAX_NAME_LENGTH = 64;
const HASH_LENGTH = 8;
const COMMON_NAME = /^[\w-]{1,64}$/;

/** Where a provider differs from most. */
const NAMES: Partial<Record<Target["api"], RegExp>> = {
  anthropic: /^[\w-]{1,128}$/,
  google: /^[a-z_][\w.:-]{0,127}$/i,
  "google-genai": /^[a-z_][\w.:-]{0,127}$/i,
  ollama: /./,
};

/**
 * A tool with a name such as `a.b` goes by another in the request, and the model's calls get the true one back. So does
 * a name that a model made up, which would otherwise be refused in every later request.
 */
export const toolNames: Rule = {
  name: "tool-names",
  appliesTo: isRealModel,
  request(request, target) {
    const aliasOf = aliasesFor(request, target);
    const tools = request.tools.map((tool) => {
      const name = nameOf(tool);
      return name === undefined || aliasOf(name) === name ? tool : withSpec(tool, { name: aliasOf(name) });
    });
    const messages = renameCalls(request.messages, (call) =>
      aliasOf(call.name) === call.name ? call : { ...call, name: aliasOf(call.name) },
    );
    // OpenAI's client also sends the name of a message's author.
    const withAlias = (message: BaseMessage): BaseMessage => {
      const { name } = message;
      const isSent = name !== undefined && (isResult(message) || target.api === "openai-chat");
      return isSent && aliasOf(name) !== name ? withFields(message, { name: aliasOf(name) }) : message;
    };
    const mended = withMessages(withTools(request, tools), messages.map(withAlias));
    const { toolChoice } = request;
    if (typeof toolChoice !== "object" || mended.tools === request.tools) return mended;
    return { ...mended, toolChoice: { ...toolChoice, function: { name: aliasOf(toolChoice.function.name) } } };
  },
  reply(reply, request, target) {
    const aliasOf = aliasesFor(request, target);
    const names = request.tools.flatMap((tool) => nameOf(tool) ?? []).filter((name) => aliasOf(name) !== name);
    if (names.length === 0) return reply;
    const restored = <Call extends { name?: string }>(call: Call): Call => ({
      ...call,
      name: names.find((name) => aliasOf(name) === call.name) ?? call.name,
    });
    return withToolCalls(reply, (reply.tool_calls ?? []).map(restored), reply.invalid_tool_calls?.map(restored));
  },
};

/** OpenAI's client sends a message's `name`, and other servers refuse it on any but a result. */
export const noAuthorNames: Rule = {
  name: "no-author-names",
  appliesTo: (target) => target.api === "openai-chat" && isMistral(target),
  refusal: /"name"\],"msg":"Extra inputs|property 'name' is unsupported/,
  request: eachMessage((message) =>
    message.name === undefined || isResult(message) ? message : withFields(message, { name: undefined }),
  ),
};

function aliasesFor({ tools }: ModelRequest, { api }: Target): (name: string) => string {
  const valid = NAMES[api] ?? COMMON_NAME;
  const offered = tools.flatMap((tool) => nameOf(tool) ?? []);
  return (name) => {
    if (valid.test(name)) return name;
    const plain = plainName(name);
    const isTaken = offered.some((other) => other !== name && plainName(other) === plain);
    if (!isTaken && plain.length <= MAX_NAME_LENGTH) return plain;
    return `${plain.slice(0, MAX_NAME_LENGTH - HASH_LENGTH - 1)}_${sha256(name).slice(0, HASH_LENGTH)}`;
  };
}

function plainName(name: string): string {
  return name.replace(/[^\w-]/g, "_").replace(/^(?![a-z_])/i, "_");
}
