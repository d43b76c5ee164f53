import { type Agent, checkOptions, DeepError, type Runtime, withThread } from "@deep/core";
import { HumanMessage } from "@langchain/core/messages";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { z } from "zod";
import { ABSENT } from "./contents.js";
import { NAME } from "./file-history-middleware.js";
import { History, type Row } from "./history.js";
import { undoNotice } from "./prompt.js";
import { type Outcome, restoreFiles, type RewoundFiles } from "./restore.js";
import { readOwn } from "./state.js";
import { type FileEntry, isUnchanged } from "./turn.js";

export interface RewindFilesOptions {
  /** Says what would happen, and changes nothing. It does not wait for a run on the thread. Default `false`. */
  dryRun?: boolean;
}

const optionsSchema = z.strictObject({ dryRun: z.boolean().optional() });

/**
 * Takes back what the agent did to files in the latest of the user's turns that changed any. Calling it again goes
 * further back. It waits for a run on the thread, and closes one that was stopped or waits for an answer. If it throws,
 * some files may be back already, and the next call finishes the same turn.
 */
export async function rewindFiles(
  agent: Pick<Agent, "options">,
  config: LangGraphRunnableConfig,
  options: RewindFilesOptions = {},
): Promise<RewoundFiles> {
  checkOptions("rewindFiles", optionsSchema, options);
  const { dryRun = false } = options;
  checkAgent("rewindFiles", agent);
  return withThread(agent, config, (runtime) => rewind(runtime, dryRun), { unfinished: "close", dryRun });
}

/** The paths that the agent has changed, in all the turns that can still be taken back. It does not wait for a run. */
export async function changedFiles(agent: Pick<Agent, "options">, config: LangGraphRunnableConfig): Promise<string[]> {
  checkAgent("changedFiles", agent);
  async function list(runtime: Runtime): Promise<string[]> {
    const { history, rows } = await openHistory(runtime);
    const entries: FileEntry[] = [];
    for (const row of rows.filter(({ hasFiles }) => hasFiles)) entries.push(...(await history.turnOf(row)).files);
    return pathsOf(entries.filter((entry) => !isUnchanged(entry)));
  }
  return withThread(agent, config, list, { dryRun: true });
}

async function rewind(runtime: Runtime, dryRun: boolean): Promise<RewoundFiles> {
  const { history, rows } = await openHistory(runtime);
  const passed = new Set<Row>();
  const commands: string[] = [];
  let outcomes = new Map<FileEntry, Outcome>();
  for (const row of rows.toReversed()) {
    checkUser(row, runtime);
    const turn = await history.turnOf(row);
    passed.add(row);
    commands.unshift(...turn.commands.flatMap(({ command, isRefused }) => (isRefused ? [] : command)));
    outcomes = await restoreFiles(turn.files, { runtime, history, dryRun });
    if (outcomes.size > 0) break;
  }

  const entriesWith = (outcome: Outcome): FileEntry[] =>
    [...outcomes.keys()].filter((e) => outcomes.get(e) === outcome);
  const restored = entriesWith("restored");
  if (passed.size > 0) {
    const undone = history.rows.filter((row) => passed.has(row) || !rows.includes(row));
    runtime.updateState({ _undoneTurns: undone.map(({ number }) => number) });
  }
  const [conflicts, notKept] = [pathsOf(entriesWith("conflicts")), pathsOf(entriesWith("notKept"))];
  if (restored.length > 0) tellModel(runtime, restored, [...conflicts, ...notKept]);
  return { restored: pathsOf(restored), conflicts, commands, ...(notKept.length > 0 && { notKept }) };
}

/** At the end of the log, and for good, so that all before it stays cached. */
function tellModel(runtime: Runtime, restored: FileEntry[], left: string[]): void {
  const removed = pathsOf(restored.filter(({ before }) => before === ABSENT));
  const putBack = pathsOf(restored.filter(({ before }) => before !== ABSENT));
  const content = undoNotice({ putBack, removed, left });
  runtime.updateState({
    messages: [new HumanMessage({ content, additional_kwargs: { lc_source: "file_history" } })],
    _unreadSinceUndo: Object.fromEntries(restored.map(({ path, before }) => [path, before !== ABSENT])),
  });
}

/** `rows` are the turns that have not been taken back. */
async function openHistory(runtime: Runtime): Promise<{ history: History; rows: Row[] }> {
  if (!runtime.records) throw new DeepError("invalid_options", "The agent has no checkpointer, and so no history.");
  const history = await History.load(runtime.records);
  const undone = readOwn(runtime, "_undoneTurns") ?? [];
  return { history, rows: history.rows.filter(({ number }) => !undone.includes(number)) };
}

function checkAgent(caller: string, agent: Pick<Agent, "options">): void {
  // `withThread` has its own words for what is no agent at all.
  if (!agent?.options || agent.options.middleware?.some(({ name }) => name === NAME)) return;
  throw new DeepError("invalid_options", `${caller} needs an agent that has createFileHistoryMiddleware().`);
}

/** A backend may give each user files of their own, and one user's must not be restored among another's. */
function checkUser({ hasFiles, userId }: Row, runtime: Runtime): void {
  if (!hasFiles || userId === runtime.userId) return;
  const advice = "Nothing was changed. Pass the same configurable.user_id as that turn's run had.";
  throw new DeepError("invalid_input", `The turn to take back was run for another user. ${advice}`);
}

function pathsOf(entries: FileEntry[]): string[] {
  return [...new Set(entries.map(({ path }) => path))].toSorted();
}
