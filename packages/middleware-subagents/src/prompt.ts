import { clip } from "@deep/core/kit";

export const SYSTEM_PROMPT =
  "Use task for self-contained work whose details would crowd your context. Independent tasks in one turn run in " +
  "parallel. The user does not see their answers, so pass on what matters.";

export const GENERAL_PURPOSE = {
  name: "general-purpose",
  description: "Any research or multi-step work, with your tools.",
  systemPrompt:
    "Another agent has handed you a task. Carry it out. That agent sees only your last message, so put the whole " +
    "result there, with the paths of any files you changed.",
};

export const DESCRIPTION_ARGUMENT = "The goal, all the facts it needs, and what to report.";

export function toolDescription(subagents: readonly { name: string; description: string }[]): string {
  const lines = subagents.map(({ name, description }) => `- ${name}: ${description}`);
  const intro = "Hand a task to a subagent and get its answer. It shares your files but cannot see this conversation.";
  return [intro, ...lines].join("\n");
}

const MAX_VALUE_LENGTH = 2000;

/** Values are JSON, so that none can pass for another line of the prompt. */
export function header(keys: readonly string[], configurable: Readonly<Record<string, unknown>>): string {
  const values = keys.flatMap((key) => {
    const value = configurable[key];
    const json = typeof value === "bigint" ? String(value) : value == null ? undefined : JSON.stringify(value);
    if (json === undefined) return [];
    return `${key}: ${clip(json, MAX_VALUE_LENGTH, "… (cut)")}`;
  });
  return [`Task started at ${new Date().toISOString().slice(0, 19)}Z (UTC).`, ...values].join("\n");
}

const UNFINISHED: Record<string, string> = {
  max_turns: "The subagent hit its limit of turns before it finished.",
  length: "The subagent hit its model's output limit before it finished.",
  budget: "The subagent hit the budget limit before it finished.",
  refused: "The subagent's model refused the task, or its provider filtered the reply.",
  stopped: "The subagent was stopped before it finished.",
};

/** Says why a subagent did not finish, if it did not. */
export function unfinished(stopReason: unknown): string | undefined {
  if (typeof stopReason !== "string" || stopReason === "done" || stopReason === "no_answer") return undefined;
  return UNFINISHED[stopReason] ?? `The subagent was stopped before it finished: ${stopReason}.`;
}

export const NO_ANSWER = "The subagent gave no answer.";

export const ABANDONED = "What the subagent had already done has not been undone.";

export function failed(name: string, reason: string): string {
  return `The subagent "${name}" failed: ${reason}\nWhat it had already done has not been undone.`;
}
