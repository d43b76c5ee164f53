import { checkOptions, defineMiddleware, type Middleware } from "@deep/core";
import { mapToolMessages } from "@deep/core/kit";
import type { ToolMessage } from "@langchain/core/messages";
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
 * already passes as it is, and messages that are in the log never change.
 */
export function createModelCompatMiddleware(options: ModelCompatOptions = {}): Middleware {
  checkOptions("createModelCompatMiddleware", optionsSchema, options);
  const rules = RULES.filter(({ name }) => !options.skip?.includes(name));
  return defineMiddleware({
    name: "model-compat",
    stateSchema,
    replaceable: true,
    wrapProviderCall: (request, handler) => send(request, rules, (sent) => handler({ ...sent, state: request.state })),
    async wrapToolCall(request, handler) {
      const mend = (result: ToolMessage): ToolMessage =>
        rules.reduce((each, rule) => rule.result?.(each) ?? each, result);
      return mapToolMessages(await handler(request), mend);
    },
  });
}
