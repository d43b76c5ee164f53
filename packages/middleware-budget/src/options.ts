import { type Price, pricesSchema } from "@deep/core/kit";
import { z } from "zod";
import type { Limits } from "./limits.js";
import type { RepeatOptions } from "./repeats.js";
import type { UserLimits } from "./user-limits.js";

export interface BudgetOptions {
  /** Limits on one run, with its subagents and across its interrupts. */
  run?: Limits;
  /** Limits on all the runs of a thread together. They need a checkpointer. */
  thread?: Limits;
  /** Limits on all of a user's threads together. They need `@deep/runs`, which counts what each user spends. */
  user?: UserLimits;
  /** By the model's name, with or without its date. "*" stands for any other model. */
  prices?: Record<string, Price>;
  /** Warns, then stops, a model that makes the same calls and gets the same results. On by default. */
  repeats?: RepeatOptions | false;
}

export const DEFAULT_WARN_AFTER = 3;
export const DEFAULT_STOP_AFTER = 5;

const amount = z.number().nonnegative();
const limits = z
  .strictObject({ maxTokens: amount, maxCost: amount, maxToolCalls: amount.int(), maxDurationMs: amount })
  .partial();
const userLimits = z.strictObject({ maxTokens: amount, maxCost: amount, per: z.enum(["day", "month"]) }).partial();
const repeats = z
  .strictObject({
    warnAfter: z.int().min(2).default(DEFAULT_WARN_AFTER),
    stopAfter: z.int().min(2).default(DEFAULT_STOP_AFTER),
    ignoreTools: z.array(z.string()).optional(),
  })
  .refine(({ warnAfter, stopAfter }) => warnAfter <= stopAfter, "warnAfter must not be more than stopAfter.");

export const optionsSchema = z
  .strictObject({
    run: limits.optional(),
    thread: limits.optional(),
    user: userLimits.optional(),
    prices: pricesSchema.optional(),
    repeats: z.union([z.literal(false), repeats]).optional(),
  })
  .refine(
    ({ run, thread, user, prices }) => prices || (run?.maxCost ?? thread?.maxCost ?? user?.maxCost) === undefined,
    "maxCost needs prices.",
  );
