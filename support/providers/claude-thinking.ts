import { type ClaudeBlock, type ClaudeBody, isThinking, type PlacedBlock, turnsOf } from "./claude.js";
import { digest, sign, verify } from "./signatures.js";
import { blocksOf, parseOr, partsOf, type Problems, type Reply, type WireRequest } from "./wire.js";

const BINDING_BETA = "thinking-binding-controls-2026-08-01";

/** Signatures that a script wrote in `blocks`. Every server takes them back unchecked. */
const scriptedSignatures = new Set<string>();

/** Digests of what a thinking block comes after. */
type Prefix = Record<"system" | "tools" | "messages" | "previous" | "position", string>;

/** Follows a conversation block by block, to sign a new thinking block or to check an old one. */
function startPrefix(body: ClaudeBody): { prefix: Prefix; add(role: string, block: ClaudeBlock): void } {
  // A deferred tool is not in the prompt until it is found.
  const tools = (body.tools ?? []).filter((tool) => !tool.defer_loading);
  // Hashing megabytes of images is slow, and only a conversation with thinking needs it.
  const unhashed: unknown[] = [];
  let messages = "";
  const prefix = {
    system: digest(blocksOf(body.system).map(({ text }) => text)),
    tools: digest(tools.map((tool) => ({ ...tool, cache_control: undefined }))),
    get messages(): string {
      for (const block of unhashed.splice(0)) messages = digest([messages, block]);
      return messages;
    },
    previous: "",
    position: "",
  };
  const add = (role: string, block: ClaudeBlock): void => {
    // Thinking is chained apart from the rest, because the oldest blocks may be left out.
    if (isThinking(block)) return void (prefix.previous = digest(block.signature ?? block.data));
    unhashed.push([role, meaningOf(block)]);
    prefix.position = role === "assistant" ? digest([prefix.position, block.type]) : "";
  };
  return { prefix, add };
}

/** Leaves out what the model is not shown, such as cache markers. */
function meaningOf({ type, text, id, name, input, tool_use_id, content, is_error, source }: ClaudeBlock): unknown {
  const inner = type === "tool_result" ? blocksOf(content).map(meaningOf) : content;
  return [type, text, id, name, input, tool_use_id, inner, Boolean(is_error), source];
}

function mismatchOf(claims: Record<string, unknown>, prefix: Prefix): string | undefined {
  if (claims.system !== prefix.system) return "The `system` prompt differs from the one this block was created with.";
  if (claims.tools !== prefix.tools) return "The `tools` list differs from the one this block was created with.";
  if (claims.messages !== prefix.messages) return "Content before this block differs from when it was created.";
  if (prefix.previous === "" || claims.previous === prefix.previous) return undefined;
  return "The `thinking` block that preceded this one when it was created is missing from this request.";
}

interface Review extends ReturnType<typeof startPrefix> {
  problems: string[];
  /** The paths of the blocks that `drop_block` took out. */
  dropped: string[];
}

function review({ body, options, headers }: WireRequest<ClaudeBody>): Review {
  const result: Review = { ...startPrefix(body), problems: [], dropped: [] };
  const turns = turnsOf(body);
  const latest = turns.findLast(({ role }) => role === "assistant");
  const drops = body.thinking?.block_binding?.prefix_mismatch_behavior === "drop_block";
  const betaHint = hasBindingBeta(headers)
    ? ""
    : ` That setting requires the \`${BINDING_BETA}\` value in the \`anthropic-beta\` header.`;

  function problemWith({ block, path }: PlacedBlock, isLatest: boolean): string | undefined {
    const { signature = block.data ?? "" } = block;
    if (scriptedSignatures.has(signature)) return undefined;
    if (block.type === "redacted_thinking") return "Invalid `data` in `redacted_thinking` block";
    const claims = verify("claude", signature);
    if (!claims) return "Invalid `signature` in `thinking` block";
    const isEdited = claims.thinking !== digest(block.thinking);
    if (isLatest && (isEdited || claims.position !== result.prefix.position)) {
      return "`thinking` or `redacted_thinking` blocks in the latest assistant message cannot be modified. These blocks must remain as they were in the original response.";
    }
    if (isEdited) return "Invalid `signature` in `thinking` block";
    const mismatch = options.thinking && mismatchOf(claims, result.prefix);
    if (!mismatch) return undefined;
    if (drops) return void result.dropped.push(path);
    return `Invalid \`signature\` in \`thinking\` block. The block is bound to a different conversation. Remove the block, or set \`thinking.block_binding.prefix_mismatch_behavior\` to "drop_block".${betaHint} ${mismatch}`;
  }

  for (const turn of turns) {
    for (const placed of turn.blocks) {
      // Each message is a response of its own, also when two of them make one turn.
      if (placed.path.endsWith(".content.0")) result.prefix.position = "";
      const problem = isThinking(placed.block) && problemWith(placed, turn === latest);
      if (problem) result.problems.push(`${placed.path}: ${problem}`);
      if (!result.dropped.includes(placed.path)) result.add(turn.role, placed.block);
    }
  }
  return result;
}

function hasBindingBeta(headers: WireRequest<ClaudeBody>["headers"]): boolean {
  return String(headers["anthropic-beta"]).includes(BINDING_BETA);
}

export function* thinkingIsGenuine(request: WireRequest<ClaudeBody>): Problems {
  const { thinking } = request.body;
  if (thinking?.block_binding && !hasBindingBeta(request.headers)) {
    yield `thinking.${thinking.type}.block_binding: Extra inputs are not permitted`;
  }
  yield* review(request).problems;
}

export interface ClaudeReply {
  /** `inputText` is a call's input as it is streamed, which need not be JSON. */
  parts: { block: ClaudeBlock; inputText?: string }[];
  dropped: string[];
}

/** The blocks of a reply, with its thinking signed for the conversation so far. */
export function composeReply(reply: Reply, request: WireRequest<ClaudeBody>, makeId: () => string): ClaudeReply {
  const conversation = review(request);
  const parts: ClaudeReply["parts"] = [];
  const append = (block: ClaudeBlock, inputText?: string): void => {
    parts.push({ block, inputText });
    conversation.add("assistant", block);
  };
  conversation.prefix.position = "";

  for (const block of reply.blocks ?? []) {
    if (isThinking(block)) scriptedSignatures.add(String(block.signature ?? block.data));
    append(block, block.type === "server_tool_use" ? JSON.stringify(block.input) : undefined);
  }
  for (const part of partsOf(reply, makeId)) {
    if ("thinking" in part) {
      const signature = sign("claude", { ...conversation.prefix, thinking: digest(part.thinking) });
      append({ type: "thinking", thinking: part.thinking, signature });
    } else if ("name" in part) {
      // The input of a call that is not streamed is always an object, even when it was cut off.
      append({ type: "tool_use", id: part.id, name: part.name, input: parseOr(part.text, {}) }, part.text);
    } else {
      append({ type: "text", text: part.text });
    }
  }
  return { parts, dropped: conversation.dropped };
}
