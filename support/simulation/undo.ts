import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { FileRecord } from "@deep/core";
import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { Undo } from "./scenario.js";
import { DISK_FILE, LAST_LINE, type Setting } from "./simulated-agent.js";
import type { User } from "./user.js";

const MAX_TRIES = 30;
const OWN_LINE = "by hand";
const PATHS = { state: "/top.txt", disk: `/disk/${DISK_FILE}` };
const EDIT_LINE = /^m\d+_/;

type Files = Record<string, string>;

/** The scenario's files, in state and on disk. */
export async function filesOf(user: User, { folder }: Setting): Promise<Files> {
  const { values } = await user.look();
  const inState = Object.entries<FileRecord>(values.files ?? {}).map(([path, { content }]) => [path, String(content)]);
  const onDisk = await readFile(join(folder, DISK_FILE), "utf8");
  return { ...Object.fromEntries(inState.filter(([, text]) => text?.endsWith(LAST_LINE))), [PATHS.disk]: onDisk };
}

/** Takes back every turn, and says which promises were broken. What to expect comes from the log, not from the history. */
export async function undoAll(user: User, setting: Setting, { ownEdit, faults }: Undo): Promise<string[]> {
  const { world, folder } = setting;
  if (ownEdit) {
    // It keeps the file's size, so that only the bytes tell of it.
    const text = `${OWN_LINE}\n${(await filesOf(user, setting))[PATHS[ownEdit]]?.slice(OWN_LINE.length + 1)}`;
    await (ownEdit === "disk" ? writeFile(join(folder, DISK_FILE), text) : user.writeInState(PATHS.state, text));
  }
  const start = await filesOf(user, setting);
  const turns = editsByTurn((await user.look()).values.messages, start);
  const isOthers = (line: string): boolean =>
    (line === OWN_LINE || EDIT_LINE.test(line)) && !turns.flat().includes(line);
  const shared = Object.keys(start).filter((path) => linesOf(start[path]).some(isOthers));
  const alone = Object.keys(start).filter((path) => !shared.includes(path));

  /** Whether the files that only the agent changed are as they were that many turns ago. */
  function isBackBy(count: number, files: Files): boolean {
    const undone = turns.slice(0, count).flat();
    const earlier = (path: string): string[] => linesOf(start[path]).filter((line) => !undone.includes(line));
    return alone.every((path) => files[path] === earlier(path).join("\n"));
  }

  const violations: string[] = [];
  world.calm(faults);
  for (let tries = 1; tries <= MAX_TRIES; tries++) {
    const result = await user.undo();
    const files = await filesOf(user, setting);
    for (const path of shared) {
      const lost = linesOf(start[path]).filter((line) => isOthers(line) && !linesOf(files[path]).includes(line));
      if (lost.length > 0) violations.push(`An undo overwrote another's change to ${path}: ${lost.join(", ")}`);
    }
    if (!result) continue;

    const { restored, conflicts, notKept = [] } = result;
    const refused = [...notKept, ...conflicts.filter((path) => alone.includes(path))];
    if (refused.length > 0) violations.push(`An undo left ${refused.join(", ")}, which nobody else had changed.`);
    if (restored.length + conflicts.length === 0) {
      return isBackBy(turns.length, files) ? violations : [...violations, "A turn could not be taken back."];
    }
    // After a fault, a try may have had no effect, or a turn may be on record whose edit never landed.
    const counts = world.struck.length === 0 ? [tries] : Array.from({ length: tries + 1 }, (_, count) => count);
    if (!counts.some((count) => isBackBy(count, files))) violations.push(`Undo ${tries} did not restore its turn.`);
  }
  return [...violations, "The turns to take back never ended."];
}

/** The edits that landed, for each of the user's turns that has any, newest first. A background task's are in none. */
function editsByTurn(log: BaseMessage[], files: Files): string[][] {
  const lines = Object.values(files).flatMap(linesOf);
  const turns: string[][] = [];
  for (const message of log) {
    if (message.type === "human" && !message.additional_kwargs.lc_source) turns.unshift([]);
    for (const { id, name } of AIMessage.isInstance(message) ? (message.tool_calls ?? []) : []) {
      if (name !== "start_async_task") turns[0]?.push(...lines.filter((line) => `${line}_`.startsWith(`${id}_`)));
    }
  }
  return turns.filter((edits) => edits.length > 0);
}

function linesOf(text = ""): string[] {
  return text.split("\n");
}
