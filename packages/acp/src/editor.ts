import type {
  AgentContext,
  ClientCapabilities,
  ClientRequestMethod,
  ClientRequestParamsByMethod,
  ClientRequestResponsesByMethod,
  SessionUpdate,
} from "@agentclientprotocol/sdk";
import { withTimeLimit } from "@deep/core/kit";

/** The editor, as one session speaks to it. */
export class Editor {
  readonly sessionId: string;
  readonly capabilities: ClientCapabilities;
  readonly #client: AgentContext;

  constructor(client: AgentContext, capabilities: ClientCapabilities, sessionId: string) {
    this.#client = client;
    this.capabilities = capabilities;
    this.sessionId = sessionId;
  }

  /** Tells the editor when the answer is no longer wanted, and then does not wait for it. */
  request<Method extends ClientRequestMethod>(
    method: Method,
    params: ClientRequestParamsByMethod[Method],
    limit: { timeoutMs: number; signal?: AbortSignal },
  ): Promise<ClientRequestResponsesByMethod[Method]> {
    return withTimeLimit(limit, (cancellationSignal) => this.#client.request(method, params, { cancellationSignal }));
  }

  /** It fails only if the connection has closed, which stops the run by itself. */
  async show(update: SessionUpdate): Promise<void> {
    await this.#client.notify("session/update", { sessionId: this.sessionId, update }).catch(() => {});
  }

  /** Adds a paragraph of our own to the conversation. */
  say(text: string): Promise<void> {
    const content = { type: "text" as const, text: `\n\n${text}\n\n` };
    return this.show({ sessionUpdate: "agent_message_chunk", messageId: crypto.randomUUID(), content });
  }

  warn(text: string): Promise<void> {
    if (!this.capabilities.session?.notices) return this.say(text);
    return this.show({ sessionUpdate: "notice", severity: "warning", title: text });
  }
}
