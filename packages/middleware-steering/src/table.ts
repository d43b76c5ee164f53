import { createHash } from "node:crypto";
import { createLocalLock, DeepError, type Lock } from "@deep/core";
import { withTimeLimit } from "@deep/core/kit";
import type { BaseStore } from "@langchain/langgraph";
import { z } from "zod";

export const TIMEOUT_MS = 30_000;
const PAGE_SIZE = 200;

const rowSchema = z.object({
  version: z.literal(1),
  id: z.string(),
  /** The content, as JSON text. Some stores refuse a NUL or half a character anywhere else. */
  json: z.string(),
  when: z.enum(["next", "end"]),
  sentAt: z.string(),
  /** Its place among the thread's messages. Clocks differ, and stores give their items in no set order. */
  position: z.number(),
  /** Set once an agent has begun to log it. It stays until it is seen in the log. */
  isTaken: z.boolean(),
});

export type Row = z.infer<typeof rowSchema>;

/** Where an inbox keeps its messages. */
export interface Table {
  lock: Lock;
  read(threadId: string): Promise<Row[]>;
  put(threadId: string, row: Row): Promise<unknown>;
  remove(threadId: string, id: string): Promise<unknown>;
}

/** LangGraph's `InMemoryStore` would keep a namespace for every thread that ever had a message. */
export function memoryTable(): Table {
  const threads = new Map<string, Map<string, Row>>();
  return {
    lock: createLocalLock(),
    read: async (threadId) => [...(threads.get(threadId)?.values() ?? [])],
    put: async (threadId, row) => threads.set(threadId, (threads.get(threadId) ?? new Map()).set(row.id, row)),
    async remove(threadId, id) {
      threads.get(threadId)?.delete(id);
      if (threads.get(threadId)?.size === 0) threads.delete(threadId);
    },
  };
}

const localLocks = new WeakMap<BaseStore, Lock>();

export function storeTable(store: BaseStore & { lock?: Lock }): Table {
  const lock = store.lock ?? localLocks.get(store) ?? createLocalLock();
  localLocks.set(store, lock);
  const inTime = <Result>(work: () => Promise<Result>): Promise<Result> =>
    withTimeLimit({ timeoutMs: TIMEOUT_MS }, work);

  return {
    lock,
    async read(threadId) {
      const rows = new Map<string, Row>();
      for (let offset = 0; ; offset += PAGE_SIZE) {
        const page = await inTime(() => store.search(namespaceOf(threadId), { limit: PAGE_SIZE, offset }));
        for (const { key, value } of page) rows.set(key, parseRow(value, threadId));
        if (page.length < PAGE_SIZE) return [...rows.values()];
      }
    },
    put: (threadId, row) => inTime(() => store.put(namespaceOf(threadId), row.id, row, false)),
    remove: (threadId, id) => inTime(() => store.delete(namespaceOf(threadId), id)),
  };
}

/** A hash, because some stores refuse a "." in a label, and take the thread "a" for a prefix of "ab". */
function namespaceOf(threadId: string): string[] {
  return ["inbox", createHash("sha256").update(threadId).digest("hex")];
}

function parseRow(value: unknown, threadId: string): Row {
  const { data } = rowSchema.safeParse(value);
  if (data) return data;
  const problem = `The inbox of thread "${threadId}" holds a record that this release cannot read.`;
  throw new DeepError("unsupported_format", `${problem} Upgrade @deep/middleware-steering.`);
}
