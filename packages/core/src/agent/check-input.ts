import { Command, isCommand } from "@langchain/langgraph";
import { DeepError } from "../errors.js";
import { printIfWarning } from "../events.js";
import { isRecord } from "../fields-of.js";
import type { Plan } from "../loop/run.js";
import { isInputKey } from "../state/fields.js";
import { whyUnstorable } from "../state/storable.js";
import { parseWrites, toWrites, type Write } from "../state/updates.js";

interface Setting {
  plan: Plan;
  isNested: boolean;
  isSaved: boolean;
}

/** The input of `invoke` or `stream`, parsed. Throws `invalid_input` on what the state could not take or keep. */
export function checkInput(input: unknown, { plan, isNested, isSaved }: Setting): unknown {
  if (input == null) return input;
  if (isCommand(input)) {
    const { update, resume, goto, graph } = input;
    // An answer is saved before anyone reads it, even one that is then refused.
    const reason = whyUnstorable(resume);
    if (reason) throw new DeepError("invalid_input", `The answer cannot be saved: ${reason}.`);
    const writes = toWrites(update).filter(([key]) => isInputKey(key, plan.fields));
    return update ? new Command({ update: parse(writes, plan, isSaved), resume, goto, graph }) : input;
  }
  if (!isRecord(input))
    throw new DeepError("invalid_input", 'The input must be an object, such as { messages: "Hello" }.');
  // A graph that has this one as a node passes all of its own state.
  const writes = Object.entries(input).filter(
    ([key, value]) => value !== undefined && isInputKey(key, plan.fields) && (!isNested || plan.fields.has(key)),
  );
  return Object.fromEntries(parse(writes, plan, isSaved));
}

/** The values of `updateState`, parsed. */
export function checkUpdate(values: unknown, plan: Plan): unknown {
  if (isCommand(values)) {
    const { update, resume, goto, graph } = values;
    return update ? new Command({ update: parse(toWrites(update), plan, true), resume, goto, graph }) : values;
  }
  return isRecord(values) ? Object.fromEntries(parse(Object.entries(values), plan, true)) : values;
}

function parse(writes: Write[], { fields, onEvent = printIfWarning, info }: Plan, isSaved: boolean): Write[] {
  const onUnknown = (key: string): void =>
    onEvent({
      type: "warning",
      source: "input",
      message: `No schema declares "${key}", so it was ignored.`,
      agent: info.name,
    });
  return parseWrites(writes, { fields, isSaved, onUnknown });
}
