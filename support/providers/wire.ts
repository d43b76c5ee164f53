export interface Reply {
  text?: string;
  /** A string as `args` is sent as it is. `id: null` sends none. */
  calls?: { name: string; args?: Record<string, unknown> | string; id?: string | null }[];
  usage?: { inputTokens: number; outputTokens: number };
  /** Ends as a reply does that ran out of output tokens. */
  cutOff?: boolean;
  /** After the content, the connection is reset, or the stream just ends. */
  dies?: "reset" | "end";
  /** Anthropic only: blocks that go first, such as thinking or the use of a server tool. */
  blocks?: Block[];
}

export interface Failure {
  status: number;
  message?: string;
  /** OpenAI's `code` or Anthropic's `type`. */
  code?: string;
  headers?: Record<string, string>;
}

export interface Block {
  type: string;
  [field: string]: unknown;
}

export interface WireMessage {
  role: string;
  content: string | Block[] | null;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

export interface RequestBody {
  model: string;
  stream?: boolean;
  messages: WireMessage[];
  [field: string]: unknown;
}

export interface WireFormat {
  /** Why the provider would refuse this request, if it would. */
  problemWith(body: RequestBody): string | undefined;
  error(failure: Failure): unknown;
  whole(reply: Reply, body: RequestBody): unknown;
  events(reply: Reply, body: RequestBody): { content: string[]; ending: string[] };
}

export const DEFAULT_USAGE = { inputTokens: 10, outputTokens: 5 };

export function newId(prefix: string): string {
  return `${prefix}${crypto.randomUUID().replaceAll("-", "").slice(0, 24)}`;
}

export function callsOf({ calls = [] }: Reply, idPrefix: string): { id?: string; name: string; text: string }[] {
  return calls.map(({ id = newId(idPrefix), name, args = {} }) => {
    return { id: id ?? undefined, name, text: typeof args === "string" ? args : JSON.stringify(args) };
  });
}

export function halves(text: string): string[] {
  return [text.slice(0, text.length >> 1), text.slice(text.length >> 1)].filter((half) => half !== "");
}

export function blocksOf({ content }: WireMessage): Block[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}

export function countCacheMarkers(body: RequestBody): number {
  return JSON.stringify(body).split('"cache_control":').length - 1;
}
