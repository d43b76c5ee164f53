import type { Piece, WireRequest } from "./wire.js";

/** A request as the model sees it, the same for every provider. */
export interface View {
  system: string;
  /** What the user, the model and the tools said, in order. The system prompt and thinking are left out. */
  text: string;
  calls: { name: string; args: unknown }[];
  results: string[];
  images: number;
  documents: number;
  /** How many pieces of thinking were sent back. */
  thinking: number;
  tools: string[];
  bytes: number;
}

const TOKENS_PER_ATTACHMENT = 1000;

export function viewOf({ pieces, raw }: WireRequest<object>): View {
  const texts = (...kinds: Piece["kind"][]): string[] =>
    joinTexts(pieces.filter((piece) => kinds.includes(piece.kind)));
  const count = (kind: Piece["kind"]): number => pieces.filter((piece) => piece.kind === kind).length;
  return {
    system: texts("system").join("\n"),
    text: texts("text", "result").filter(Boolean).join("\n"),
    calls: pieces.flatMap((piece) => (piece.kind === "call" ? [{ name: piece.name, args: piece.args }] : [])),
    results: texts("result"),
    images: count("image"),
    documents: count("document"),
    thinking: count("thinking"),
    tools: pieces.flatMap((piece) => (piece.kind === "tool" ? [piece.name] : [])),
    bytes: Buffer.byteLength(raw),
  };
}

function joinTexts(pieces: Piece[]): string[] {
  const texts: string[] = [];
  for (const piece of pieces) {
    if ("text" in piece) texts.push(piece.continues ? `${texts.pop() ?? ""}${piece.text}` : piece.text);
  }
  return texts;
}

export function countTokens(pieces: Piece[]): number {
  return Math.ceil(pieces.reduce((sum, piece) => sum + tokensIn(piece), 0));
}

function tokensIn(piece: Piece): number {
  if (piece.kind === "image" || piece.kind === "document") return TOKENS_PER_ATTACHMENT;
  return ("text" in piece ? piece.text : JSON.stringify(piece)).length / 4;
}
