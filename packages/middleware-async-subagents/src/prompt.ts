import { clip } from "@deep/core/kit";
import type { Progress } from "./runner.js";
import type { AsyncTask } from "./state.js";

export const SYSTEM_PROMPT =
  "Background tasks go on after your turn ends. When you have started one, do other work or answer the user; do not " +
  "keep checking it. You are told when one ends or needs a person.";

export const TASK_PROMPT =
  "Another agent has handed you a task to do in the background. Carry it out. That agent sees only your last " +
  "message, so put the whole result there.";

export function startDescription(subagents: readonly { name: string; description: string }[]): string {
  const intro = "Start a task in the background, and get its id at once. The agent cannot see this conversation.";
  return [intro, ...subagents.map(({ name, description }) => `- ${name}: ${description}`)].join("\n");
}

export const CHECK_DESCRIPTION = "Get a background task's status, and its result if it has ended.";
export const UPDATE_DESCRIPTION =
  "Send a background task new instructions. It stops what it is doing, or starts again, and keeps its history.";
export const CANCEL_DESCRIPTION = "Stop a background task.";
export const LIST_DESCRIPTION = "List your background tasks and their status.";

const NEEDS_PERSON = "It waits for a person's decision, which you cannot give. Tell the user.";

const MAX_LISTED = 100;
const MAX_SUMMARY_LENGTH = 80;

export const started = (taskId: string): string => `Started. taskId: ${taskId}`;
export const updated = (taskId: string): string => `Sent. The task ${taskId} is running.`;
export const cancelled = (taskId: string): string => `The task ${taskId} is cancelled.`;
export const alreadyEnded = ({ taskId, status }: AsyncTask): string => `The task ${taskId} had ended: ${status}.`;

export function unknownTask(taskId: string): string {
  return `This thread has no task ${JSON.stringify(taskId)}. list_async_tasks gives the ids.`;
}

export function checked({ threadId }: AsyncTask, { interrupts, ...progress }: Progress, notes: string[]): string {
  const allNotes = interrupts ? [NEEDS_PERSON, ...notes] : notes;
  return JSON.stringify({ ...progress, threadId, ...(allNotes.length > 0 && { notes: allNotes }) });
}

export function listed(tasks: AsyncTask[], notes: string[]): string {
  const rest = tasks.length > MAX_LISTED ? `; the latest ${MAX_LISTED} follow. statusFilter narrows the list` : "";
  return [`Tasks: ${tasks.length}${rest}.`, ...tasks.slice(-MAX_LISTED).map(line), ...notes].join("\n");
}

/** Results are left out: this goes in the user's role, where a task's own words must not appear. */
export function news(items: { task: AsyncTask; notes: string[] }[]): string {
  const lines = items.flatMap(({ task, notes }) => [
    task.status === "waiting" ? `${line(task)} ${NEEDS_PERSON}` : line(task),
    ...notes,
  ]);
  return ["[Automatic notice, not from the user] News of background tasks. check_async_task has more.", ...lines].join(
    "\n",
  );
}

function line({ taskId, agentName, status, description = "" }: AsyncTask): string {
  return `- ${taskId} (${agentName}, ${JSON.stringify(clip(description, MAX_SUMMARY_LENGTH))}): ${status}.`;
}
