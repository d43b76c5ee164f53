import { checkOptions, type Lock } from "@deep/core";
import type { ConnectWorker } from "@deep/core/kit";
import type { BaseCheckpointSaver, BaseStore } from "@langchain/langgraph-checkpoint";
import { z } from "zod";
import { SqliteCheckpointer } from "./checkpointer.js";
import { Database } from "./database.js";
import { SqliteLock } from "./lock.js";
import type { PruneOptions } from "./prune.js";
import { setUp } from "./schema.js";
import { SqliteStore } from "./store.js";
import { workerConnector } from "./worker-database.js";

export interface SqliteOptions {
  /** The file, which is made with its folders if it is missing. `":memory:"` saves nothing. */
  path: string;
  /**
   * `"once"`, the default, stores each string over 64 KB once for a thread, and brings the file up to format 2.
   * `"inline"` writes format 1, for as long as release 0.1 must be able to open the file.
   */
  largeValues?: "once" | "inline";
}

export interface SqliteStorage {
  checkpointer: BaseCheckpointSaver & {
    readonly lock: Lock;
    /** Whether a string over 64 KB is stored once for a thread, however many checkpoints hold it. */
    readonly storesLargeValuesOnce: boolean;
    /** Deletes a thread's older checkpoints, and resolves to how many. Waits for a run on the thread to end. */
    prune(threadId: string, options?: PruneOptions): Promise<number>;
  };
  store: BaseStore & { readonly lock: Lock };
  lock: Lock;
  /** For `@deep/runs`, which keeps its tables and its queue in the same file. */
  connectWorker: ConnectWorker;
  /** Stops the runs that still hold a lock, and closes the file. May be called twice. */
  close: () => Promise<void>;
}

const optionsSchema = z.strictObject({
  path: z
    .string()
    .min(1)
    .refine((path) => !/^(\w{2,}:\/\/|file:)/.test(path), "Expected the path of a local file, not a URL"),
  largeValues: z.enum(["once", "inline"]).optional(),
});

/** Opens threads, store records and locks in one file. Throws `unsupported_format` if the file is not one it can read. */
export async function openSqlite(options: SqliteOptions): Promise<SqliteStorage> {
  checkOptions("openSqlite", optionsSchema, options);
  const storesLargeValuesOnce = options.largeValues !== "inline";
  const database = new Database(options.path);
  try {
    await setUp(database, storesLargeValuesOnce ? 2 : 1);
  } catch (error) {
    database.close();
    throw error;
  }

  const lock = new SqliteLock(database);
  const closed = new AbortController();
  return {
    checkpointer: new SqliteCheckpointer(database, lock, { storesLargeValuesOnce }),
    store: new SqliteStore(database, lock),
    lock,
    connectWorker: workerConnector(database, lock, closed.signal),
    async close() {
      closed.abort();
      lock.close();
      database.close();
    },
  };
}
