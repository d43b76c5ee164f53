import {
  type ChatModel,
  classifyModelError,
  classifyReply,
  errorMessage,
  type ModelRequest,
  type Runtime,
} from "@deep/core";
import { blocksOf, describeModel, fieldsOf, isMediaBlock, type ModelDescription, withFields } from "@deep/core/kit";
import type { AIMessage } from "@langchain/core/messages";
import { windowsSchema } from "./state.js";
import { estimateMessages, estimateOverhead, reportedTokens } from "./tokens.js";

/** No model's window is smaller. An overflow below this has some other cause. */
const MIN_WINDOW = 1024;

/** The ways in which an overflow error states the window. */
const STATED_WINDOW = [
  /> ?([\d,]+)(?: maximum|\b)/,
  /(?:context (?:length|size|window)|limit|allowed|model length)(?: is| of| is only)?:? \(?([\d,]+)/i,
  /([\d,]+) maximum context length/,
  /should be \[1, (\d+)\]/,
];

const overflowedModels = new WeakMap<Error, ChatModel>();

/** The smallest of the model's profile, its client's `numCtx` and what this thread has learnt. */
export async function windowOf(model: ChatModel, runtime: Runtime): Promise<number | undefined> {
  const described = await describeModel(model, runtime);
  const window = Math.min(declaredWindow(described), learntWindows(runtime)[described.label] ?? Infinity);
  return Number.isFinite(window) ? window : undefined;
}

/**
 * Sends a request, and keeps for the thread what the outcome tells of the window of the model that got it. A reply that
 * was cut off by the window, and not by the output limit, is marked as that.
 */
export async function watchWindow<Request extends ModelRequest>(
  request: Request,
  handler: (request: Request) => Promise<AIMessage>,
): Promise<AIMessage> {
  const { runtime } = request;
  const model = await describeModel(request.model, runtime);
  const reply = await sendUnlessTruncated(request, model, handler).catch((error: unknown) => {
    if (classifyModelError(error).kind !== "overflow") throw error;
    learnWindow(model, statedWindow(error) ?? boundOn(request), runtime);
    if (error instanceof Error) overflowedModels.set(error, request.model);
    throw error;
  });

  const { [model.label]: learnt = Infinity, ...others } = learntWindows(runtime);
  if ((reply.usage_metadata?.input_tokens ?? 0) > learnt) runtime.updateState({ _windows: others });
  if (!fillsWindow(reply, model, learnt)) return reply;
  learnWindow(model, reportedTokens(reply), runtime);
  return withFields(reply, {
    response_metadata: { ...reply.response_metadata, normalized_finish_reason: "context_exceeded" },
  });
}

/** The model that an overflow error came from, which after a failover is not the one that the request named. */
export function modelBehind(error: unknown): ChatModel | undefined {
  return error instanceof Error ? (overflowedModels.get(error) ?? modelBehind(error.cause)) : undefined;
}

/** Ollama would drop old messages in silence. The trigger prevents that only for the agent's own model. */
async function sendUnlessTruncated<Request extends ModelRequest>(
  request: Request,
  { client, label }: ModelDescription,
  handler: (request: Request) => Promise<AIMessage>,
): Promise<AIMessage> {
  const { numCtx } = fieldsOf(client);
  const hasTakenOver = request.model !== request.runtime.agent.model && request.messages.length > 2;
  if (
    typeof numCtx === "number" &&
    hasTakenOver &&
    estimateOverhead(request) + estimateMessages(request.messages) > numCtx
  ) {
    throw new Error(`The request is too long for ${label}, whose context window is ${numCtx} tokens.`);
  }
  return handler(request);
}

export function learnWindow(model: ModelDescription, tokens: number | undefined, runtime: Runtime): void {
  const windows = learntWindows(runtime);
  const known = Math.min(declaredWindow(model), windows[model.label] ?? Infinity);
  if (tokens === undefined || tokens < MIN_WINDOW || tokens >= known) return;
  runtime.updateState({ _windows: { ...windows, [model.label]: tokens } });
}

function learntWindows(runtime: Runtime): Record<string, number> {
  const stored = runtime.readState("_windows");
  return stored === undefined ? {} : (windowsSchema.safeParse(stored).data ?? {});
}

function declaredWindow({ profile, client }: ModelDescription): number {
  const sizes = [profile.maxInputTokens, fieldsOf(client).numCtx];
  return Math.min(...sizes.map((tokens) => (typeof tokens === "number" && tokens > 0 ? tokens : Infinity)));
}

function statedWindow(error: unknown): number | undefined {
  const message = errorMessage(error);
  const stated = STATED_WINDOW.map((wording) => wording.exec(message)?.[1]).find(Boolean);
  return stated === undefined || /\bbytes\b/i.test(message) ? undefined : Number(stated.replaceAll(",", ""));
}

/** A request that was refused is larger than the window. One with media may have been refused for its bytes. */
function boundOn(request: ModelRequest): number | undefined {
  const hasMedia = request.messages.some((message) => blocksOf(message).some(isMediaBlock));
  return hasMedia ? undefined : estimateOverhead(request) + estimateMessages(request.messages);
}

/** Local servers report a full window as "length". It shows in a total at the window, or in output under its limit. */
function fillsWindow(reply: AIMessage, model: ModelDescription, learnt: number): boolean {
  const ending = classifyReply(reply);
  if (ending !== "length" || reportedTokens(reply) < MIN_WINDOW) return ending === "window";
  const window = Math.min(declaredWindow(model), learnt);
  if (Number.isFinite(window)) return reportedTokens(reply) >= window;
  return (reply.usage_metadata?.output_tokens ?? 0) < Number(fieldsOf(model.client).maxTokens);
}
