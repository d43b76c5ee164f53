import {
  type ChatModel,
  classifyModelError,
  classifyReply,
  DeepError,
  errorMessage,
  isControlFlow,
  type ModelErrorInfo,
  type ModelRequest,
} from "@deep/core";
import { backOffMs, sleep } from "@deep/core/kit";
import { stampRetryable } from "@langchain/core/errors";
import { AIMessage } from "@langchain/core/messages";
import { adaptRequest } from "./adapt-request.js";
import type { CoolDowns } from "./cool-downs.js";
import { identifyModel, type ModelIdentity } from "./identify-model.js";

const MAX_DELAY_MS = 8000;

export interface Policy {
  models: readonly ChatModel[];
  maxRetries: number;
  initialDelayMs: number;
  coolDownMs: number;
  maxWaitMs: number;
  coolDowns: CoolDowns;
}

/** Why an attempt failed. */
export interface Fault {
  kind: ModelErrorInfo["kind"] | "refused" | "no_answer";
  message: string;
  retryAfterMs?: number;
}

type Handler = (request: ModelRequest) => Promise<AIMessage>;

/** One model call, through as many attempts as it takes. */
export class Failover {
  readonly #request: ModelRequest;
  readonly #policy: Policy;
  /** The models that may still be tried, in order. */
  readonly #candidates: Set<ChatModel>;
  readonly #failures: { model: ChatModel; label: string; error: unknown }[] = [];
  /** For each model whose latest attempt gave a reply that is no answer, that reply. */
  readonly #poorReplies = new Map<ChatModel, AIMessage>();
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
      if (!model || !this.#mayWait(coolDowns.waitMs(model))) return this.#giveUp();
      if (coolDowns.waitMs(model) > 0) {
        // Meanwhile another thread may extend the cool-down, so the choice is made again.
        await this.#wait(coolDowns.waitMs(model));
        continue;
      }
      const identity = await identifyModel(model, runtime);
      if (model !== this.#request.model) runtime.emit({ type: "model_fallback", model: identity.label });
      const request = await adaptRequest(this.#request, model, identity);
      this.#poorReplies.delete(model);
      let reply: AIMessage;
      try {
        reply = await handler(request);
      } catch (error) {
        // An error of ours is a later middleware's, not the model's.
        if (isControlFlow(error, runtime.signal) || error instanceof DeepError) throw error;
        await this.#recover(model, identity, { ...classifyModelError(error), message: errorMessage(error) }, error);
        continue;
      }
      const fault = faultOf(reply, request);
      if (!fault) return reply;
      this.#poorReplies.set(model, reply);
      await this.#recover(model, identity, fault, new Error(fault.message));
    }
  }

  /** Prepares the next attempt, or throws an error that no other attempt should follow. */
  async #recover(model: ChatModel, { label }: ModelIdentity, fault: Fault, error: unknown): Promise<void> {
    const { kind, message, retryAfterMs } = fault;
    this.#request.runtime.emit({ type: "model_failed", model: label, kind, message });
    if (kind === "overflow") throw error;

    const { maxRetries, initialDelayMs, coolDownMs, coolDowns } = this.#policy;
    const retries = this.#failures.filter((failure) => failure.model === model).length;
    this.#failures.push({ model, label, error });
    const mayPass = kind === "transient" || kind === "rate_limit";
    if (!mayPass || retries >= maxRetries) this.#candidates.delete(model);
    if (!mayPass) return;
    if (kind === "rate_limit" || retryAfterMs) return coolDowns.bar(model, retryAfterMs ?? coolDownMs);

    const delayMs = backOffMs(retries, { initialDelayMs, maxDelayMs: MAX_DELAY_MS });
    if (retries < maxRetries && this.#mayWait(delayMs)) return this.#wait(delayMs);
    this.#candidates.delete(model);
    coolDowns.avoid(model, coolDownMs);
  }

  #mayWait(delayMs: number): boolean {
    return this.#waitedMs + delayMs <= this.#policy.maxWaitMs;
  }

  async #wait(delayMs: number): Promise<void> {
    this.#waitedMs += delayMs;
    await sleep(delayMs, this.#request.runtime.signal);
  }

  /** A reply that is no answer still tells the loop how the run ends. Without one, this throws `models_failed`. */
  async #giveUp(): Promise<AIMessage> {
    const reply = [...this.#poorReplies.values()].at(-1);
    if (reply) return reply;
    const lines = this.#failures.map(({ label, error }) => `- ${label}: ${errorMessage(error)}`);
    for (const model of this.#candidates) {
      const { label } = await identifyModel(model, this.#request.runtime);
      const seconds = Math.ceil(this.#policy.coolDowns.waitMs(model) / 1000);
      lines.push(`- ${label}: cooling down for another ${seconds} s, which is more than maxWaitMs leaves.`);
    }
    const cause = new AggregateError(this.#failures.map(({ error }) => error));
    // The mark tells LangChain's retry layers, and ours, not to go through the chain again.
    throw stampRetryable(new DeepError("models_failed", `No model answered:\n${lines.join("\n")}`, { cause }), false);
  }
}

/** What is wrong with a reply, if another attempt could do better. */
function faultOf(reply: AIMessage, { state }: ModelRequest): Fault | undefined {
  // The handler gives other things too: a `Command`, or LangChain's structured response.
  const ending = AIMessage.isInstance(reply) ? classifyReply(reply) : "complete";
  if (ending === "refused") return { kind: "refused", message: "The reply was refused or filtered." };
  if (ending === "failed") return { kind: "transient", message: "The reply ended before the model had finished it." };
  // The loop asks a silent model once more, which costs less than another model's reading of the whole thread.
  const previous = state.messages.findLast((message) => AIMessage.isInstance(message));
  const isSilent = ending === "empty" && previous !== undefined && classifyReply(previous) === "empty";
  return isSilent ? { kind: "no_answer", message: "The model gave nothing, also when it was asked again." } : undefined;
}
