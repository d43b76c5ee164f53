import { clip } from "@deep/core/kit";
import type { TaskRecord } from "./resume/records.js";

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

export const RESUME_ARGUMENT = "An earlier task's id, to continue it.";

export function toolDescription(subagents: readonly { name: string; description: string; mode?: string }[]): string {
  const lines = subagents.map(
    ({ name, description, mode }) => `- ${name}${mode === "fork" ? " (fork)" : ""}: ${description}`,
  );
  const sight = subagents.some(({ mode }) => mode === "fork")
    ? ". A fork sees this conversation so far, and needs no background. No other subagent sees it."
    : " but cannot see this conversation.";
  return [`Hand a task to a subagent and get its answer. It shares your files${sight}`, ...lines].join("\n");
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

/** Whether two headers differ in nothing but the time. */
export function hasSameValues(one: string, other: string): boolean {
  const valuesOf = (text: string): string => text.split("\n").slice(1).join("\n");
  return valuesOf(one) === valuesOf(other);
}

/** What a fork is shown as the result of each of its parent's calls that has none yet. */
export const OPEN_CALL = "This call's result goes to the agent that made it, and is not shown here.";

/** Comes before a fork's first task. `tools` is all that it may use, if its role has such a list. */
export function forkIntro({ mayDelegate, tools }: { mayDelegate: boolean; tools: string[] | undefined }): string {
  const sentences = [
    "You are now a fork of the agent above. Do only the task below, and leave the rest of the conversation's work to " +
      "that agent. It sees only your last message, so put the whole result there, with the paths of any files you changed.",
    !mayDelegate && "You cannot hand work on to subagents.",
    tools && (tools.length > 0 ? `Of the tools, you can use only: ${tools.join(", ")}.` : "You can use no tools."),
  ];
  return sentences.filter(Boolean).join(" ");
}

export const NOTHING_TO_FORK =
  "This subagent is a fork, and there is no request for it to start from. Only the model's own call of task can start it.";

export function idNote(id: string): string {
  return `[task id: ${id}]`;
}

function taskLines(records: readonly TaskRecord[]): string[] {
  return records.map(({ id, subagent, title }) => `- ${id} (${subagent}): ${JSON.stringify(title)}`);
}

export function tasksReminder(records: readonly TaskRecord[]): string {
  return ["Your latest tasks, which task can resume, newest first:", ...taskLines(records)].join("\n");
}

const MAX_ID_LENGTH = 100;
const START_ANEW = "Start a new task, and give it the facts that it needs.";

export function unknownTask(id: string, resumable: readonly TaskRecord[]): string {
  const problem = `No single task of this conversation has the id ${JSON.stringify(clip(id, MAX_ID_LENGTH, "…"))}.`;
  if (resumable.length === 0) return `${problem} There is none to resume. ${START_ANEW}`;
  return [`${problem} The latest that you can resume, newest first:`, ...taskLines(resumable)].join("\n");
}

export function otherSubagent({ id, subagent }: TaskRecord): string {
  return `Task ${id} can be resumed only with subagent_type "${subagent}".`;
}

export function notResumable({ subagent }: TaskRecord): string {
  return `Tasks of the subagent "${subagent}" cannot be resumed. ${START_ANEW}`;
}

export function historyGone({ id }: TaskRecord): string {
  return `Task ${id} cannot be resumed, because its history is no longer kept. ${START_ANEW}`;
}

export function alreadyResumed({ id }: TaskRecord): string {
  return `Another of these calls is resuming task ${id}, so this one was not run. Resume it again once you have that result.`;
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
