import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { callsOf, jobsOf, type Scenario } from "./scenario.js";
import { NOTED } from "./simulated-agent.js";
import { STEER_PREFIX, type World } from "./world.js";

/** How a scenario ended. */
export interface Ending {
  scenario: Scenario;
  world: World;
  messages: BaseMessage[];
  /** The lines of every file, in state and on disk. */
  lines: string[];
  isDeleted: boolean;
  isSaved: boolean;
  /** The sum of the runs' `usage`. */
  tokens: number;
  /** What the budget has on record. */
  budgetTokens: number;
  /** The texts that are still in the inbox. */
  waiting: unknown[];
}

/** Says which promises were broken. */
export function violationsIn(ending: Ending): string[] {
  const always = [...ending.world.violations, ...checkEffects(ending)];
  if (ending.isDeleted) return [...always, ...(ending.isSaved ? ["The deleted thread came back."] : [])];
  const checks = [checkResults, checkEdits, checkUsage, checkFailures, checkSteering];
  return [...always, ...checks.flatMap((check) => [...check(ending)])];
}

/** Whether the budget, if there is one, was too large to stop anything. */
export function isFree({ scenario, world }: Ending): boolean {
  return scenario.budget === undefined || scenario.budget > world.replies.size * 2;
}

/** All that must be as in an undisturbed run. Steering and notices of background tasks are left out, since their timing varies. */
export function outlineOf({ messages, lines, world }: Ending): object {
  const log = messages.flatMap((message) => {
    if (ToolMessage.isInstance(message)) return `${message.tool_call_id}: ${message.status}`;
    const { text, additional_kwargs } = message;
    const isSteering = text.startsWith(STEER_PREFIX) || [NOTED, "Do rest.", "Finished rest."].includes(text);
    return additional_kwargs.lc_source || isSteering ? [] : `${message.type}: ${message.text}`;
  });
  return { log, lines: lines.toSorted(), effects: [...world.effects.keys()].toSorted() };
}

function* checkEffects({ scenario, world }: Ending): Generator<string> {
  for (const [id, { kind }] of allCalls(scenario)) {
    const keys = world.effects.get(id)?.size ?? 0;
    if (keys > 1) yield `The call ${id} had its effect under ${keys} idempotency keys.`;
    if (keys > 0 && kind === "deploy" && !world.approved.has(id)) yield `The call ${id} ran without an approval.`;
    if (keys === 0 && ["pay", "deploy"].includes(kind) && world.shown.get(id))
      yield `The call ${id} reported a false success.`;
  }
}

function* checkResults({ messages }: Ending): Generator<string> {
  const answered = messages.flatMap((message) => (ToolMessage.isInstance(message) ? message.tool_call_id : []));
  const asked = messages.flatMap((message) => (AIMessage.isInstance(message) ? (message.tool_calls ?? []) : []));
  for (const id of new Set([...asked.map((call) => call.id), ...answered])) {
    const [calls, results] = [asked.filter((call) => call.id === id), answered.filter((each) => each === id)];
    if (calls.length !== 1 || results.length !== 1)
      yield `The log has ${calls.length} calls and ${results.length} results for ${id}.`;
  }
}

function* checkEdits({ scenario, world, lines }: Ending): Generator<string> {
  for (const [id] of allCalls(scenario).filter(([, { kind }]) => kind === "edit")) {
    const count = lines.filter((line) => line === id).length;
    if (count > 1) yield `The edit ${id} landed ${count} times.`;
    if (count === 0 && world.shown.get(id)) yield `The edit ${id} was lost.`;
  }
}

/** A reply is beyond anyone's counting only if its process could save nothing more after it came. */
function* checkUsage({ scenario, world, tokens, budgetTokens }: Ending): Generator<string> {
  const served = world.replies.size;
  const sure = [...world.replies.values()].filter(({ isSaved, attempt }) => isSaved || !attempt.isLossy).length;
  const totals = { usage: tokens, ...(scenario.budget && { "the budget": budgetTokens }) };
  for (const [name, total] of Object.entries(totals)) {
    if (total < sure || total > served) yield `The model served ${served} replies, and ${name} counts ${total}.`;
  }
}

function* checkSteering(ending: Ending): Generator<string> {
  const { world, messages, waiting } = ending;
  const texts = messages.map(({ text }) => text);
  for (const [index, { text, when }] of world.steers.entries()) {
    const [arrived, waits] = [texts, waiting].map((all) => all.filter((each) => each === text).length);
    // After a limit, a message may still wait.
    const isOnce = arrived === 1 ? waits === 0 : arrived === 0 && waits === 1 && !isFree(ending);
    if (!isOnce) yield `"${text}" is in the log ${arrived} times, and in the inbox ${waits} times.`;
    if (!arrived) continue;

    const at = texts.indexOf(text);
    if (messages[at + 1]?.type === "tool") yield `"${text}" came between a call and its result.`;
    if (isFree(ending) && !messages.slice(at).some(({ type }) => type === "ai")) yield `"${text}" was never answered.`;
    // Only a "next" may overtake, and only an "end".
    for (const earlier of world.steers.slice(0, index).filter((each) => each.when === "next" || when === "end")) {
      if (!texts.slice(0, at).includes(earlier.text)) yield `"${text}" overtook "${earlier.text}"`;
    }
  }
}

/** A subagent's model never fails, so the subagent has no reason to. */
function* checkFailures({ messages }: Ending): Generator<string> {
  for (const { text } of messages)
    if (/^The subagent ".*" failed/.test(text)) yield `A fault was hidden from the caller: ${text}`;
}

function allCalls(scenario: Scenario): ReturnType<typeof callsOf> {
  return [...jobsOf(scenario)].flatMap(([job, turns]) => callsOf(job, turns));
}
