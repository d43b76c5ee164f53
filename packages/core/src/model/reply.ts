import {
  AIMessage,
  AIMessageChunk,
  type BaseMessage,
  type InvalidToolCall,
  type ToolCall,
  type UsageMetadata,
} from "@langchain/core/messages";
import { isRecord } from "../fields-of.js";
import { withFields } from "../langgraph/serialization.js";
import { copyOf, isCallBlock, withToolCalls } from "./edit-calls.js";

/** Far above any provider's own ids. One that is longer is garbage, and is replaced. */
const MAX_CALL_ID_LENGTH = 256;
const NOT_AN_OBJECT = "The arguments are not a JSON object.";

/**
 * A reply in the one form that the loop relies on, streamed or not: it and each of its calls has an id that nothing in
 * `history` has, and a call whose JSON does not parse in full is in `invalid_tool_calls`.
 */
export function normalizeReply(
  reply: AIMessage,
  history: readonly BaseMessage[],
  tidy: (call: ToolCall) => ToolCall = (call) => call,
): AIMessage {
  const asked = callsOf(reply);
  const seen = new Set<string>();
  const withOwnId = <Call extends { id?: string }>(call: Call): Call => {
    const { id } = call;
    const isUsable = id && id.length <= MAX_CALL_ID_LENGTH && !seen.has(id) && !hasCall(history, id);
    if (isUsable) seen.add(id);
    return isUsable ? call : { ...call, id: newCallId() };
  };
  const calls = asked.valid.map((call) => withOwnId(tidy(call)));
  const invalidCalls = asked.invalid.map(withOwnId);

  const logged = reply.tool_calls ?? [];
  const hasSameCalls = calls.length === logged.length && calls.every((call) => logged.includes(call));
  const isAsSent = invalidCalls.length === 0 && hasSameCalls && !hasStaleBlock(reply, calls);
  const result = isAsSent ? copyOf(reply, { invalid_tool_calls: [] }) : withToolCalls(reply, calls, invalidCalls);
  result.usage_metadata &&= withAllOutput(result.usage_metadata);
  const hasOwnId = result.id && !history.some(({ id }) => id === result.id);
  return hasOwnId ? result : withFields(result, { id: crypto.randomUUID() });
}

/** With `outputVersion: "v1"`, a call's block may lack its id, or hold its arguments as text. */
function hasStaleBlock({ content }: AIMessage, calls: ToolCall[]): boolean {
  if (typeof content === "string") return false;
  return content.some(
    ({ type, id, args }) => type === "tool_call" && !(isRecord(args) && calls.some((call) => call.id === id)),
  );
}

/** With `outputVersion: "v1"`, LangChain lists each call a second time if the provider's block has no id. */
function withoutEchoes({ tool_calls: calls = [] }: AIMessage): ToolCall[] {
  const [named, echoes] = [calls.filter(({ id }) => id), calls.filter(({ id }) => !id)];
  const gist = (list: ToolCall[]): string => JSON.stringify(list.map(({ name, args }) => [name, args]));
  return echoes.length > 0 && gist(echoes) === gist(named) ? named : calls;
}

/** Some clients count thinking in the total alone, although it is billed as output. */
function withAllOutput(usage: UsageMetadata): UsageMetadata {
  const output_tokens = usage.total_tokens - usage.input_tokens;
  return output_tokens > usage.output_tokens ? { ...usage, output_tokens } : usage;
}

function newCallId(): string {
  return `call_${crypto.randomUUID().replaceAll("-", "")}`;
}

function hasCall(history: readonly BaseMessage[], id: string): boolean {
  // Every earlier call has a result, and results are the quicker to look through.
  return history.some((message) => "tool_call_id" in message && message.tool_call_id === id);
}

function callsOf(reply: AIMessage): { valid: ToolCall[]; invalid: InvalidToolCall[] } {
  const valid: ToolCall[] = [];
  const invalid: InvalidToolCall[] = [];
  const chunks = AIMessageChunk.isInstance(reply) ? [...(reply.tool_call_chunks ?? [])] : [];
  const refuse = ({ id, name }: { id?: string; name?: string }, args: string | undefined): number =>
    invalid.push({ type: "invalid_tool_call", id, name, args, error: NOT_AN_OBJECT, index: positionOf(id, reply) });

  for (const call of withoutEchoes(reply)) {
    // A stream's parser completes broken JSON, so that it can show a call as it grows. Only the raw text tells.
    const index = chunks.findIndex(({ id }) => id === call.id);
    const text = index < 0 ? undefined : chunks.splice(index, 1)[0]?.args;
    const isFreeText = text !== undefined && call.args?.input === text;
    if (isRecord(call.args) && (!text || isFreeText || parseArguments(text))) valid.push(call);
    else refuse(call, text ?? JSON.stringify(call.args));
  }

  const blocks = typeof reply.content === "string" ? [] : reply.content;
  const inContent = blocks.filter(
    (block): block is InvalidToolCall & typeof block => block.type === "invalid_tool_call",
  );
  for (const call of reply.invalid_tool_calls?.length ? reply.invalid_tool_calls : inContent) {
    // Pieces without a name belong to a tool that the provider runs.
    if (!call.name) continue;
    // Clients also put a call here for lack of an id, or of any arguments.
    const args = parseArguments(call.args ?? "");
    if (args) valid.push({ type: "tool_call", id: call.id, name: call.name, args });
    else refuse(call, call.args);
  }
  return { valid, invalid };
}

/** Where a call stood among all of the reply's calls, so that one which is mended runs in its turn. */
function positionOf(id: string | undefined, reply: AIMessage): number | undefined {
  const chunks = AIMessageChunk.isInstance(reply) ? reply.tool_call_chunks?.filter(({ name }) => name) : [];
  const blocks = typeof reply.content === "string" ? [] : reply.content.filter(isCallBlock);
  const lists: ({ id?: unknown }[] | undefined)[] = [chunks, reply.additional_kwargs.tool_calls, blocks];
  const positions = lists.map((calls = []) => calls.findIndex((call) => call.id === id));
  const earlier = reply.invalid_tool_calls?.find((call) => call.id === id)?.index;
  return positions.find((position) => position >= 0) ?? (typeof earlier === "number" ? earlier : undefined);
}

function parseArguments(text: string): ToolCall["args"] | undefined {
  try {
    const value: unknown = JSON.parse(text.trim() || "{}");
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
