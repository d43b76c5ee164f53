import { isDeepStrictEqual } from "node:util";
import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";

export interface RepeatOptions {
  /** How many identical rounds bring a warning to the model. Default 3. */
  warnAfter?: number;
  /** How many end the run. Default 5. */
  stopAfter?: number;
  /** Tools that are meant to be called again and again, such as one that polls. */
  ignoreTools?: readonly string[];
}

/** A stuck model may also go round two or three turns. */
const CYCLE_LENGTHS = [1, 2, 3];

/** How many times in a row the latest turns made the same calls and got the same results, up to `stopAfter`. */
export function countRepeats(messages: BaseMessage[], { stopAfter, ignoreTools }: Required<RepeatOptions>): number {
  const turns = latestTurns(messages, stopAfter * CYCLE_LENGTHS.length, ignoreTools);
  const counts = CYCLE_LENGTHS.map((length) => {
    const change = turns.findIndex((turn, index) => index >= length && !isDeepStrictEqual(turn, turns[index - length]));
    return Math.floor((change < 0 ? turns.length : change) / length);
  });
  return Math.min(Math.max(...counts), stopAfter);
}

/** The calls and results of each turn since the user last wrote, latest first. */
function latestTurns(messages: BaseMessage[], maxTurns: number, ignoreTools: readonly string[]): unknown[] {
  const turns: unknown[] = [];
  const results = new Map<string | undefined, unknown>();
  for (let index = messages.length - 1; turns.length < maxTurns; index--) {
    const message = messages[index];
    if (ToolMessage.isInstance(message)) {
      results.set(message.tool_call_id, message.content);
      continue;
    }
    const calls = AIMessage.isInstance(message) ? (message.tool_calls ?? []) : [];
    const watched = calls.filter(({ name }) => !ignoreTools.includes(name));
    if (watched.length === 0) break;
    turns.push(watched.map(({ id, name, args }) => ({ name, args, result: results.get(id) })));
  }
  return turns;
}
