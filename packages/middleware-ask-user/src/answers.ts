import { errorMessage, isControlFlow, type Runtime } from "@deep/core";
import { fieldsOf, withTimeLimit } from "@deep/core/kit";
import { interrupt, task } from "@langchain/langgraph";
import { z } from "zod";
import * as prompt from "./prompt.js";
import type { AskUser, UserQuestion } from "./types.js";

const MAX_ANSWER_LENGTH = 1_000_000;

/** The person's answer, or what to tell the model in its place. */
export type Outcome = { answer: string } | { failure: string };

interface Callback {
  ask: AskUser;
  timeoutMs: number;
}

const answerSchema = z
  .string("ask_user takes the text of the answer.")
  .regex(/\S/, "The answer is empty.")
  .max(MAX_ANSWER_LENGTH, `An answer may have ${MAX_ANSWER_LENGTH} characters at most.`);

/** LangGraph refuses a resume that is not text, such as an approval, and keeps the interrupt open. */
export function answerByInterrupt(question: UserQuestion, runtime: Runtime): Outcome {
  if (runtime.checkpointer) return { answer: interrupt(question, { responseSchema: answerSchema }) };
  warn(runtime, "An interrupt needs a checkpointer. Give the agent one, or give this middleware `ask`.");
  return { failure: prompt.NOT_ASKED };
}

export async function answerByCallback(callback: Callback, question: UserQuestion, runtime: Runtime): Promise<Outcome> {
  // LangGraph saves the result of a task, so a call that runs again does not ask again.
  return await task("user_answer", () => askOrFail(callback, question, runtime))();
}

async function askOrFail({ ask, timeoutMs }: Callback, question: UserQuestion, runtime: Runtime): Promise<Outcome> {
  try {
    const given = await withTimeLimit({ timeoutMs, signal: runtime.signal }, async (signal) =>
      ask(question, { signal, runtime }),
    );
    if (given === undefined || (typeof given === "string" && given.trim() === "")) return { failure: prompt.DECLINED };
    const { data, error } = answerSchema.safeParse(given);
    if (error) throw new Error(z.prettifyError(error));
    return { answer: data };
  } catch (error) {
    if (isControlFlow(error, runtime.signal)) throw error;
    warn(runtime, errorMessage(error));
    return { failure: fieldsOf(error).name === "TimeoutError" ? prompt.NO_ANSWER_IN_TIME : prompt.NOT_ASKED };
  }
}

function warn(runtime: Runtime, cause: string): void {
  runtime.emit({ type: "warning", source: "ask-user", message: `A question got no answer. ${cause}` });
}
