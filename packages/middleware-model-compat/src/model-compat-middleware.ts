import { checkOptions, defineMiddleware, type Middleware } from "@deep/core";
import { z } from "zod";
import { stateSchema } from "./lessons.js";
import { RULES } from "./rule-list.js";
import { send } from "./send.js";

declare module "@deep/core" {
  interface AgentEvents {
    /** The provider refused a request with `message`. It took it once `rule` had mended it, and the thread keeps that. */
    request_mended: { model: string; rule: string; message: string };
  }
}

export interface ModelCompatOptions {
  /** The names of rules to turn off. Default: none. */
  skip?: readonly string[];
}

const optionsSchema = z.strictObject({ skip: z.array(z.enum(RULES.map(({ name }) => name))).optional() });

/**
 * Makes each request valid for the model that will get it, wherever it stands in the list. A request that is valid
 * already passes as it is, and the thread's log never changes.
 */
export function createModelCompatMiddleware(options: ModelCompatOptions = {}): Middleware {
  checkOptions("createModelCompatMiddleware", optionsSchema, options);
  const rules = RULES.filter(({ name }) => !options.skip?.includes(name));
  return defineMiddleware({
    name: "model-compat",
    stateSchema,
    wrapProviderCall: (request, handler) => send(request, rules, (sent) => handler({ ...sent, state: request.state })),
  });
}
