import {
  type ChatModel,
  classifyModelError,
  classifyReply,
  isControlFlow,
  type ReplyEnding,
  type Runtime,
} from "@deep/core";
import { estimateTokens, lengthWithinTokens } from "@deep/core/kit";
import { type AIMessage, HumanMessage } from "@langchain/core/messages";
import { sha256 } from "@langchain/core/utils/hash";
import { ASSUMED_WINDOW } from "./limits.js";
import { excerpt, summaryQuestion, summaryRequest, withFocus } from "./prompt.js";
import { clipToTokens } from "./tokens.js";
import { windowOf } from "./window.js";

/** Of the summarizer's window. The rest is for the instructions, the summary so far and the reply. */
const PIECE_SHARE = 0.6;
const MIN_PIECE_TOKENS = 250;
const MAX_PIECES = 100;
const MAX_RECEIPTS = 100;

/** Adds a question to the request that the provider has cached, and gives the reply. */
export type AskOnPrefix = (question: string) => Promise<AIMessage>;

export interface SummaryJob {
  /** Tells this job from those of other threads and agents. */
  key: string;
  model: ChatModel;
  /** The summary that this one replaces, or "". */
  earlier: string;
  transcript: string;
  /** What the user wants the summary to keep. */
  focus?: string;
  /** Tried first. The transcript is used if it gives no summary. */
  askOnPrefix?: AskOnPrefix;
  /** Whether the thread cannot go on without a summary. An excerpt then stands in for one that the model cannot write. */
  isNeeded: boolean;
  runtime: Runtime;
}

const UNUSABLE: Record<Exclude<ReplyEnding, "complete">, string> = {
  empty: "The summarizer returned nothing.",
  paused: "The summary was left unfinished.",
  length: "The summary was cut off at the model's output limit.",
  window: "The summary was cut off at the end of the model's window.",
  refused: "The summary was refused or filtered.",
  failed: "The summary broke off.",
};

/** The summarizer's model replied, but not with a whole summary. */
export class UnusableSummary extends Error {
  readonly ending: ReplyEnding;

  constructor(ending: keyof typeof UNUSABLE) {
    super(UNUSABLE[ending]);
    this.ending = ending;
  }
}

/** The summary of a transcript's first `length` units, and a hash of all that it was made from. */
interface Receipt {
  length: number;
  hash: string;
  text: string;
}

/**
 * Has a model summarize a transcript, piece by piece.
 *
 * A step that fails saves no state, so what was paid for is cached here until the step has its reply. An entry is used
 * only for the very text that it was made from, and losing one costs nothing but tokens.
 */
export class Summarizer {
  readonly #instructions: string;
  readonly #receipts = new Map<string, Receipt>();

  constructor(instructions: string) {
    this.#instructions = instructions;
  }

  /** Gives the summary, and the size of piece that the model took. Throws if the model fails, or gives no summary. */
  async summarize(job: SummaryJob): Promise<{ text: string; pieceTokens: number }> {
    const { key, model, earlier, transcript, focus, runtime } = job;
    const hashOf = (length: number): string => sha256(JSON.stringify([earlier, focus, transcript.slice(0, length)]));
    const receipt = this.#receipts.get(key);
    let { text, length } = receipt && receipt.hash === hashOf(receipt.length) ? receipt : { text: earlier, length: 0 };
    const paidLength = length;
    let pieceTokens = ((await windowOf(model, runtime)) ?? ASSUMED_WINDOW) * PIECE_SHARE;

    try {
      const whole = length === 0 ? await this.#askOnPrefix(job) : undefined;
      if (whole) [text, length] = [whole, transcript.length];
      for (let pieces = 1; length < transcript.length;) {
        const rest = transcript.slice(length);
        const taken = pieces < MAX_PIECES ? pieceLength(rest, pieceTokens) : rest.length;
        const piece = pieces < MAX_PIECES ? rest.slice(0, taken) : clipToTokens(rest, pieceTokens);
        try {
          text = await this.#ask(job, clipToTokens(text, pieceTokens / 2), piece);
          length += taken;
          pieces++;
        } catch (error) {
          const halved = Math.min(pieceTokens, estimateTokens(piece)) / 2;
          if (isTooLong(error, runtime) && halved >= MIN_PIECE_TOKENS) {
            pieceTokens = halved;
            continue;
          }
          if (!(error instanceof UnusableSummary) || !job.isNeeded) throw error;
          const message = `${error.message} The history no longer fits, so an excerpt of it stands in.`;
          runtime.emit({ type: "warning", source: "summarization", message });
          return { text: excerpt(text, rest), pieceTokens };
        }
      }
    } finally {
      if (length > paidLength) this.#remember(key, { length, hash: hashOf(length), text });
    }
    return { text, pieceTokens };
  }

  forget(key: string): void {
    this.#receipts.delete(key);
  }

  async #askOnPrefix({ askOnPrefix, runtime }: SummaryJob): Promise<string | undefined> {
    try {
      const reply = await askOnPrefix?.(summaryQuestion(this.#instructions));
      const isSummary = reply && classifyReply(reply) === "complete" && !hasCalls(reply);
      return isSummary ? reply.text.trim() : undefined;
    } catch (error) {
      if (isTooLong(error, runtime)) return undefined;
      throw error;
    }
  }

  async #ask({ model, focus, runtime }: SummaryJob, earlier: string, piece: string): Promise<string> {
    const prompt = new HumanMessage(withFocus(summaryRequest(this.#instructions, earlier, piece), focus));
    const reply = await runtime.callModel({ model, messages: [prompt] });
    const ending = classifyReply(reply);
    if (ending !== "complete") throw new UnusableSummary(ending);
    if (reply.text.trim() === "") throw new UnusableSummary("empty");
    return reply.text.trim();
  }

  #remember(key: string, receipt: Receipt): void {
    this.#receipts.set(key, receipt);
    const [oldest = key] = this.#receipts.keys();
    if (this.#receipts.size > MAX_RECEIPTS) this.forget(oldest);
  }
}

function hasCalls({ tool_calls = [], invalid_tool_calls = [] }: AIMessage): boolean {
  return tool_calls.length + invalid_tool_calls.length > 0;
}

function isTooLong(error: unknown, { signal }: Runtime): boolean {
  if (error instanceof UnusableSummary) return error.ending === "window";
  return !isControlFlow(error, signal) && classifyModelError(error).kind === "overflow";
}

/** Ends a piece with a line, if there is an end of line in its second half. */
function pieceLength(text: string, tokens: number): number {
  const length = lengthWithinTokens(text, tokens);
  const lineEnd = text.lastIndexOf("\n", length - 1) + 1;
  return length < text.length && lineEnd > length / 2 ? lineEnd : length;
}
