import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import type { LLMResult } from "@langchain/core/outputs";

export interface Counts {
  /** Model calls, those of subagents and summaries included. */
  turns: number;
  toolErrors: number;
  inputTokens: number;
  outputTokens: number;
}

/** Counts what goes to and comes from the model, so that neither library's own accounts are needed. */
export class Tally extends BaseCallbackHandler {
  readonly name = "tally";
  override awaitHandlers = true;
  override raiseError = true;

  readonly #counts = { turns: 0, inputTokens: 0, outputTokens: 0 };
  /** By the call's id, since each request repeats the earlier results. */
  readonly #results = new Map<string, ToolMessage>();
  readonly #outOfTurns = new AbortController();
  readonly #maxTurns: number;

  constructor(maxTurns: number) {
    super();
    this.#maxTurns = maxTurns;
  }

  /** Aborts in place of the first model call over the limit. */
  get outOfTurns(): AbortSignal {
    return this.#outOfTurns.signal;
  }

  get counts(): Counts {
    return { ...this.#counts, toolErrors: [...this.#results.values()].filter(isError).length };
  }

  get toolsUsed(): string[] {
    return [...this.#results.values()].flatMap((result) => (isError(result) ? [] : (result.name ?? [])));
  }

  override handleChatModelStart(_model: unknown, requests: BaseMessage[][]): void {
    for (const message of requests.flat()) {
      if (ToolMessage.isInstance(message)) this.#results.set(message.tool_call_id, message);
    }
    if (this.#counts.turns === this.#maxTurns) this.#outOfTurns.abort(new Error("The run is out of turns."));
    this.outOfTurns.throwIfAborted();
    this.#counts.turns++;
  }

  override handleLLMEnd({ generations }: LLMResult): void {
    for (const generation of generations.flat()) {
      if (!("message" in generation) || !AIMessage.isInstance(generation.message)) continue;
      this.#counts.inputTokens += generation.message.usage_metadata?.input_tokens ?? 0;
      this.#counts.outputTokens += generation.message.usage_metadata?.output_tokens ?? 0;
    }
  }
}

/** deepagents reports most failures only in a result's text. */
function isError({ status, text }: ToolMessage): boolean {
  return status === "error" || /^Error\b/.test(text);
}
