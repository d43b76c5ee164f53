import type { ModelErrorInfo, ModelRequest } from "@deep/core";
import { blocksOf, withFields } from "@deep/core/kit";
import type { AIMessage, BaseMessage, ContentBlock, ToolMessage } from "@langchain/core/messages";
import type { Lessons } from "./lessons.js";
import type { Target } from "./target.js";

/** One thing that some providers or clients demand. To add one, write it and put it in `RULES`. */
export interface Rule {
  /** Users turn a rule off by this name, and threads remember it, so it never changes. */
  name: string;
  /** The models that are known to need it. Default: all. */
  appliesTo?: (target: Target) => boolean;
  /** How a provider says that it needs the rule. Such a refusal turns it on for that model in that thread. */
  refusal?: RegExp;
  /**
   * Gives the request itself if there is nothing to mend. The same history must always give the same result, so that a
   * provider's cache and its signatures still hold.
   */
  request?: (request: ModelRequest, target: Target) => ModelRequest;
  /** Mends the reply, or undoes in it what `request` did. Gets the request as it was before this rule. */
  reply?: (reply: AIMessage, request: ModelRequest, target: Target) => AIMessage;
  /** Mends a tool's result as the tool returns it, whatever the model. The log gets the mended one. */
  result?: (result: ToolMessage) => ToolMessage;
  /** What to do differently after a refusal, where that is more than turning the rule on. */
  learn?: (refusal: Refusal, target: Target) => Partial<Lessons> | undefined;
  /** What the user must be told when a refusal makes the rule leave something out. */
  warning?: string;
}

export interface Refusal {
  error: unknown;
  kind: ModelErrorInfo["kind"];
  message: string;
  /** As it was before any rule. */
  request: ModelRequest;
}

type Mender = NonNullable<Rule["request"]>;

export function withMessages(request: ModelRequest, messages: BaseMessage[]): ModelRequest {
  return isSameList(messages, request.messages) ? request : { ...request, messages };
}

export function eachMessage(mend: (message: BaseMessage, target: Target) => BaseMessage): Mender {
  return (request, target) =>
    withMessages(
      request,
      request.messages.map((message) => mend(message, target)),
    );
}

export function eachReply(mend: (reply: AIMessage, target: Target) => AIMessage): Mender {
  return eachMessage((message, target) => (isReply(message) ? mend(message, target) : message));
}

export function eachResult(mend: (result: ToolMessage, target: Target) => ToolMessage): Mender {
  return eachMessage((message, target) => (isResult(message) ? mend(message, target) : message));
}

/** The message with other blocks, or the message itself if they are its own. */
export function withBlocks<Message extends BaseMessage>(message: Message, content: ContentBlock[]): Message {
  return isSameList(content, blocksOf(message)) ? message : withFields(message, { content });
}

/** The message without the blocks that `isUnwanted` picks. Text that is a string stays. */
export function withoutBlocks<Message extends BaseMessage>(
  message: Message,
  isUnwanted: (block: ContentBlock, index: number) => boolean,
): Message {
  if (typeof message.content === "string") return message;
  return withBlocks(
    message,
    message.content.filter((block, index) => !isUnwanted(block, index)),
  );
}

export function isReply(message: BaseMessage): message is AIMessage {
  return message.type === "ai";
}

export function isResult(message: BaseMessage): message is ToolMessage {
  return message.type === "tool";
}

/** Whether its blocks are LangChain's standard ones, as those of a v3 stream's reply are. */
export function isStandard({ response_metadata }: BaseMessage): boolean {
  return "output_version" in response_metadata && response_metadata.output_version === "v1";
}

export function isSameList(some: readonly unknown[], others: readonly unknown[]): boolean {
  return some.length === others.length && some.every((item, index) => item === others[index]);
}
