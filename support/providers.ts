import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { ChatAnthropic } from "@langchain/anthropic";
import { ChatOpenAI } from "@langchain/openai";
import { anthropic } from "./providers/anthropic.js";
import { openai } from "./providers/openai.js";
import type { Failure, Reply, RequestBody, WireFormat } from "./providers/wire.js";

export const PROVIDERS = ["openai", "anthropic"] as const;
export type Provider = (typeof PROVIDERS)[number];

export type ProviderStep = string | Reply | Failure | { hangs: true };

export interface ProviderServer {
  url: string;
  /** Every body that was sent, refused ones too. */
  requests: RequestBody[];
  /** Why each refused request was refused. */
  refusals: string[];
  /** The provider's real client, pointed at this server. It makes no retries of its own unless `fields` asks. */
  model(fields?: Record<string, unknown>): ChatOpenAI | ChatAnthropic;
  close(): Promise<void>;
}

/**
 * A stand-in for a hosted model, on loopback. It speaks the provider's wire format, streamed or not, and plays `script`.
 * Like the provider it answers 400 to a history that is not sound, and that uses up no step.
 */
export async function startProvider(
  provider: Provider,
  script: ProviderStep[] | ((body: RequestBody) => ProviderStep),
): Promise<ProviderServer> {
  const wire = provider === "openai" ? openai : anthropic;
  const requests: RequestBody[] = [];
  const refusals: string[] = [];
  let played = 0;

  function stepFor(body: RequestBody): ProviderStep {
    requests.push(body);
    const message = wire.problemWith(body);
    if (message) refusals.push(message);
    if (message) return { status: 400, message };
    const step = typeof script === "function" ? script(body) : script[played++];
    return step ?? { status: 400, message: "The script has ended." };
  }

  const server = createServer((request, response) => {
    // Only the two clients below talk to this server.
    void (json(request) as Promise<RequestBody>).then((body) => answer(response, wire, body, stepFor(body)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  // A TCP server's address is never a string.
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const common = { apiKey: "test-key", maxRetries: 0 };
  const close = async (): Promise<void> => {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  };
  return {
    url,
    requests,
    refusals,
    model: (fields) =>
      provider === "openai"
        ? new ChatOpenAI({ ...common, model: "gpt-4o", configuration: { baseURL: `${url}/v1` }, ...fields })
        : new ChatAnthropic({
            ...common,
            model: "claude-sonnet-4-6",
            maxTokens: 4096,
            anthropicApiUrl: url,
            ...fields,
          }),
    close,
  };
}

function answer(response: ServerResponse, wire: WireFormat, body: RequestBody, step: ProviderStep): void {
  const send = (status: number, payload: unknown, headers = {}): void => {
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(payload));
  };
  const reply = typeof step === "string" ? { text: step } : step;
  if ("hangs" in reply) return;
  if ("status" in reply) return send(reply.status, wire.error(reply), reply.headers);
  if (!body.stream) return reply.dies ? void response.destroy() : send(200, wire.whole(reply, body));

  const { content, ending } = wire.events(reply, body);
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.write(content.join(""), () => {
    if (reply.dies === "reset") response.destroy();
    else response.end(reply.dies ? "" : ending.join(""));
  });
}
