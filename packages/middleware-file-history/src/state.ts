import { growingValue, type Runtime } from "@deep/core";
import { StateSchema } from "@langchain/langgraph";
import { z } from "zod";

type Flags = Record<string, boolean>;

const flags = z.record(z.string(), z.boolean());

export const stateSchema = new StateSchema({
  /**
   * The numbers of the turns that were taken back. They are in the state so that they are saved in one step with the
   * files of a `StateBackend` and the model's notice: after a crash, an undo is either whole or still to be done.
   */
  _undoneTurns: z.array(z.number()).optional(),
  /** For each file that an undo put back: whether the model has yet to read it. */
  _unreadSinceUndo: growingValue<Flags, Flags>(
    flags.default(() => ({})),
    { updateSchema: flags, reducer: (all, update) => ({ ...all, ...update }) },
  ),
});

type State = typeof stateSchema.State;

export function readOwn<Key extends keyof State>(runtime: Runtime, key: Key): State[Key] | undefined {
  // `stateSchema` declares the key.
  return runtime.readState(key) as State[Key] | undefined;
}

/** The runtime of the agent that the user called. */
export function topOf(runtime: Runtime): Runtime {
  return runtime.parent ? topOf(runtime.parent) : runtime;
}
