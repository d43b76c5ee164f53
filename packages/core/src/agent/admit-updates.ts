import { type CheckpointTuple, Command, isCommand, type StateSnapshot } from "@langchain/langgraph";
import { fieldsOf, isRecord } from "../fields-of.js";
import type { Journal } from "../langgraph/journal.js";
import { finishedTaskIds, sentInputOf } from "../langgraph/saved-tasks.js";
import type { Plan } from "../loop/run.js";
import { addSpending, sumOf } from "../loop/spending.js";
import { refuseUnderSubagent } from "./admit-input.js";
import type { Thread } from "./thread-lock.js";
import { toWrites, type Write } from "../state/updates.js";

interface Step {
  updates: { values?: unknown; asNode?: string }[];
}

/** A thread whose last run was cut short. */
interface Unfinished {
  thread: Thread;
  newest: CheckpointTuple | undefined;
  state: StateSnapshot;
  journal: Journal;
  plan: Plan;
}

/**
 * Decides, under the thread's lock, what `updateState` writes to an unfinished run. An update gives the open tasks new
 * ids. So their journals, and the idempotency keys that their calls had, are written along with it.
 */
export async function admitUpdates(
  steps: Step[],
  { thread, newest, state, journal, plan }: Unfinished,
): Promise<Step[]> {
  const finished = finishedTaskIds(newest);
  const open = state.tasks.filter(({ id }) => !finished.has(id));
  const goesOn = steps.some(({ updates }) => updates.some(({ values, asNode }) => values && asNode !== "finish"));
  if (goesOn)
    await refuseUnderSubagent(
      thread,
      open.map(({ id }) => id),
    );

  const [first, ...others] = steps[0]?.updates ?? [];
  // Names such as "__copy__" stand for no node, and take no writes.
  if (!isRecord(first?.values) || first.asNode?.startsWith("__")) return steps;
  const given = isCommand(first.values) ? first.values : { update: first.values, goto: undefined };

  const entries = open.flatMap(({ id }) => journal.entriesOf(id));
  const keys = open.flatMap((task) => {
    const { callId } = fieldsOf(sentInputOf(task, newest));
    return typeof callId === "string" ? [[callId, task.id]] : [];
  });
  const { _run } = state.values;
  const carried: Write[] = [
    ...addSpending(sumOf(entries.flatMap(({ spent }) => spent ?? [])), plan.fields),
    ...entries.flatMap(({ writes = [] }) => writes),
    ...toWrites(
      keys.length > 0 ? { _run: { ..._run, callKeys: { ...Object.fromEntries(keys), ..._run.callKeys } } } : {},
    ),
  ];
  if (carried.length === 0) return steps;
  const values = new Command({ update: [...carried, ...toWrites(given.update)], goto: given.goto });
  return steps.with(0, { updates: [{ ...first, values }, ...others] });
}
