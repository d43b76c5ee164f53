import type { IncomingHttpHeaders } from "node:http";

/**
 * How a reply can end, other than well or cut off. "refusal" is the model declining and "filter" a guard around it;
 * "window" is the context window filling up inside the reply.
 */
export type Ending = "refusal" | "filter" | "pause" | "window" | "malformed_call" | "error";

export interface Reply {
  text?: string;
  /** Sent as the provider sends reasoning, signed where it signs. Chat Completions shows none. */
  thinking?: string;
  /** Thinks again before each later call, on Anthropic, Bedrock and Responses. */
  interleaved?: true;
  /** A string as `args` is sent as it is, where the format has arguments as text. `id: null` sends none. */
  calls?: { name: string; args?: Record<string, unknown> | string; id?: string | null }[];
  usage?: { inputTokens: number; outputTokens: number };
  /** Ends as a reply does that ran out of output tokens. */
  cutOff?: boolean;
  /** One of `endingsOf(provider)`. */
  ending?: Ending;
  /** After the content, the connection is reset, or the stream just ends. */
  dies?: "reset" | "end";
  /** Anthropic only: blocks that go first, such as the use of a server tool. */
  blocks?: Block[];
}

export type CountedReply = Reply & Required<Pick<Reply, "usage">>;

export interface Failure {
  status: number;
  message?: string;
  /** OpenAI's `code`, Anthropic's and Mistral's `type`, Gemini's `status`, or the name of Bedrock's exception. */
  code?: string;
  /** Gemini gives `retry-after` in the error's details instead. */
  headers?: Record<string, string>;
}

export type Refusal = Failure & { message: string };

export interface ProviderOptions {
  /** The client asks for thinking, of a model that is as strict about it as the provider's newest. */
  thinking?: boolean;
  /** Images are refused, although the client's profile allows them. */
  blind?: boolean;
  /** A longer request is refused, and usage tells each request's size. Ollama drops old messages instead. */
  windowTokens?: number;
}

export interface Truncation {
  droppedMessages: number;
  /** The size of the request as it was sent. */
  tokens: number;
  limitTokens: number;
}

export interface Block {
  type: string;
  [field: string]: unknown;
}

export interface WireMessage<Part = Block> {
  role: string;
  content: string | Part[] | null;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

export interface RequestBody {
  model: string;
  stream?: boolean;
  messages: WireMessage[];
  [field: string]: unknown;
}

/**
 * Something that a request shows the model, in no provider's format. `data` is base64, and missing for a link. A text
 * `continues` the one before it when both are of one reply, which some clients keep in the chunks that were streamed.
 */
export type Piece =
  | { kind: "system" | "text" | "result" | "thinking"; text: string; continues?: boolean }
  | { kind: "call"; name: string; args: unknown }
  | { kind: "tool"; name: string; definition: unknown }
  | { kind: "image"; path: string; data?: string; mediaType?: string }
  | { kind: "document" };

export interface WireRequest<Body> {
  body: Body;
  raw: string;
  url: string;
  headers: IncomingHttpHeaders;
  options: ProviderOptions;
  pieces: Piece[];
  tokens: number;
  /** The text of each reply that this server paused. */
  paused: Set<string>;
}

/** What is wrong with a request. The first is the answer, and a string is the message of a 400. */
export type Problems = Iterable<string | Refusal>;

export interface WireFormat<Body> {
  endings: Ending[];
  /** Endings that only a stream has, and the status that takes their place otherwise. */
  failuresWhenWhole?: Partial<Record<Ending, Failure>>;
  /** Server-sent events by default. */
  streamType?: string;
  headers?(): Record<string, string>;
  isStreamed(request: WireRequest<Body>): boolean;
  truncate?(body: Body, options: ProviderOptions): { body: Body; truncation?: Truncation };
  read(body: Body): Iterable<Piece>;
  problemsWith(request: WireRequest<Body>): Problems;
  error(failure: Refusal): { body: unknown; headers?: Record<string, string> };
  whole(reply: CountedReply, request: WireRequest<Body>): unknown;
  events(reply: CountedReply, request: WireRequest<Body>): Record<"content" | "ending", (string | Buffer)[]>;
}

export const DEFAULT_USAGE = { inputTokens: 10, outputTokens: 5 };

export function newId(prefix: string, length = 24): string {
  return `${prefix}${crypto.randomUUID().replaceAll("-", "").slice(0, length)}`;
}

export interface Call {
  id?: string;
  name: string;
  /** The arguments. */
  text: string;
}

export function callsOf({ calls = [] }: Reply, makeId: () => string | undefined): Call[] {
  return calls.map(({ id = makeId(), name, args = {} }) => {
    return { id: id ?? undefined, name, text: typeof args === "string" ? args : JSON.stringify(args) };
  });
}

/** A reply's thinking, text and calls, in the order in which they are sent. */
export function* partsOf(reply: Reply, makeId: () => string): Iterable<{ thinking: string } | { text: string } | Call> {
  const thinking = reply.thinking ?? (reply.interleaved && "Thinking.");
  if (thinking !== undefined) yield { thinking };
  if (reply.text) yield { text: reply.text };
  for (const [index, call] of callsOf(reply, makeId).entries()) {
    if (reply.interleaved && index > 0) yield { thinking: `${thinking} (${index + 1})` };
    yield call;
  }
}

export function halves(text: string): string[] {
  // By code point, as no provider sends half a character.
  const characters = Array.from(text);
  const middle = characters.length >> 1;
  return [characters.slice(0, middle).join(""), characters.slice(middle).join("")].filter((half) => half !== "");
}

export function blocksOf<Part>(content: string | Part[] | null | undefined): (Part | { type: "text"; text: string })[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}

export function parseOr(text: string, fallback: unknown): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return fallback;
  }
}

export function dataEvent(payload: unknown): string {
  return `data: ${JSON.stringify(payload)}\n\n`;
}

export function namedEvent(type: string, fields: object = {}): string {
  return `event: ${type}\n${dataEvent({ type, ...fields })}`;
}
