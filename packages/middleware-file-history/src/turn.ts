import type { ThreadRecords } from "@deep/core";
import { z } from "zod";

/** A change saves only its own page, so a turn with thousands of files costs no more for each than a short one. */
const PAGE_LENGTH = 50;

const fileEntry = z.object({
  /** Names the backend. */
  source: z.string(),
  path: z.string(),
  /** What the path held before the turn's first change to it. */
  before: z.string(),
  /** Whether that can be put back. */
  isKept: z.boolean(),
  mode: z.number().optional(),
  /** The folders that were made for the file. */
  folders: z.array(z.string()).optional(),
  /** What the path may hold if nobody else has changed it, the newest last. There are two while a change is under way. */
  expected: z.array(z.string()),
  /** Whether someone else changed it between two of the turn's changes. */
  hasOtherWriter: z.boolean().optional(),
  /** A change to the state can be lost with its step, and each subagent has a copy, so every version stays expected. */
  isInState: z.boolean().optional(),
});

const commandEntry = z.object({ command: z.string(), isRefused: z.boolean().optional() });
const pageSchema = z.array(z.union([fileEntry, commandEntry]));

export type FileEntry = z.infer<typeof fileEntry>;
export type CommandEntry = z.infer<typeof commandEntry>;
type Entry = FileEntry | CommandEntry;

/** Whether the turn left the file as it had found it. */
export function isUnchanged({ before, expected, isInState }: FileEntry): boolean {
  return expected.at(-1) === before && (expected.length === 1 || isInState === true);
}

/** What was done in one of the user's turns, in the order in which it began. */
export class Turn {
  readonly files: FileEntry[] = [];
  readonly commands: CommandEntry[] = [];
  readonly #records: ThreadRecords;
  readonly #number: number;
  readonly #entries: Entry[] = [];
  readonly #unsavedPages = new Set<number>();

  constructor(records: ThreadRecords, number: number) {
    this.#records = records;
    this.#number = number;
  }

  async load(): Promise<this> {
    for (let page = 0; this.#entries.length === page * PAGE_LENGTH; page++) {
      const text = await this.#records.read(this.#keyOf(page));
      for (const entry of pageSchema.parse(JSON.parse(text ?? "[]"))) this.add(entry);
    }
    this.#unsavedPages.clear();
    return this;
  }

  add<Added extends Entry>(entry: Added): Added;
  add(entry: Entry): Entry {
    this.#unsavedPages.add(pageOf(this.#entries.push(entry) - 1));
    if ("command" in entry) this.commands.push(entry);
    else this.files.push(entry);
    return entry;
  }

  update<Changed extends Entry>(entry: Changed, changes: Partial<Changed>): void {
    const old = JSON.stringify(entry);
    if (JSON.stringify(Object.assign(entry, changes)) === old) return;
    this.#unsavedPages.add(pageOf(this.#entries.indexOf(entry)));
  }

  /** In order, since `load` stops at the first page that is not full. */
  async save(): Promise<void> {
    for (const page of [...this.#unsavedPages].toSorted((a, b) => a - b)) {
      const entries = this.#entries.slice(page * PAGE_LENGTH, (page + 1) * PAGE_LENGTH);
      await this.#records.save(this.#keyOf(page), JSON.stringify(entries));
      this.#unsavedPages.delete(page);
    }
  }

  async erase(): Promise<void> {
    for (let page = 0; page * PAGE_LENGTH < this.#entries.length; page++) {
      await this.#records.save(this.#keyOf(page), undefined);
    }
  }

  #keyOf(page: number): string {
    return `file-history-turn-${this.#number}-${page}`;
  }
}

function pageOf(index: number): number {
  return Math.floor(index / PAGE_LENGTH);
}
