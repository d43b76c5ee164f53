import { Buffer } from "node:buffer";
import { DeepError, type ThreadRecords } from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import { z } from "zod";
import { type Mark, markOf, sizeOf } from "./contents.js";
import { Turn } from "./turn.js";

const VERSION = 1;
const INDEX_KEY = "file-history";

const rowSchema = z.object({
  /** Counts up, and is never used twice in a thread. */
  number: z.number(),
  /** The user's message that began the turn. */
  messageId: z.string().optional(),
  userId: z.string().optional(),
  hasFiles: z.boolean(),
  /** The size of the earlier contents that are kept for it. */
  bytes: z.number(),
});
const indexSchema = z.object({ version: z.literal(VERSION), lastNumber: z.number(), rows: z.array(rowSchema) });

export type Row = z.infer<typeof rowSchema>;
type Index = z.infer<typeof indexSchema>;

/**
 * A thread's turns, and the earlier contents of their files. They are records beside the thread, and no part of its
 * state: no step loads them, and they last through whatever becomes of the step or the subagent that made a change.
 */
export class History {
  readonly #records: ThreadRecords;
  readonly #index: Index;
  readonly #turns = new Map<Row, Turn>();
  #savedIndex: string;

  static async load(records: ThreadRecords): Promise<History> {
    const text = await records.read(INDEX_KEY);
    const index: unknown = text === undefined ? { version: VERSION, lastNumber: 0, rows: [] } : JSON.parse(text);
    if (fieldsOf(index).version === VERSION) return new History(records, indexSchema.parse(index));
    const message = "This thread's file history was written by a newer release. Upgrade @deep/middleware-file-history.";
    throw new DeepError("unsupported_format", message);
  }

  private constructor(records: ThreadRecords, index: Index) {
    this.#records = records;
    this.#index = index;
    this.#savedIndex = JSON.stringify(index);
  }

  /** Oldest first. A change to one is saved by the next `save`. */
  get rows(): readonly Row[] {
    return this.#index.rows;
  }

  addRow(fields: Pick<Row, "messageId" | "userId">): Row {
    const row = { number: ++this.#index.lastNumber, ...fields, hasFiles: false, bytes: 0 };
    this.#index.rows.push(row);
    this.#turns.set(row, new Turn(this.#records, row.number));
    return row;
  }

  async turnOf(row: Row): Promise<Turn> {
    const turn = this.#turns.get(row) ?? (await new Turn(this.#records, row.number).load());
    this.#turns.set(row, turn);
    return turn;
  }

  /** The index goes first, so that no page lies about which nothing names. */
  async save(): Promise<void> {
    const text = JSON.stringify(this.#index);
    if (text !== this.#savedIndex) await this.#records.save(INDEX_KEY, text);
    this.#savedIndex = text;
    for (const turn of this.#turns.values()) await turn.save();
  }

  /** Forgets turns, and erases the contents that no other turn needs. */
  async drop(rows: readonly Row[]): Promise<void> {
    if (rows.length === 0) return;
    this.#index.rows = this.rows.filter((row) => !rows.includes(row));
    await this.save();
    const unused = await this.#marksIn(rows);
    if (unused.size > 0) for (const mark of await this.#marksIn(this.rows)) unused.delete(mark);
    for (const mark of unused) await this.#records.save(keyOf(mark), undefined);
    for (const row of rows) {
      await (await this.turnOf(row)).erase();
      this.#turns.delete(row);
    }
  }

  async saveBytes(mark: Mark, bytes: Uint8Array): Promise<void> {
    await this.#records.save(keyOf(mark), Buffer.from(bytes).toString("base64"));
  }

  /** `undefined` if they are missing or damaged. */
  async readBytes(mark: Mark): Promise<Uint8Array | undefined> {
    const bytes = Buffer.from((await this.#records.read(keyOf(mark))) ?? "", "base64");
    return markOf(bytes) === mark ? bytes : undefined;
  }

  async #marksIn(rows: readonly Row[]): Promise<Set<Mark>> {
    const marks = new Set<Mark>();
    for (const row of rows.filter(({ bytes }) => bytes > 0)) {
      const { files } = await this.turnOf(row);
      for (const { before, isKept } of files) if (isKept && sizeOf(before) > 0) marks.add(before);
    }
    return marks;
  }
}

function keyOf(mark: Mark): string {
  return `file-history-bytes-${mark}`;
}
