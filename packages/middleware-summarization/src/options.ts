import { optionKinds } from "@deep/core";
import type { BackendOption, ChatModel } from "@deep/core";
import { z } from "zod";

/** An amount of context. A `fraction` is of the model's window, above 0 and up to 1. */
export interface ContextSize {
  type: "tokens" | "messages" | "fraction";
  value: number;
}

export interface SummarizationOptions {
  /** Summarize once a request reaches this size, or any of these. Default: 0.85 of the window. */
  trigger?: ContextSize | readonly ContextSize[];
  /** How much of the newest history stays word for word. Default: 0.1 of the window. */
  keep?: ContextSize;
  /** Writes the summaries. Default: the model of the request. */
  model?: ChatModel;
  /** Replaces the summarizer's instructions. The history goes in place of `{conversation}`, or else after them. */
  summaryPrompt?: string;
  /** Where to archive what is dropped. Default: the agent's. */
  backend?: BackendOption;
}

const size = (minimum: number): z.ZodType =>
  z.discriminatedUnion("type", [
    z.strictObject({ type: z.enum(["tokens", "messages"]), value: z.int().min(minimum) }),
    z.strictObject({ type: z.literal("fraction"), value: z.number().positive().max(1) }),
  ]);

export const optionsSchema = z.strictObject({
  trigger: z.preprocess((value) => [value].flat(), z.array(size(1)).min(1)).optional(),
  keep: size(0).optional(),
  model: optionKinds.having("invoke", "a chat model").optional(),
  summaryPrompt: z.string().trim().min(1).optional(),
  backend: optionKinds.backend.optional(),
});
