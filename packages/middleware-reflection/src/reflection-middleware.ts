import {
  type ChatModel,
  checkOptions,
  defineMiddleware,
  errorMessage,
  isControlFlow,
  type Middleware,
  type ModelRequest,
  type Runtime,
} from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { ReducedValue, StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import { critique } from "./critic.js";
import { answerIn, unstreamed } from "./drafts.js";
import { DEFAULT_CRITERIA, revisionRequest } from "./prompt.js";

declare module "@deep/core" {
  interface AgentEvents {
    /** The critic has judged a draft. `round` counts from 1; `feedback` comes with a rejection. */
    reflection_reviewed: { round: number; approved: boolean; feedback?: string };
  }
}

export interface ReflectionOptions {
  /** What an answer must meet. Default: it does all that was asked, and is correct. */
  criteria?: string | readonly string[];
  /** The critic. Default: the model of the request. */
  model?: ChatModel;
  /** How often an answer may be sent back. The last revision goes out unreviewed. Default 2. */
  maxRevisions?: number;
  /** Whether subagents' answers are reviewed too. Default `false`. */
  inherit?: boolean;
}

const criterion = z.string().trim().min(1);
const optionsSchema = z.strictObject({
  criteria: z.union([criterion, z.array(criterion).min(1)], "Expected text, or a list of texts").optional(),
  model: z.custom((value) => typeof fieldsOf(value).invoke === "function", "Expected a chat model").optional(),
  maxRevisions: z.int().min(1).max(100).optional(),
  inherit: z.boolean().optional(),
});

/** The reviews of the answer in progress, each with the message that it follows. Drafts are never stored. */
const rejectionsSchema = z.array(z.object({ afterId: z.string().optional(), feedback: z.string() }));

type Rejection = z.infer<typeof rejectionsSchema>[number] & { draft?: string };

const stateSchema = new StateSchema({
  // A step may write twice, which LangChain's `createAgent` allows only for a key with a reducer.
  _reflection: new ReducedValue(z.unknown().optional(), { reducer: (_, update) => update }),
});

/** Has each final answer reviewed, and revised if need be, before it enters the log or the stream. */
export function createReflectionMiddleware(options: ReflectionOptions = {}): Middleware {
  checkOptions("createReflectionMiddleware", optionsSchema, options);
  const { model, maxRevisions = 2, inherit = false } = options;
  const criteria = [options.criteria ?? DEFAULT_CRITERIA].flat();

  /** Why the answer must be revised, or `undefined` if it may go out. */
  async function review(request: ModelRequest, answer: string, round: number): Promise<string | undefined> {
    const { runtime } = request;
    try {
      const feedback = await critique({ model: model ?? request.model, criteria, request, answer });
      runtime.emit({ type: "reflection_reviewed", round, approved: !feedback, ...(feedback && { feedback }) });
      return feedback;
    } catch (error) {
      if (isControlFlow(error, runtime.signal)) throw error;
      const message = `The answer went out unreviewed: ${errorMessage(error)}`;
      runtime.emit({ type: "warning", source: "reflection", message });
      return undefined;
    }
  }

  return defineMiddleware({
    name: "reflection",
    stateSchema,
    inherit,
    // The run before may have ended in the middle of a revision.
    beforeAgent: (_, runtime) => (storedRejections(runtime).length > 0 ? { _reflection: [] } : undefined),
    async wrapModelCall(request, handler) {
      const { runtime, state } = request;
      const rejections = storedRejections(runtime);
      let rejected: AIMessage | undefined;
      for (;;) {
        const revising = { ...request, messages: withFeedback(request.messages, rejections) };
        const isLastRound = rejections.length >= maxRevisions;
        const reply = await handler(isLastRound ? revising : unstreamed(revising));
        // When a hook further in answers with a `Command`, LangChain's handler gives the previous reply again.
        if (reply === rejected) return new AIMessage("");
        const draft = answerIn(reply, request);
        if (draft === undefined) return reply;

        // A run that has been told to stop, as by a budget, must not spend more.
        const skipsReview = isLastRound || runtime.readState("stopReason") !== undefined;
        const feedback = skipsReview ? undefined : await review(revising, draft, rejections.length + 1);
        if (feedback === undefined) {
          if (rejections.length > 0) runtime.updateState({ _reflection: [] });
          return reply;
        }
        rejected = reply;
        rejections.push({ afterId: state.messages.at(-1)?.id, feedback, draft });
        runtime.updateState({ _reflection: rejections.map(({ draft: _draft, ...stored }) => stored) });
      }
    },
  });
}

function storedRejections(runtime: Runtime): Rejection[] {
  return rejectionsSchema.safeParse(runtime.readState("_reflection")).data ?? [];
}

/** Puts each review where it was given: before the reply that followed it, or else at the end. */
function withFeedback(history: BaseMessage[], rejections: Rejection[]): BaseMessage[] {
  const messages = [...history];
  for (const { afterId, feedback, draft } of rejections) {
    // If a summary has taken that message's place, this is -1, and the review goes after the summary.
    const anchor = draft === undefined ? messages.findLastIndex(({ id }) => id === afterId) : messages.length;
    const nextReply = messages.findIndex(({ type }, index) => index > anchor && type === "ai");
    const content = revisionRequest(feedback, draft);
    const message = new HumanMessage({ content, additional_kwargs: { lc_source: "reflection" } });
    messages.splice(nextReply < 0 ? messages.length : nextReply, 0, message);
  }
  return messages;
}
