import { RemoveMessage, ToolMessage } from "@langchain/core/messages";
import { JUMP_TARGETS, type PHASES } from "../middleware/define-middleware.js";
import type { HookUpdate, JumpTarget, MiddlewareWithHooks } from "../middleware/types.js";
import type { LoopState } from "../state/built-in.js";
import { watchEdits } from "../state/watch-edits.js";
import { callIn, lastReply, openCall } from "../tools/results.js";
import type { Task } from "./task.js";

type Phase = (typeof PHASES)[number];

/** Runs the hooks of a phase, each seeing the updates before it, until one makes a jump that `takes` accepts. */
export async function runPhase(
  task: Task,
  phase: Phase,
  takes: (jump: JumpTarget) => boolean = () => true,
): Promise<JumpTarget | undefined> {
  const middleware = task.plan.middleware.filter((each) => each[phase]);
  if (middleware.length === 0) return undefined;
  return task.withoutStreaming(async () => {
    let log = task.state.messages;
    let withEdits = watchEdits(log);
    for (const each of phase.startsWith("after") ? middleware.toReversed() : middleware) {
      if (task.state.messages !== log) withEdits = watchEdits((log = task.state.messages));
      try {
        const jump = await runHook(task, each, { phase, withEdits });
        if (jump && takes(jump)) return jump;
      } catch (error) {
        task.hookFailed(each, phase, error);
      }
    }
    return undefined;
  });
}

async function runHook(
  task: Task,
  middleware: MiddlewareWithHooks,
  { phase, withEdits }: { phase: Phase; withEdits: ReturnType<typeof watchEdits> },
): Promise<JumpTarget | undefined> {
  const declared = middleware[phase];
  const { hook, canJumpTo = JUMP_TARGETS } = typeof declared === "object" ? declared : { hook: declared };
  const { state } = task;
  // A copy, so that a key which the hook assigns to can be told from the rest when it hands the state back.
  const result = await hook?.({ ...state }, task.runtimeFor(middleware));
  if (!result) return undefined;
  if (typeof result !== "object") throw new Error(`It returned a ${typeof result}, not an update of the state.`);

  const { jumpTo, ...update }: HookUpdate = result;
  if (jumpTo !== undefined && !canJumpTo.includes(jumpTo)) {
    throw new Error(`It cannot jump to "${jumpTo}". It may jump to: ${canJumpTo.join(", ") || "nothing"}.`);
  }
  const changes = update.messages === state.messages ? changesIn(update, state) : update;
  const given = phase === "afterModel" ? withoutSecondResults(update.messages, state) : update.messages;
  task.update(Array.isArray(given) ? { ...changes, messages: withEdits(given) } : changes);
  return jumpTo;
}

/** Two call limits each answer a call that is past both, and a call may have only one result. */
function withoutSecondResults<Messages>(given: Messages, { messages: log }: LoopState): Messages | unknown[] {
  // A hook that removes messages may be replacing a result.
  if (!Array.isArray(given) || given === log || given.some((each) => RemoveMessage.isInstance(each))) return given;
  const reply = lastReply(log);
  const isSecond = (message: unknown): boolean =>
    ToolMessage.isInstance(message) &&
    message.id === undefined &&
    reply !== undefined &&
    callIn(reply, message.tool_call_id) !== undefined &&
    !openCall(log, message.tool_call_id);
  return given.filter((message) => !isSecond(message));
}

/** A hook may hand back the state that it got. Feeding that to the reducers would add every value to itself. */
function changesIn(copy: Record<string, unknown>, state: LoopState): Record<string, unknown> {
  return Object.fromEntries(Object.entries(copy).filter(([key, value]) => value !== state[key]));
}
