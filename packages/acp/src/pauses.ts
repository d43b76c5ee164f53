import type { StateSnapshot } from "@langchain/langgraph";
import { z } from "zod";

/** An interrupt that the thread waits on. */
export interface Pause<Value = unknown> {
  id: string;
  value: Value;
}

/** As the approval middleware has it. LangChain's own lacks the call's id, and cannot remember a decision. */
const approvalSchema = z.object({
  actionRequests: z.array(
    z.object({
      name: z.string(),
      args: z.record(z.string(), z.unknown()),
      description: z.string().optional(),
      toolCallId: z.string().optional(),
      always: z.object({ covers: z.string(), description: z.string() }).optional(),
      preview: z.object({ path: z.string(), diff: z.string() }).optional(),
    }),
  ),
  reviewConfigs: z.array(z.object({ allowedDecisions: z.array(z.string()) })),
});

const questionSchema = z.object({
  type: z.literal("ask_user"),
  question: z.string(),
  choices: z.array(z.string()).optional(),
});

export type Approval = z.infer<typeof approvalSchema>;
export type Action = Approval["actionRequests"][number];

export function pausesOf({ tasks }: StateSnapshot): Pause[] {
  return tasks.flatMap(({ interrupts }) => interrupts.flatMap(({ id, value }) => (id ? [{ id, value }] : [])));
}

export function isApproval(pause: Pause): pause is Pause<Approval> {
  return approvalSchema.safeParse(pause.value).success;
}

/** Any interrupt that is no approval counts as a question, and is resumed with text. */
export function questionOf({ value }: Pause): { question: string; choices?: string[] } {
  const question = typeof value === "string" ? value : `The agent waits for an answer to: ${JSON.stringify(value)}`;
  return questionSchema.safeParse(value).data ?? { question };
}
