import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createHttp2Server, type Http2ServerRequest, type Http2ServerResponse } from "node:http2";
import type { AddressInfo, Socket } from "node:net";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { anthropic } from "./providers/anthropic.js";
import { bedrock } from "./providers/bedrock.js";
import { CLIENTS } from "./providers/clients.js";
import { gemini } from "./providers/gemini.js";
import { mistral } from "./providers/mistral.js";
import { ollama } from "./providers/ollama.js";
import { responses } from "./providers/openai-responses.js";
import { openai } from "./providers/openai.js";
import { countTokens, type View, viewOf } from "./providers/view.js";
import {
  DEFAULT_USAGE,
  type Ending,
  type Failure,
  type ProviderOptions,
  type Reply,
  type RequestBody,
  type Truncation,
  type WireFormat,
  type WireRequest,
} from "./providers/wire.js";

export const PROVIDERS = ["openai", "anthropic"] as const;

/** One for each client. "mistral-openai", which is Mistral's server behind OpenAI's client, can be started too. */
export const ALL_PROVIDERS = [
  "anthropic",
  "openai",
  "openai-responses",
  "google",
  "google-genai",
  "bedrock",
  "ollama",
  "mistral",
] as const;

export type Provider = (typeof ALL_PROVIDERS)[number] | "mistral-openai";

export type ProviderStep = string | Reply | Failure | { hangs: true };

export interface ProviderServer {
  url: string;
  /** Every body that was sent, refused ones too. Gemini's have `contents` for `messages`, and Responses' `input`. */
  requests: RequestBody[];
  /** What the model was shown of each request that was accepted. */
  seen: View[];
  /** Why each refused request was refused. */
  refusals: string[];
  /** Ollama only: one for each request that did not fit. */
  truncations: Truncation[];
  /** The provider's real client, pointed at this server. It makes no retries of its own unless `fields` asks. */
  model(fields?: Record<string, unknown>): BaseChatModel;
  close(): Promise<void>;
}

const WIRES: Record<Provider, WireFormat<object>> = {
  anthropic,
  openai,
  "openai-responses": responses,
  google: gemini,
  "google-genai": gemini,
  bedrock,
  ollama,
  mistral,
  "mistral-openai": mistral,
};

/** The values of a reply's `ending` that this provider has. */
export function endingsOf(provider: Provider): Ending[] {
  return [...WIRES[provider].endings];
}

/**
 * A stand-in for a hosted model, on loopback. It speaks the provider's wire format, streamed or not, and plays `script`.
 * It refuses what the provider refuses, in the provider's words, and that uses up no step.
 */
export async function startProvider(
  provider: Provider,
  script: ProviderStep[] | ((body: RequestBody, view: View) => ProviderStep),
  options: ProviderOptions = {},
): Promise<ProviderServer> {
  const wire = WIRES[provider];
  const requests: RequestBody[] = [];
  const seen: View[] = [];
  const refusals: string[] = [];
  const truncations: Truncation[] = [];
  const paused = new Set<string>();
  let played = 0;

  function stepFor(request: WireRequest<object>, sent: RequestBody): ProviderStep {
    const [problem] = wire.problemsWith(request);
    if (problem) {
      const refusal = typeof problem === "string" ? { status: 400, message: problem } : problem;
      refusals.push(refusal.message);
      return refusal;
    }
    const view = viewOf(request);
    seen.push(view);
    const step = typeof script === "function" ? script(sent, view) : script[played++];
    return step ?? { status: 400, message: "The script has ended." };
  }

  async function serve(incoming: IncomingMessage | Http2ServerRequest, response: Response): Promise<void> {
    const raw = Buffer.concat(await incoming.toArray().catch(() => [])).toString();
    // The client gave up before it had sent everything.
    if (raw === "") return void response.destroy();
    const sent: RequestBody = JSON.parse(raw);
    requests.push(sent);
    const { body, truncation } = wire.truncate?.(sent, options) ?? { body: sent };
    if (truncation) truncations.push(truncation);
    const pieces = [...wire.read(body)];
    const { url = "", headers } = incoming;
    const request = { body, raw, url, headers, options, pieces, tokens: countTokens(pieces), paused };
    answer(response, wire, request, stepFor(request, sent));
  }

  const listener = (...pair: Parameters<typeof serve>): void => void serve(...pair);
  // The AWS SDK speaks only HTTP/2 to Bedrock.
  const server = provider === "bedrock" ? createHttp2Server(listener) : createServer(listener);
  const sockets = new Set<Socket>();
  server.on("connection", (socket: Socket) => sockets.add(socket.once("close", () => sockets.delete(socket))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  // A TCP server's address is never a string.
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const connect = await CLIENTS[provider](url, options);
  const close = async (): Promise<void> => {
    for (const socket of sockets) socket.destroy();
    await new Promise((resolve) => server.close(resolve));
  };
  return { url, requests, seen, refusals, truncations, model: (fields = {}) => connect(fields), close };
}

type Response = ServerResponse | Http2ServerResponse;

function answer(response: Response, wire: WireFormat<object>, request: WireRequest<object>, step: ProviderStep): void {
  const output: NodeJS.WritableStream = response;
  const start = (status: number, headers: Record<string, string>): void => {
    response.statusCode = status;
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
  };
  const send = (status: number, payload: unknown, headers = {}): void => {
    start(status, { "content-type": "application/json", ...wire.headers?.(), ...headers });
    output.end(JSON.stringify(payload));
  };
  const fail = (failure: Failure): void => {
    const { body, headers = failure.headers } = wire.error({ message: `Status ${failure.status}.`, ...failure });
    send(failure.status, body, headers);
  };
  // Without an error, HTTP/2 would close the stream as if it were complete.
  const reset = (): void => void response.destroy(new Error("Reset by the script."));

  const scripted = typeof step === "string" ? { text: step } : step;
  if ("hangs" in scripted) return;
  if ("status" in scripted) return fail(scripted);
  if (scripted.ending && !wire.endings.includes(scripted.ending)) {
    return fail({ status: 400, message: `The script's ending must be one of: ${wire.endings.join(", ")}.` });
  }

  const inputTokens = request.options.windowTokens ? request.tokens : DEFAULT_USAGE.inputTokens;
  const reply = { ...scripted, usage: scripted.usage ?? { ...DEFAULT_USAGE, inputTokens } };
  if (!wire.isStreamed(request)) {
    const failure = reply.ending && wire.failuresWhenWhole?.[reply.ending];
    if (reply.dies) return reset();
    return failure ? fail(failure) : send(200, wire.whole(reply, request));
  }

  const { content, ending } = wire.events(reply, request);
  const join = (events: (string | Buffer)[]): Buffer => Buffer.concat(events.map((event) => Buffer.from(event)));
  start(200, { "content-type": wire.streamType ?? "text/event-stream", ...wire.headers?.() });
  output.write(join(content), () => {
    if (reply.dies === "reset") reset();
    else output.end(join(reply.dies ? [] : ending));
  });
}
