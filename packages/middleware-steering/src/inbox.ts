import { checkOptions, DeepError, optionKinds } from "@deep/core";
import type { BaseStore } from "@langchain/langgraph";
import { z } from "zod";
import { checkMessage, checkThreadId } from "./check-message.js";
import { memoryTable, type Row, storeTable, type Table, TIMEOUT_MS } from "./table.js";
import type { Inbox, InboxMessage, SendOptions, When } from "./types.js";

export interface InboxOptions {
  /** Keeps the messages through a restart, and lets any process send them. Default: this process's memory. */
  store?: BaseStore;
  /** Messages that wait for one thread. Default 100. */
  maxMessages?: number;
  /** The size of all that wait for one thread. Default 20,000,000. */
  maxBytes?: number;
}

const optionsSchema = z.strictObject({
  store: optionKinds.having("batch", "a store").optional(),
  maxMessages: z.int().positive().optional(),
  maxBytes: z.int().positive().optional(),
});

/** Makes the inbox that a program sends to, and that `createSteeringMiddleware` takes from. */
export function createInbox(options: InboxOptions = {}): Inbox {
  checkOptions("createInbox", optionsSchema, options);
  const { store, maxMessages = 100, maxBytes = 20_000_000 } = options;
  return new TableInbox(store ? storeTable(store) : memoryTable(), { maxMessages, maxBytes });
}

type Limits = Required<Omit<InboxOptions, "store">>;

export class TableInbox implements Inbox {
  readonly #table: Table;
  readonly #limits: Limits;

  constructor(table: Table, limits: Limits) {
    this.#table = table;
    this.#limits = limits;
  }

  async send(threadId: string, given: Parameters<Inbox["send"]>[1], options: SendOptions = {}): Promise<InboxMessage> {
    const { content, ...fields } = checkMessage(given, options);
    const json = JSON.stringify(content);
    return this.#change(threadId, async (rows) => {
      const earlier = rows.find(({ id }) => id === fields.id);
      if (earlier && earlier.json !== json) {
        throw new DeepError("invalid_input", `Another message has the id "${fields.id}". Give this one its own.`);
      }
      if (earlier) return messageOf(earlier);
      const row: Row = { version: 1, ...fields, json, position: (rows.at(-1)?.position ?? 0) + 1, isTaken: false };
      this.#checkRoom(threadId, [...rows.filter(isWaiting), row]);
      await this.#table.put(threadId, row);
      return messageOf(row);
    });
  }

  async list(threadId: string): Promise<InboxMessage[]> {
    checkThreadId(threadId);
    return (await this.#read(threadId)).filter(isWaiting).map(messageOf);
  }

  cancel(threadId: string, id: string): Promise<boolean> {
    return this.#change(threadId, async (rows) => {
      const isFound = rows.some((row) => row.id === id && isWaiting(row));
      if (isFound) await this.#table.remove(threadId, id);
      return isFound;
    });
  }

  clear(threadId: string): Promise<void> {
    return this.#change(threadId, async (rows) => {
      for (const { id } of rows) await this.#table.remove(threadId, id);
    });
  }

  /**
   * Returns the messages that are due, which can then no longer be cancelled. The inbox and the log cannot be changed in
   * one go, so a message stays here, and is returned again, until `release` is called or it is found in the log.
   */
  async take(threadId: string, { upTo, isLogged }: Taking): Promise<Taken> {
    const isDue = ({ when, isTaken }: Row): boolean => isTaken || when === "next" || upTo === "end";
    // Most turns find nothing to do, and need no lock for that.
    if (!(await this.#read(threadId)).some(isDue)) return { due: [], hadRepeats: false };
    return this.#change(threadId, async (rows) => {
      const due = rows.filter((row) => isDue(row) && !isLogged(row.id));
      for (const { id } of rows) if (isLogged(id)) await this.#table.remove(threadId, id);
      for (const row of due.filter(isWaiting)) await this.#table.put(threadId, { ...row, isTaken: true });
      return { due: due.map(messageOf), hadRepeats: rows.some((row) => isWaiting(row) && isLogged(row.id)) };
    });
  }

  /** Drops taken messages that the thread has saved. */
  release(threadId: string, ids: string[]): Promise<void> {
    return this.#change(threadId, async () => {
      for (const id of ids) await this.#table.remove(threadId, id);
    });
  }

  async #read(threadId: string): Promise<Row[]> {
    return (await this.#table.read(threadId)).toSorted((a, b) => a.position - b.position);
  }

  async #change<Result>(threadId: string, change: (rows: Row[]) => Promise<Result>): Promise<Result> {
    checkThreadId(threadId);
    const lease = await this.#table.lock.acquire(`inbox:${threadId}`, { timeoutMs: TIMEOUT_MS });
    if (!lease) {
      throw new DeepError("inbox_busy", `The inbox of thread "${threadId}" stayed locked for ${TIMEOUT_MS} ms.`);
    }
    try {
      return await change(await this.#read(threadId));
    } finally {
      await lease.release();
    }
  }

  #checkRoom(threadId: string, rows: Row[]): void {
    const { maxMessages, maxBytes } = this.#limits;
    if (rows.length <= maxMessages && new Blob(rows.map(({ json }) => json)).size <= maxBytes) return;
    const limit = rows.length > maxMessages ? `${maxMessages} messages (maxMessages)` : `${maxBytes} bytes (maxBytes)`;
    const advice = "The message was not sent. Wait until the agent has taken some, cancel one, or raise the limit.";
    throw new DeepError("inbox_full", `The inbox of thread "${threadId}" holds ${limit} at most. ${advice}`);
  }
}

interface Taking {
  /** With "end", both kinds are due. */
  upTo: When;
  isLogged: (id: string) => boolean;
}

interface Taken {
  due: InboxMessage[];
  /** Whether a waiting message was dropped because it had arrived before. */
  hadRepeats: boolean;
}

function isWaiting({ isTaken }: Row): boolean {
  return !isTaken;
}

function messageOf({ id, json, when, sentAt }: Row): InboxMessage {
  return { id, content: JSON.parse(json), when, sentAt };
}
