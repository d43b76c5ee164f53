import { type BuiltInState, createLocalLock, DeepError, type Runtime, type ThreadRecords } from "@deep/core";
import { clip, isFromUser } from "@deep/core/kit";
import { ABSENT, type Contents, type Mark, sizeOf, UNKNOWN } from "./contents.js";
import { History, type Row } from "./history.js";
import { UNREACHABLE } from "./sources.js";
import { STATE, type StateChange } from "./state-files.js";
import { readOwn, topOf } from "./state.js";
import { type CommandEntry, type FileEntry, isUnchanged, type Turn } from "./turn.js";

export const MAX_FILES = 5000;
const MAX_COMMANDS = 5000;
const MAX_COMMAND_LENGTH = 2000;
const MORE_COMMANDS = "# Further commands ran, which are not listed.";
const WAIT_MS = 600_000;

export interface Limits {
  maxTurns: number;
  maxBytes: number;
  maxFileBytes: number;
}

export interface Change {
  source: string;
  path: string;
  from: Contents;
  to: Mark;
  folders?: string[];
}

/** How much of a file must be read to keep it, or to know it again. */
export type ReadLimit = (source: string, path: string) => number;

/** A change that is on record, and may or may not have been made. */
export interface Begun {
  turn: Turn;
  entry: FileEntry;
  from: Mark;
  to: Mark;
  /** The entry as it was, for a change that turns out not to have been made. */
  earlier: Pick<FileEntry, "expected" | "hasOtherWriter">;
}

interface Outcomes {
  made?: Begun[];
  unmade?: Begun[];
  /** Those of `made` that changed the state. */
  inState?: Begun[];
}

interface OpenTurn {
  history: History;
  row: Row;
  turn: Turn;
}

/** Writes the history for one invocation, which has the thread to itself. Its subagents and parallel calls share it. */
export class Recorder {
  readonly #records: ThreadRecords;
  readonly #limits: Limits;
  readonly #lock = createLocalLock();
  #history: History | undefined;

  constructor(records: ThreadRecords, limits: Limits) {
    this.#records = records;
    this.#limits = limits;
  }

  /** Runs `work` when all earlier work under the same key has ended. */
  async alone<Result>(key: string, { signal }: Pick<Runtime, "signal">, work: () => Promise<Result>): Promise<Result> {
    const lease = await this.#lock.acquire(key, { timeoutMs: WAIT_MS, signal });
    if (!lease) throw new DeepError("history_busy", `Another change to the files has not ended after ${WAIT_MS} ms.`);
    try {
      return await work();
    } finally {
      await lease.release();
    }
  }

  /** Saves changes that are about to be made, with what their files hold. */
  begin(runtime: Runtime, changesOf: (readLimit: ReadLimit) => AsyncIterable<Change>): Promise<Begun[]> {
    return this.#edit(runtime, async (open) => {
      const readLimit: ReadLimit = (source, path) =>
        Math.max(this.#limits.maxFileBytes, ...(findEntry(open.turn, source, path)?.expected.map(sizeOf) ?? []));
      const begun: Begun[] = [];
      for await (const change of changesOf(readLimit)) {
        if (change.from.mark === change.to) continue;
        begun.push(await this.#begin(open, change, findEntry(open.turn, change.source, change.path)));
      }
      return begun;
    });
  }

  /** Saves what became of changes. Without this, as after a crash, either outcome counts as the agent's. */
  async end(runtime: Runtime, { made = [], unmade = [], inState = [] }: Outcomes): Promise<void> {
    await this.alone("records", runtime, async () => {
      for (const { turn, entry, earlier } of unmade) turn.update(entry, earlier);
      for (const { turn, entry } of inState) if (entry.source !== UNREACHABLE) turn.update(entry, { isInState: true });
      for (const { turn, entry, to } of made) if (!entry.isInState) turn.update(entry, { expected: [to] });
      await this.#history?.save();
    });
  }

  /** Saves changes to `files`, which land when their step does. Most have been seen already, at the backend. */
  async noteState(runtime: Runtime, changes: StateChange[]): Promise<void> {
    if (changes.length === 0) return;
    await this.#edit(runtime, async (open) => {
      for (const { path, from, to } of changes.filter((each) => each.from.mark !== each.to.mark)) {
        const known = open.turn.files.find((each) => each.isInState && each.path === path);
        const { entry } = await this.#begin(open, { source: STATE, path, from, to: to.mark }, known);
        open.turn.update(entry, { isInState: true });
      }
    });
  }

  /** Saves a command that is about to start. Returns a function to call if it is refused after all. */
  noteCommand(runtime: Runtime, text: string): Promise<() => Promise<void>> {
    return this.#edit(runtime, async ({ history, turn }) => {
      if (turn.commands.length === MAX_COMMANDS) turn.add({ command: MORE_COMMANDS });
      if (turn.commands.length > MAX_COMMANDS) return async () => {};
      const entry = turn.add<CommandEntry>({ command: clip(text, MAX_COMMAND_LENGTH) });
      return () =>
        this.alone("records", runtime, () => {
          turn.update(entry, { isRefused: true });
          return history.save();
        });
    });
  }

  #edit<Result>(runtime: Runtime, edit: (open: OpenTurn) => Promise<Result>): Promise<Result> {
    return this.alone("records", runtime, async () => {
      const history = (this.#history ??= await History.load(this.#records));
      const row = await currentRow(history, topOf(runtime));
      const result = await edit({ history, row, turn: await history.turnOf(row) });
      await history.drop(beyondLimit(history.rows, this.#limits.maxTurns));
      await history.save();
      // A run that has given up its thread saves nothing, and says nothing of that.
      runtime.signal?.throwIfAborted();
      return result;
    });
  }

  async #begin(open: OpenTurn, change: Change, known: FileEntry | undefined): Promise<Begun> {
    const { turn } = open;
    const { from, to } = change;
    const isStale = known && !known.isInState && isUnchanged(known) && known.before !== from.mark;
    if (isStale) turn.update(known, await this.#firstEntry(open, change));
    if (!known && turn.files.length >= MAX_FILES) return this.#beginUnlisted(open);
    const entry = known ?? turn.add(await this.#firstEntry(open, change));

    const { before, expected, hasOtherWriter, isInState } = entry;
    turn.update(entry, {
      expected: [...(isInState ? expected : [from.mark]).filter((mark) => mark !== to), to],
      hasOtherWriter: hasOtherWriter || ![before, ...expected].includes(from.mark) || undefined,
    });
    return { turn, entry, from: from.mark, to, earlier: { expected, hasOtherWriter } };
  }

  /** One entry stands for all the files that a turn has no room for. */
  #beginUnlisted({ turn }: OpenTurn): Begun {
    const earlier = { expected: [ABSENT] };
    const entry =
      findEntry(turn, UNREACHABLE, "/") ??
      turn.add({ source: UNREACHABLE, path: "/", before: UNKNOWN, isKept: false, ...earlier });
    return { turn, entry, from: UNKNOWN, to: ABSENT, earlier };
  }

  async #firstEntry(open: OpenTurn, { source, path, from, folders }: Change): Promise<FileEntry> {
    const isKept = source !== UNREACHABLE && (from.mark === ABSENT || (await this.#keep(open, from)));
    open.row.hasFiles = true;
    return { source, path, before: from.mark, isKept, mode: from.mode, folders, expected: [from.mark] };
  }

  /** Older turns give way to this one. Returns whether there was room. */
  async #keep({ history, row, turn }: OpenTurn, { mark, bytes }: Contents): Promise<boolean> {
    const { maxBytes, maxFileBytes } = this.#limits;
    if (!bytes || bytes.length > maxFileBytes) return false;
    if (bytes.length === 0 || turn.files.some(({ before, isKept }) => isKept && before === mark)) return true;
    if (row.bytes + bytes.length > maxBytes) return false;

    row.bytes += bytes.length;
    let total = 0;
    await history.drop(history.rows.toReversed().filter((each) => (total += each.bytes) > maxBytes));
    await history.saveBytes(mark, bytes);
    return true;
  }
}

/** A turn begins with each message from the user, and after an undo. */
async function currentRow(history: History, top: Runtime): Promise<Row> {
  const undone = readOwn(top, "_undoneTurns") ?? [];
  await history.drop(history.rows.filter(({ number }) => undone.includes(number)));
  // Every agent has this key.
  const messageId = (top.readState("messages") as BuiltInState["messages"]).findLast(isFromUser)?.id;
  const { userId } = top;
  const latest = history.rows.at(-1);
  const goesOn = latest && latest.messageId === messageId && latest.userId === userId;
  return goesOn ? latest : history.addRow({ messageId, userId });
}

/** Turns that only ran commands are counted apart, so that they push out none that can be undone. */
function beyondLimit(rows: readonly Row[], maxTurns: number): Row[] {
  return [true, false].flatMap((hasFiles) => rows.filter((row) => row.hasFiles === hasFiles).slice(0, -maxTurns));
}

function findEntry({ files }: Turn, source: string, path: string): FileEntry | undefined {
  return files.find((entry) => entry.path === path && entry.source === source);
}
