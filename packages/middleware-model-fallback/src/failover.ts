import { setTimeout as sleep } from "node:timers/promises";
import {
  type ChatModel,
  classifyModelError,
  DeepError,
  errorMessage,
  isControlFlow,
  type ModelErrorInfo,
  type ModelRequest,
} from "@deep/core";
import { stampRetryable } from "@langchain/core/errors";
import { AIMessage } from "@langchain/core/messages";
import { adaptRequest } from "./adapt-request.js";
import type { CoolDowns } from "./cool-downs.js";
import { identifyModel, type ModelIdentity } from "./identify-model.js";

const MAX_DELAY_MS = 8000;
/** Their clients always say why a reply ended. Of others, silence proves nothing. */
const REPORTS_ENDING = new Set(["openai", "anthropic"]);

export interface Policy {
  models: readonly ChatModel[];
  maxRetries: number;
  initialDelayMs: number;
  coolDownMs: number;
  maxWaitMs: number;
  coolDowns: CoolDowns;
}

type Handler = (request: ModelRequest) => Promise<AIMessage>;

/** One model call, through as many attempts as it takes. */
export class Failover {
  readonly #request: ModelRequest;
  readonly #policy: Policy;
  /** The models that may still be tried, in order. */
  readonly #candidates: Set<ChatModel>;
  readonly #failures: { model: ChatModel; label: string; error: unknown }[] = [];
  #waitedMs = 0;

  constructor(request: ModelRequest, policy: Policy) {
    this.#request = request;
    this.#policy = policy;
    this.#candidates = new Set([request.model, ...policy.models]);
  }

  async run(handler: Handler): Promise<AIMessage> {
    const { runtime } = this.#request;
    const { coolDowns } = this.#policy;
    for (;;) {
      const model = coolDowns.pick([...this.#candidates]);
      if (!model || !this.#mayWait(coolDowns.waitMs(model))) throw await this.#allFailed();
      if (coolDowns.waitMs(model) > 0) {
        // Meanwhile another thread may extend the cool-down, so the choice is made again.
        await this.#wait(coolDowns.waitMs(model));
        continue;
      }
      const identity = await identifyModel(model, runtime);
      if (model !== this.#request.model) runtime.emit({ type: "model_fallback", model: identity.label });
      const request = await adaptRequest(this.#request, model, identity);
      try {
        const reply = await handler(request);
        // LangChain's agent loses the finish reason of sound streams too.
        if (runtime.agent.loop === "deep" && isUnfinished(reply, identity)) throw new UnfinishedReply();
        return reply;
      } catch (error) {
        await this.#recover(model, identity, error);
      }
    }
  }

  /** Prepares the next attempt, or throws an error that no other attempt should follow. */
  async #recover(model: ChatModel, { label }: ModelIdentity, error: unknown): Promise<void> {
    const { runtime } = this.#request;
    // An error of ours is a later middleware's, not the model's.
    if (isControlFlow(error, runtime.signal) || error instanceof DeepError) throw error;
    const { kind, retryAfterMs }: ModelErrorInfo =
      error instanceof UnfinishedReply ? { kind: "transient" } : classifyModelError(error);
    runtime.emit({ type: "model_failed", model: label, kind, message: errorMessage(error) });
    if (kind === "overflow") throw error;

    const { maxRetries, initialDelayMs, coolDownMs, coolDowns } = this.#policy;
    const retries = this.#failures.filter((failure) => failure.model === model).length;
    this.#failures.push({ model, label, error });
    if (kind === "auth" || kind === "other" || retries >= maxRetries) this.#candidates.delete(model);
    if (kind === "auth" || kind === "other") return;
    if (kind === "rate_limit" || retryAfterMs) return coolDowns.bar(model, retryAfterMs ?? coolDownMs);

    const delayMs = (Math.min(initialDelayMs * 2 ** retries, MAX_DELAY_MS) * (1 + Math.random())) / 2;
    if (retries < maxRetries && this.#mayWait(delayMs)) return this.#wait(delayMs);
    this.#candidates.delete(model);
    coolDowns.avoid(model, coolDownMs);
  }

  #mayWait(delayMs: number): boolean {
    return this.#waitedMs + delayMs <= this.#policy.maxWaitMs;
  }

  async #wait(delayMs: number): Promise<void> {
    this.#waitedMs += delayMs;
    await sleep(delayMs, undefined, { signal: this.#request.runtime.signal });
  }

  async #allFailed(): Promise<DeepError> {
    const lines = this.#failures.map(({ label, error }) => `- ${label}: ${errorMessage(error)}`);
    for (const model of this.#candidates) {
      const { label } = await identifyModel(model, this.#request.runtime);
      const seconds = Math.ceil(this.#policy.coolDowns.waitMs(model) / 1000);
      lines.push(`- ${label}: cooling down for another ${seconds} s, which is more than maxWaitMs leaves.`);
    }
    const cause = new AggregateError(this.#failures.map(({ error }) => error));
    // The mark tells LangChain's retry layers, and ours, not to go through the chain again.
    return stampRetryable(new DeepError("models_failed", `No model answered:\n${lines.join("\n")}`, { cause }), false);
  }
}

class UnfinishedReply extends Error {
  override name = "UnfinishedReply";
  override message = "The reply ended before the model had finished it.";
}

/** A client takes a stream that just stops for a whole reply. */
function isUnfinished(reply: AIMessage, { providers }: ModelIdentity): boolean {
  if (!AIMessage.isInstance(reply) || !providers.some((provider) => REPORTS_ENDING.has(provider))) return false;
  const fields: Record<string, unknown> = { ...reply.additional_kwargs, ...reply.response_metadata };
  // A reply that a later middleware made up is from no client.
  const isFromClient = fields.model_provider ?? fields.output_version;
  const hasEnded =
    fields.finish_reason ?? fields.stop_reason ?? ["completed", "incomplete"].includes(String(fields.status));
  return Boolean(isFromClient) && !hasEnded;
}
