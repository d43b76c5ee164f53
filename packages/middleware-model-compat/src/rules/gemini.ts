import { blocksOf, fieldsOf, withFields } from "@deep/core/kit";
import type { AIMessage, ContentBlock } from "@langchain/core/messages";
import { eachReply, isStandard, type Rule, withBlocks } from "../rule.js";
import { speaks, type Target } from "../target.js";
import { GENAI_SIGNATURES } from "./foreign-replies.js";
import { isBlank } from "./history.js";

/** What Google asks for on a call that Gemini did not make, or whose signature is lost. */
const NO_SIGNATURE = "skip_thought_signature_validator";

/**
 * `@langchain/google` resends a reply's `functionCall` blocks and never its `tool_calls`, so each call needs a block.
 * From Gemini 3 on, the first call of a reply also needs a signature.
 */
export const functionCallBlocks: Rule = {
  name: "function-call-blocks",
  appliesTo: speaks("google", "google-genai"),
  request: eachReply((reply, target) => {
    if (target.api === "google-genai") return needsSignatures(target) ? withSignatureInTable(reply) : reply;
    const whole = isStandard(reply) ? reply : withBlockForEachCall(reply);
    return needsSignatures(target) ? withSignatureOnBlock(whole) : whole;
  }),
};

function needsSignatures({ name }: Target): boolean {
  return !/gemini-[12]\.|gemma/.test(name);
}

function isCall({ type }: ContentBlock): boolean {
  return type === "functionCall" || type === "tool_call";
}

function withBlockForEachCall(reply: AIMessage): AIMessage {
  const calls = reply.tool_calls ?? [];
  if (blocksOf(reply).filter(isCall).length === calls.length) return reply;
  const blocks = calls.map((call) => {
    const { thoughtSignature } = fieldsOf(call);
    const block = { type: "functionCall", functionCall: { name: call.name, args: call.args } };
    return thoughtSignature ? { ...block, thoughtSignature } : block;
  });
  return withBlocks(reply, [...blocksOf(reply).filter((block) => !isCall(block) && !isBlank(block)), ...blocks]);
}

function withSignatureOnBlock(reply: AIMessage): AIMessage {
  const blocks = blocksOf(reply);
  const first = blocks.find(isCall);
  if (!first || first.thoughtSignature) return reply;
  const { thoughtSignature = NO_SIGNATURE } = fieldsOf(reply.tool_calls?.[0]);
  return withBlocks(reply, blocks.with(blocks.indexOf(first), { ...first, thoughtSignature }));
}

function withSignatureInTable(reply: AIMessage): AIMessage {
  const id = reply.tool_calls?.[0]?.id;
  const table = fieldsOf(reply.additional_kwargs[GENAI_SIGNATURES]);
  if (id === undefined || table[id]) return reply;
  const additional_kwargs = { ...reply.additional_kwargs, [GENAI_SIGNATURES]: { ...table, [id]: NO_SIGNATURE } };
  return withFields(reply, { additional_kwargs });
}
