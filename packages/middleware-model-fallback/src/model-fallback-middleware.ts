import { type ChatModel, checkOptions, defineMiddleware, type Middleware, optionKinds } from "@deep/core";
import { Runnable } from "@langchain/core/runnables";
import { z } from "zod";
import { CoolDowns } from "./cool-downs.js";
import { Failover, type Fault } from "./failover.js";

declare module "@deep/core" {
  interface AgentEvents {
    /** An attempt failed. Whatever it streamed is not part of the answer, and a UI should discard it. */
    model_failed: { model: string; kind: Fault["kind"]; message: string };
    /** The next attempt goes to a model other than the request's own. */
    model_fallback: { model: string };
  }
}

export interface ModelFallbackOptions {
  /** Tried in order, after the request's own model. With none, that model is only retried. */
  models?: readonly ChatModel[];
  /** Attempts after the first, for each model in each call. Default 2. */
  maxRetries?: number;
  /** The longest wait before the first retry. It doubles each time, up to 8 s. Default 500. */
  initialDelayMs?: number;
  /** How long a model is passed over after an outage, or a rate limit with no `Retry-After`. Default 30,000. */
  coolDownMs?: number;
  /** The most that one call waits in all, for retries and cool-downs. Default 60,000. */
  maxWaitMs?: number;
}

const amount = optionKinds.durationMs.int().optional();
const optionsSchema = z.strictObject({
  models: z.array(z.custom((model) => Runnable.isRunnable(model), "Expected a chat model, not its name.")).optional(),
  maxRetries: amount,
  initialDelayMs: amount,
  coolDownMs: amount,
  maxWaitMs: amount,
});

/** Retries a failed model call, then tries other models. Throws `models_failed`, with each cause, if none answers. */
export function createModelFallbackMiddleware(options: ModelFallbackOptions = {}): Middleware {
  checkOptions("createModelFallbackMiddleware", optionsSchema, options);
  const { models = [], maxRetries = 2, initialDelayMs = 500, coolDownMs = 30_000, maxWaitMs = 60_000 } = options;
  const policy = { models, maxRetries, initialDelayMs, coolDownMs, maxWaitMs, coolDowns: new CoolDowns() };

  return defineMiddleware({
    name: "model-fallback",
    wrapModelCall: (request, handler) => new Failover(request, policy).run(handler),
  });
}
