import { mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { checkOptions, DeepError, encodeName } from "@deep/core";
import type Database from "libsql";
import { z } from "zod";
import type { RecallEntry, RecallIndex } from "../recall-index.js";
import { loadDriver } from "./driver.js";
import { anyTermQuery, indexedText } from "./search-terms.js";
import { parseEntry, serializeEntry } from "./stored-entry.js";

export interface SqliteRecallIndexOptions {
  /** Made on first use, with its folders. Default ".deep/recall.sqlite". ":memory:" keeps nothing. */
  path?: string;
}

const optionsSchema = z.strictObject({ path: z.string().min(1).optional() });

const SCHEMA_VERSION = 1;
const BUSY_TIMEOUT_MS = 5000;

/** The version has a table, and not `user_version`, so that the file can be shared with other users of SQLite. */
const VERSION_TABLE = "CREATE TABLE IF NOT EXISTS recall_schema (version INTEGER NOT NULL)";
const SCHEMA = `
  CREATE TABLE recall_entries (
    id INTEGER PRIMARY KEY, user TEXT NOT NULL, thread TEXT NOT NULL, entry TEXT NOT NULL, UNIQUE (user, thread)
  );
  CREATE VIRTUAL TABLE recall_terms USING fts5 (title, summary, tokenize = 'porter unicode61 remove_diacritics 2');
  INSERT INTO recall_terms (recall_terms, rank) VALUES ('secure-delete', 1);
  CREATE TRIGGER recall_forget AFTER DELETE ON recall_entries BEGIN DELETE FROM recall_terms WHERE rowid = old.id; END;
  INSERT INTO recall_schema VALUES (${SCHEMA_VERSION});`;

const FORGET_USER = "DELETE FROM recall_entries WHERE user = ?";
const FORGET_THREAD = `${FORGET_USER} AND thread = ?`;
const SEARCH = `
  SELECT entry FROM recall_terms CROSS JOIN recall_entries ON id = recall_terms.rowid
  WHERE recall_terms MATCH ? AND user = ? ORDER BY bm25(recall_terms, 2, 1), id DESC LIMIT ?`;

/** Finds entries by their words, in a local file. It needs the package `libsql`, and no embedding model. */
export class SqliteRecallIndex implements RecallIndex {
  readonly #path: string;
  #database: Database.Database | undefined;

  constructor(options: SqliteRecallIndexOptions = {}) {
    checkOptions("SqliteRecallIndex", optionsSchema, options);
    const { path = ".deep/recall.sqlite" } = options;
    this.#path = path === ":memory:" ? path : resolve(path);
  }

  async save(userId: string, entry: RecallEntry): Promise<void> {
    const database = await this.#open();
    const key = [encodeName(userId), encodeName(entry.threadId)];
    inTransaction(database, () => {
      database.prepare(FORGET_THREAD).run(key);
      const { lastInsertRowid } = database
        .prepare("INSERT INTO recall_entries (user, thread, entry) VALUES (?, ?, ?)")
        .run([...key, serializeEntry(entry)]);
      database
        .prepare("INSERT INTO recall_terms (rowid, title, summary) VALUES (?, ?, ?)")
        .run([lastInsertRowid, indexedText(entry.title), indexedText(entry.summary)]);
    });
  }

  async search(userId: string, query: string, { limit }: { limit: number }): Promise<RecallEntry[]> {
    const database = await this.#open();
    const terms = anyTermQuery(query);
    if (terms === "") return [];
    return firstColumn(database, SEARCH, [terms, encodeName(userId), limit]).map(parseEntry);
  }

  async forgetThread(userId: string, threadId: string): Promise<void> {
    (await this.#open()).prepare(FORGET_THREAD).run([encodeName(userId), encodeName(threadId)]);
  }

  async forgetUser(userId: string): Promise<void> {
    (await this.#open()).prepare(FORGET_USER).run([encodeName(userId)]);
  }

  /** A later call opens the file again. */
  async close(): Promise<void> {
    this.#database?.close();
    this.#database = undefined;
  }

  async #open(): Promise<Database.Database> {
    const { default: Driver } = await loadDriver("libsql", import("libsql"));
    if (this.#database) return this.#database;
    if (this.#path !== ":memory:") mkdirSync(dirname(this.#path), { recursive: true });
    const database = new Driver(this.#path);
    try {
      // What is forgotten is overwritten, and not left in free pages.
      database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA secure_delete = ON`);
      inTransaction(database, () => this.#prepareSchema(database));
    } catch (error) {
      database.close();
      throw error;
    }
    this.#database = database;
    return database;
  }

  #prepareSchema(database: Database.Database): void {
    database.exec(VERSION_TABLE);
    const [version] = firstColumn(database, "SELECT version FROM recall_schema");
    if (version === undefined) database.exec(SCHEMA);
    else if (version !== SCHEMA_VERSION) {
      const found = `${this.#path} has schema version ${JSON.stringify(version)}`;
      const message = `${found}, and this release reads only ${SCHEMA_VERSION}. Upgrade @deep/middleware-recall.`;
      throw new DeepError("unsupported_format", message);
    }
  }
}

/** Takes the write lock at the start, where SQLite waits for it. */
function inTransaction(database: Database.Database, change: () => void): void {
  database.transaction(change).immediate();
}

function firstColumn(database: Database.Database, sql: string, parameters: unknown[] = []): unknown[] {
  return database.prepare(sql).raw().all(parameters).flat();
}
