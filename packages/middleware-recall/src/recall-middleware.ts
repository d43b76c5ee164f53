import {
  appendSystemPrompt,
  type ChatModel,
  checkOptions,
  defineMiddleware,
  errorMessage,
  isControlFlow,
  type Middleware,
  optionKinds,
  type Runtime,
} from "@deep/core";
import { clipMiddle, isFromUser, withTimeLimit } from "@deep/core/kit";
import type { BaseMessage } from "@langchain/core/messages";
import { z } from "zod";
import { SqliteRecallIndex } from "./indexes/sqlite-recall-index.js";
import { SUMMARY_PROMPT } from "./prompt.js";
import type { RecallIndex } from "./recall-index.js";
import { renderRecalled } from "./render-recalled.js";
import { summarize } from "./summarize.js";

declare module "@deep/core" {
  interface AgentEvents {
    /** The index gave these threads for a run, the most relevant first. */
    recall_found: { threadIds: string[] };
    /** This thread's entry was stored. */
    recall_saved: { title: string };
  }
}

export interface RecallOptions {
  /** Default: a `SqliteRecallIndex` at its default path. */
  index?: RecallIndex;
  /** Writes the summaries. Default: the agent's model. */
  model?: ChatModel;
  /** How many threads to recall at most. Default 5. */
  maxEntries?: number;
  /** The most that recall adds to the prompt. Default 1,500. */
  maxTokens?: number;
  /** For recalling, and again for summarizing and saving. Default 60,000. */
  timeoutMs?: number;
  /** Replaces the instructions to the summarizer. The first line of its reply is the title. */
  summaryPrompt?: string;
}

const MAX_QUERY_LENGTH = 4000;

const optionsSchema = z.strictObject({
  index: z.object({ save: z.function(), search: z.function() }).optional(),
  model: z.object({ invoke: z.function() }).optional(),
  maxEntries: z.int().positive().optional(),
  maxTokens: z.int().min(150).optional(),
  timeoutMs: optionKinds.durationMs.int().positive().optional(),
  summaryPrompt: z.string().min(1).optional(),
});

const stateSchema = z.object({
  /** The prompt's block. It is in state so that it stays the same for the whole run, a resumed one too. */
  _recalled: z.string().optional(),
  /** What was last saved, and the last message that it covers. */
  _recallNotes: z.object({ title: z.string(), summary: z.string(), messageId: z.string().optional() }).optional(),
});

type State = z.infer<typeof stateSchema> & { messages: BaseMessage[] };

/**
 * Remembers a user's threads. After a run it saves a summary of the thread, and before one it puts the most relevant
 * of the user's other threads in the prompt. If either fails, that is a warning, and the run goes on.
 */
export function createRecallMiddleware(options: RecallOptions = {}): Middleware<typeof stateSchema> {
  checkOptions("createRecallMiddleware", optionsSchema, options);
  const { index = new SqliteRecallIndex(), maxEntries = 5, maxTokens = 1500, timeoutMs = 60_000 } = options;
  const { summaryPrompt: prompt = SUMMARY_PROMPT } = options;

  async function recall({ messages }: State, runtime: Runtime, signal: AbortSignal): Promise<string> {
    const { userId, threadId, store } = runtime;
    if (userId === undefined) throw new Error("Memories are kept for each user. Pass `configurable.user_id`.");
    const query = messages.findLast(isFromUser)?.text.trim();
    if (!query) return "";
    // One more than is needed, since this thread's own entry may be among them.
    const found = await index.search(userId, clipMiddle(query, MAX_QUERY_LENGTH, "\n"), {
      limit: maxEntries + 1,
      signal,
      store,
    });
    signal.throwIfAborted();
    const entries = found.filter((entry) => entry.threadId !== threadId).slice(0, maxEntries);
    if (entries.length > 0) runtime.emit({ type: "recall_found", threadIds: entries.map((entry) => entry.threadId) });
    return renderRecalled(entries, maxTokens);
  }

  async function remember(state: State, runtime: Runtime, signal: AbortSignal): Promise<State["_recallNotes"]> {
    const { userId, threadId = runtime.invocation.id, store } = runtime;
    const { messages, _recallNotes: previous } = state;
    const unread = messages.slice(
      messages.findLastIndex(({ id }) => id !== undefined && id === previous?.messageId) + 1,
    );
    if (userId === undefined || unread.length === 0) return undefined;
    const model = options.model ?? runtime.agent.model;
    if (!model) throw new Error("In LangChain's createAgent, pass `model` to createRecallMiddleware.");

    const notes = await summarize(unread, { model, prompt, previous, signal, runtime });
    signal.throwIfAborted();
    await index.save(userId, { ...notes, threadId, updatedAt: new Date().toISOString() }, { signal, store });
    signal.throwIfAborted();
    runtime.emit({ type: "recall_saved", title: notes.title });
    return { ...notes, messageId: messages.at(-1)?.id };
  }

  return defineMiddleware({
    name: "recall",
    inherit: false,
    stateSchema,
    async beforeAgent(state, runtime) {
      const attempt = { runtime, timeoutMs, failure: "Nothing was recalled." };
      return { _recalled: (await orWarn(attempt, (signal) => recall(state, runtime, signal))) ?? "" };
    },
    wrapModelCall: (request, handler) => handler(appendSystemPrompt(request, request.state._recalled ?? "")),
    async afterAgent(state, runtime) {
      // A summary costs tokens. The thread's next run catches up, as it does after a failure.
      if (state.stopReason === "budget") return undefined;
      const attempt = { runtime, timeoutMs, failure: "This run was not remembered." };
      const notes = await orWarn(attempt, (signal) => remember(state, runtime, signal));
      return notes && { _recallNotes: notes };
    },
    onErase: ({ userId, threadId, store }) =>
      threadId === undefined ? index.forgetUser(userId, { store }) : index.forgetThread(userId, threadId, { store }),
  });
}

/** A question about a long paste comes before it or after it. */
/** Turns a failure or a timeout into a warning, also for work that ignores its signal. */
async function orWarn<Result>(
  { runtime, timeoutMs, failure }: { runtime: Runtime; timeoutMs: number; failure: string },
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await withTimeLimit({ timeoutMs, signal: runtime.signal }, work);
  } catch (error) {
    if (isControlFlow(error, runtime.signal)) throw error;
    runtime.emit({ type: "warning", source: "recall", message: `${failure} ${errorMessage(error)}` });
    return undefined;
  }
}
