import { defineMiddleware, type Middleware, type ModelRequest, type Runtime, type Tool } from "@deep/core";
import { blocksOf, describeModel } from "@deep/core/kit";
import { type BaseMessage, SystemMessage } from "@langchain/core/messages";
import { Runnable } from "@langchain/core/runnables";
import { currentHandover } from "../handover.js";
import type { Origin } from "./origin.js";
import { nameOf, type SentTool } from "./saved-requests.js";

/** The middleware that make a role a fork, by their places in its stack. */
export interface ForkStack {
  outermost: Middleware;
  /** The role's own, between two more. */
  own: Middleware[];
  innermost: Middleware;
}

/**
 * The parent's messages enter a fork's request outside all other middleware, so that a summary can still shorten them.
 * Those middleware also build a prompt, which may differ from the parent's by a date or an edited memory. So innermost,
 * the request gets the parent's bytes back, on which the provider's cache and its signatures of thinking depend.
 */
export function createForkStack(own: readonly Middleware[], parentTools: readonly Tool[]): ForkStack {
  /** For each model call: the parent's prompt as the role's own middleware have left it. */
  const prompts = new WeakMap<Runtime, SystemMessage>();

  const outermost = defineMiddleware({
    name: "fork-history",
    inherit: false,
    wrapModelCall(request, handler) {
      const { sent, turn } = currentOrigin();
      return handler({ ...request, messages: [...sent.messages, ...turn, ...request.messages] });
    },
    wrapProviderCall(request, handler) {
      const { sent } = currentOrigin();
      // With another prompt, as for a summary or for another model, there is no prefix to keep.
      if (request.systemMessage !== sent.systemMessage) return handler(request);
      return handler({ ...request, tools: describedAsSent(request.tools, sent.tools, parentTools) });
    },
  });

  const lendPrompt = defineMiddleware({
    name: "fork-prompt",
    inherit: false,
    wrapModelCall: (request, handler) => handler({ ...request, systemMessage: currentOrigin().sent.systemMessage }),
  });

  const notePrompt = defineMiddleware({
    name: "fork-own-prompt",
    inherit: false,
    wrapModelCall(request, handler) {
      prompts.set(request.runtime, request.systemMessage);
      return handler(request);
    },
  });

  const innermost = defineMiddleware({
    name: "fork-prefix",
    inherit: false,
    async wrapModelCall(request, handler) {
      const origin = currentOrigin();
      const { sent } = origin;
      const prompt = prompts.get(request.runtime) ?? sent.systemMessage;
      const tools = withoutHidden(request.tools, sent.tools, parentTools);
      const { label } = await describeModel(request.model, request.runtime);
      if (label !== sent.model) return handler({ ...request, tools, systemMessage: withTextAlone(prompt) });
      // What the role's own middleware do to the messages, such as redact them, must stand.
      const messages = own.length > 0 ? request.messages : startingAsSent(request, origin);
      return handler({ ...request, tools, messages, systemMessage: prompt });
    },
  });

  return { outermost, own: [lendPrompt, ...own, notePrompt], innermost };
}

function currentOrigin(): Origin {
  const origin = currentHandover()?.origin;
  if (!origin) throw new Error("A fork runs only as a task of its parent.");
  return origin;
}

/** A tool that the parent's model was not offered stays hidden, also where that depended on the parent's state. */
function withoutHidden(tools: Tool[], sent: SentTool[], parentTools: readonly Tool[]): Tool[] {
  return tools.filter((tool) => !parentTools.includes(tool) || sent.some(({ name }) => name === nameOf(tool)));
}

/**
 * The parent's list of tools, unless the fork has one more. Those that the fork lacks are only described: the loop runs
 * none that is added this far in. A provider would run its own, so those stay out.
 */
function describedAsSent(tools: Tool[], sent: SentTool[], parentTools: readonly Tool[]): Tool[] {
  const names = sent.map(({ name }) => name);
  const own = new Map(tools.map((tool) => [nameOf(tool), tool]));
  if (own.size < tools.length || [...own.keys()].some((name) => !names.includes(name))) return tools;
  const declared = (name: string): Tool | undefined =>
    parentTools.find((tool) => Runnable.isRunnable(tool) && tool.name === name);
  const described = sent.map(({ name, definition }) => own.get(name) ?? definition ?? declared(name));
  return described.filter((tool) => tool !== undefined);
}

/** The parent's messages have now passed its middleware twice. That is undone, unless it has made them shorter. */
function startingAsSent({ messages }: ModelRequest, { sent, turn: [reply] }: Origin): BaseMessage[] {
  const end = messages.findIndex(({ id }) => id === reply?.id);
  if (end < 0) return messages;
  const start = messages.slice(0, end);
  const isSame = end === sent.messages.length && start.every((message, index) => message === sent.messages[index]);
  return isSame || lengthOf(start) < lengthOf(sent.messages) ? messages : [...sent.messages, ...messages.slice(end)];
}

function lengthOf(messages: BaseMessage[]): number {
  return messages.reduce((length, { content }) => length + JSON.stringify(content).length, 0);
}

/** One provider's cache markers are errors to another. */
function withTextAlone(prompt: SystemMessage): SystemMessage {
  const texts = blocksOf(prompt).flatMap(({ text }) => (typeof text === "string" ? [{ type: "text", text }] : []));
  return new SystemMessage({ content: texts });
}
