import {
  type Agent,
  type BuiltInState,
  checkOptions,
  DeepError,
  errorMessage,
  isControlFlow,
  type Middleware,
  type ModelRequest,
  type Runtime,
  withThread,
} from "@deep/core";
import { SystemMessage } from "@langchain/core/messages";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { z } from "zod";
import { compact, keyOf } from "./compact.js";
import { cutWhenAsked } from "./cut.js";
import { limitsFor } from "./limits.js";
import type { SummarizationOptions } from "./options.js";
import type { Summarizer } from "./summarizer.js";
import { openView } from "./view.js";

export interface CompactOptions {
  /** What the summary should keep, in the user's words. */
  instructions?: string;
}

export interface CompactResult {
  /** How many messages left the model's view. */
  messageCount: number;
  /** Unset if there was nothing to summarize. */
  summary?: string;
}

interface Settings {
  options: SummarizationOptions;
  summarizer: Summarizer;
}

/** In the registry, since `@deep/agent` may bring another copy of this package than the program's. */
const SETTINGS = Symbol.for("deep.summarization.settings");

const optionsSchema = z.strictObject({ instructions: z.string().max(10_000).optional() });

/**
 * Summarizes all but the newest turn of a thread now, under its lock. The log stays whole. Throws `summary_failed`, and
 * keeps the history as it is, if the model gives no summary.
 */
export async function compactThread(
  agent: Pick<Agent, "options">,
  config: LangGraphRunnableConfig,
  options: CompactOptions = {},
): Promise<CompactResult> {
  checkOptions("compactThread", optionsSchema, options);
  const outcome = await withThread(agent, config, (runtime) => compactNow(runtime, options.instructions?.trim()));
  if (outcome instanceof DeepError) throw outcome;
  return outcome;
}

/** Marks a middleware as the one that `compactThread` works with. */
export function withSettings(middleware: Middleware, settings: Settings): Middleware {
  return Object.assign(middleware, { [SETTINGS]: settings });
}

/** A failure is returned, so that the tokens which it cost are still saved. */
async function compactNow(runtime: Runtime, focus: string | undefined): Promise<CompactResult | DeepError> {
  const { options, summarizer } = settingsOf(runtime);
  const request = requestOf(runtime);
  const view = openView(request);
  const cut = cutWhenAsked(request, view, await limitsFor(request, options));
  if (!cut) return { messageCount: 0 };
  try {
    const { model, backend } = options;
    const { summary } = await compact(request, { summarizer, view, cut, focus, model, backend });
    summarizer.forget(keyOf(request, view));
    return { messageCount: cut.count, summary: summary.text };
  } catch (cause) {
    if (isControlFlow(cause, runtime.signal)) throw cause;
    return new DeepError("summary_failed", `The history was kept as it is: ${errorMessage(cause)}`, { cause });
  }
}

function settingsOf({ agent }: Runtime): Settings {
  const found = agent.middleware.find((each): each is Middleware & { [SETTINGS]: Settings } => SETTINGS in each);
  if (found) return found[SETTINGS];
  throw new DeepError("invalid_options", "compactThread needs an agent that has createSummarizationMiddleware().");
}

/** The thread's log, as a request that no middleware has changed. */
function requestOf(runtime: Runtime): ModelRequest {
  // The loop itself declares these two, and knows its model.
  const state = { messages: runtime.readState("messages"), usage: runtime.readState("usage") } as BuiltInState;
  const model = runtime.agent.model as ModelRequest["model"];
  const prompt = { systemMessage: new SystemMessage(""), systemPrompt: "" };
  return { model, messages: state.messages, ...prompt, tools: [], state, runtime };
}
