import type { Runtime } from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import { ReducedValue, StateSchema } from "@langchain/langgraph";
import { z } from "zod";

const lessonsSchema = z.object({
  /** The rules that a refusal has turned on. */
  rules: z.array(z.string()).default([]),
  /** The id of the last reply whose reasoning is left out. */
  reasoningUntil: z.string().optional(),
  /** The attachments that are left out. */
  refusedMedia: z.array(z.string()).default([]),
  /** How many attachments a request may have. */
  maxMedia: z.number().optional(),
});

/** What one model's refusals have taught one thread. */
export type Lessons = z.infer<typeof lessonsSchema>;

const NO_LESSONS = lessonsSchema.parse({});

export const stateSchema = new StateSchema({
  /** Lessons by model. It is unset, and costs nothing, until a request has been refused. */
  _modelCompat: new ReducedValue(z.unknown().optional(), {
    reducer: (all, update) => ({ ...fieldsOf(all), ...fieldsOf(update) }),
  }),
});

export function lessonsOf(runtime: Runtime, model: string): Lessons {
  const stored = fieldsOf(runtime.readState("_modelCompat"))[model];
  return stored === undefined ? NO_LESSONS : (lessonsSchema.safeParse(stored).data ?? NO_LESSONS);
}

export function saveLessons(runtime: Runtime, model: string, lessons: Lessons): void {
  runtime.updateState({ _modelCompat: { [model]: lessons } });
}
