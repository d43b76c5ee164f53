import {
  checkOptions,
  type DefinedTool,
  defineMiddleware,
  defineTool,
  errorResult,
  type Middleware,
  optionKinds,
} from "@deep/core";
import { z } from "zod";
import { answerByCallback, answerByInterrupt } from "./answers.js";
import * as prompt from "./prompt.js";
import type { AskUser, UserQuestion } from "./types.js";

const DEFAULT_TIMEOUT_MS = 3_600_000;
const MAX_QUESTION_LENGTH = 20_000;
const MAX_CHOICES = 50;
const MAX_CHOICE_LENGTH = 1000;

export interface AskUserOptions {
  /** Gets the answer while the run waits. Without it the run pauses on an interrupt, which needs a checkpointer. */
  ask?: AskUser;
  /** How long `ask` may take. The model is then told that there was no answer. Default one hour. */
  timeoutMs?: number;
}

const optionsSchema = z
  .strictObject({ ask: z.function().optional(), timeoutMs: optionKinds.durationMs.positive().optional() })
  .refine(({ ask, timeoutMs }) => ask || timeoutMs === undefined, "timeoutMs needs ask: an interrupt never expires");

const schema = z.object({
  question: z.string().trim().min(1).max(MAX_QUESTION_LENGTH),
  choices: z
    .array(z.string().trim().min(1).max(MAX_CHOICE_LENGTH))
    .max(MAX_CHOICES)
    .optional()
    .describe(prompt.CHOICES),
});

type AskUserMiddleware = Middleware<undefined, undefined, readonly [DefinedTool<"ask_user", z.input<typeof schema>>]>;

/** Gives the model, in subagents too, the tool `ask_user`, whose questions go to `ask`. */
export function createAskUserMiddleware(options: AskUserOptions & { ask: AskUser }): AskUserMiddleware;
/** Gives the model, in subagents too, the tool `ask_user`. A question waits until someone has answered it. */
export function createAskUserMiddleware(options?: AskUserOptions): AskUserMiddleware & { "~interrupt"?: UserQuestion };
export function createAskUserMiddleware(options: AskUserOptions = {}): AskUserMiddleware {
  checkOptions("createAskUserMiddleware", optionsSchema, options);
  const { ask, timeoutMs = DEFAULT_TIMEOUT_MS } = options;

  const tool = defineTool({
    name: "ask_user",
    description: prompt.TOOL_DESCRIPTION,
    schema,
    aliases: { options: "choices" },
    strict: true,
    asksUser: true,
    async run({ question, choices = [] }, runtime, { id }) {
      const asked: UserQuestion = {
        type: "ask_user",
        question,
        ...(choices.length > 0 && { choices: [...new Set(choices)] }),
        agentName: runtime.agent.name,
        toolCallId: id,
      };
      const outcome = ask
        ? await answerByCallback({ ask, timeoutMs }, asked, runtime)
        : answerByInterrupt(asked, runtime);
      return "answer" in outcome ? outcome.answer : errorResult({ id, name: "ask_user" }, outcome.failure);
    },
  });
  return defineMiddleware({ name: "ask-user", tools: [tool] });
}
