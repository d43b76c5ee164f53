import { checkOptions, defineMiddleware, type Middleware } from "@deep/core";
import { z } from "zod";

const stateSchema = z.object({ replyCount: z.number().default(0) });

export interface OfficeHoursOptions {
  /** The tools that may run only while the office is open. */
  tools: string[];
  isOpen: () => boolean;
}

const optionsSchema = z.strictObject({ tools: z.array(z.string()), isOpen: z.function() });

/** Refuses some tools outside office hours, in subagents too, and counts the model's replies in `replyCount`. */
export function createOfficeHoursMiddleware(options: OfficeHoursOptions): Middleware<typeof stateSchema> {
  checkOptions("createOfficeHoursMiddleware", optionsSchema, options);
  const { tools, isOpen } = options;
  return defineMiddleware({
    name: "office-hours",
    stateSchema,
    afterModel: ({ replyCount }) => ({ replyCount: replyCount + 1 }),
    beforeToolCall: ({ toolCall: { name } }) =>
      !tools.includes(name) || isOpen() || `${name} must wait until the office opens.`,
  });
}
