import type { Runtime } from "@deep/core";

/** A question that waits for its answer. It is also the `value` of the interrupt, which is resumed with the answer's text. */
export interface UserQuestion {
  type: "ask_user";
  question: string;
  /** Answers that the model suggests. The person may give any other. */
  choices?: string[];
  agentName: string;
  toolCallId: string;
}

/** Gives the person's answer, or `undefined` if they gave none. `signal` aborts when the answer is no longer wanted. */
export type AskUser = (
  question: UserQuestion,
  options: { signal: AbortSignal; runtime: Runtime },
) => string | undefined | Promise<string | undefined>;
