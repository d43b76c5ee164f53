import { type ChatModel, classifyModelError, isControlFlow, type Runtime } from "@deep/core";
import { HumanMessage } from "@langchain/core/messages";
import { sha256 } from "@langchain/core/utils/hash";
import { ASSUMED_WINDOW, windowOf } from "./limits.js";
import { summaryRequest } from "./prompt.js";
import { clip, lengthWithin, textTokens } from "./tokens.js";

/** Of the summarizer's window. The rest is for the instructions, the summary so far and the reply. */
const PIECE_SHARE = 0.6;
const MIN_PIECE_TOKENS = 250;
const MAX_PIECES = 100;
const MAX_RECEIPTS = 100;

export interface SummaryJob {
  /** Tells this job from those of other threads and agents. */
  key: string;
  model: ChatModel;
  /** The summary that this one replaces, or "". */
  earlier: string;
  transcript: string;
  runtime: Runtime;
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

  /** Gives the summary, and the size of piece that the model took. Throws if the model fails or writes nothing. */
  async summarize(job: SummaryJob): Promise<{ text: string; pieceTokens: number }> {
    const { key, model, earlier, transcript, runtime } = job;
    const hashOf = (length: number): string => sha256(JSON.stringify([earlier, transcript.slice(0, length)]));
    const receipt = this.#receipts.get(key);
    let { text, length } = receipt && receipt.hash === hashOf(receipt.length) ? receipt : { text: earlier, length: 0 };
    const paidLength = length;
    let pieceTokens = ((await windowOf(model, runtime)) ?? ASSUMED_WINDOW) * PIECE_SHARE;

    try {
      for (let pieces = 1; length < transcript.length;) {
        const rest = transcript.slice(length);
        const taken = pieces < MAX_PIECES ? pieceLength(rest, pieceTokens) : rest.length;
        const piece = pieces < MAX_PIECES ? rest.slice(0, taken) : clip(rest, pieceTokens);
        try {
          text = await this.#ask(job, clip(text, pieceTokens / 2), piece);
          length += taken;
          pieces++;
        } catch (error) {
          pieceTokens = Math.min(pieceTokens, textTokens(piece)) / 2;
          const isTooLong = !isControlFlow(error, runtime.signal) && classifyModelError(error).kind === "overflow";
          if (!isTooLong || pieceTokens < MIN_PIECE_TOKENS) throw error;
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

  async #ask({ model, runtime: { signal } }: SummaryJob, earlier: string, piece: string): Promise<string> {
    const prompt = new HumanMessage(summaryRequest(this.#instructions, earlier, piece));
    // Our loop keeps a hook's own calls off the stream. LangChain's needs the tag.
    const reply = await model.invoke([prompt], { signal, tags: ["nostream"] });
    const text = (typeof reply === "string" ? reply : reply.text).trim();
    if (text === "") throw new Error("The summarizer returned nothing.");
    return text;
  }

  #remember(key: string, receipt: Receipt): void {
    this.#receipts.set(key, receipt);
    const [oldest = key] = this.#receipts.keys();
    if (this.#receipts.size > MAX_RECEIPTS) this.forget(oldest);
  }
}

/** Ends a piece with a line, if there is an end of line in its second half. */
function pieceLength(text: string, tokens: number): number {
  const length = lengthWithin(text, tokens);
  const lineEnd = text.lastIndexOf("\n", length - 1) + 1;
  return length < text.length && lineEnd > length / 2 ? lineEnd : length;
}
