import { type CheckpointTuple, Command, isCommand } from "@langchain/langgraph";
import { isRecord } from "../fields-of.js";
import type { GuardedSaver } from "../langgraph/guarded-saver.js";
import { finishedTaskIds } from "../langgraph/saved-tasks.js";
import type { Plan } from "../loop/run.js";
import { addSpending, sumOf } from "../loop/spending.js";
import { refuseUnderSubagent } from "./admit-input.js";
import type { Thread } from "./thread-lock.js";

interface Step {
  updates: { values?: unknown; asNode?: string }[];
}

interface Target {
  thread: Thread;
  newest: CheckpointTuple | undefined;
  /** What `newest` was loaded through. */
  guard: GuardedSaver;
  plan: Plan;
}

/**
 * Decides, under the thread's lock, what `updateState` writes. An update gives the tasks of an unfinished step new ids,
 * which parts them from their journals. So what those hold is written along with it.
 */
export async function admitUpdates(steps: Step[], { thread, newest, guard, plan }: Target): Promise<Step[]> {
  const goesOn = steps.some(({ updates }) => updates.some(({ values, asNode }) => values && asNode !== "finish"));
  if (goesOn) await refuseUnderSubagent(thread, newest);

  const finished = finishedTaskIds(newest);
  const entries = guard.journal.taskIds.flatMap((id) => (finished.has(id) ? [] : guard.journal.entriesOf(id)));
  const [first, ...others] = steps[0]?.updates ?? [];
  // Names such as "__copy__" stand for no node, and take no writes.
  if (entries.length === 0 || !isRecord(first?.values) || isCommand(first.values) || first.asNode?.startsWith("__"))
    return steps;

  const spent = addSpending(sumOf(entries.flatMap((entry) => entry.spent ?? [])), plan.fields);
  const update = [...spent, ...entries.flatMap(({ writes = [] }) => writes), ...Object.entries(first.values)];
  return steps.with(0, { updates: [{ ...first, values: new Command({ update }) }, ...others] });
}
