import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { DeepError, errorMessage } from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import Libsql from "libsql";

export type Value = string | number | Uint8Array | null;

export const IN_MEMORY = ":memory:";
const BUSY_TIMEOUT_MS = 30_000;

/** One connection. Calls are synchronous, so nothing else in this process can come between a transaction's statements. */
export class Database {
  /** With links resolved, so that every process means the same file by it. */
  readonly path: string;
  readonly #connection: Libsql.Database;
  readonly #statements = new Map<string, Libsql.Statement>();

  constructor(path: string) {
    try {
      this.path = path === IN_MEMORY ? path : createFile(path);
      this.#connection = new Libsql(this.path);
    } catch (cause) {
      throw new DeepError("database_unavailable", `Could not open ${path}: ${errorMessage(cause)}`, { cause });
    }
    this.script(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}`);
  }

  script(sql: string): void {
    this.#attempt(() => this.#connection.exec(sql));
  }

  run(sql: string, ...values: Value[]): number {
    return this.#attempt(() => this.#prepare(sql).run(values.map(toParameter)).changes);
  }

  /** Blobs come back as `ArrayBuffer`s. */
  all<Row>(sql: string, ...values: Value[]): Row[] {
    // The caller wrote the query, and so knows its columns.
    return this.#attempt(() => this.#prepare(sql).all(values.map(toParameter)) as Row[]);
  }

  /** Everything that `work` reads is from one moment. */
  read<Result>(work: () => Result): Result {
    return this.#transaction("begin", work);
  }

  /** All of `work` is saved or none of it, and no other process writes meanwhile. */
  write<Result>(work: () => Result): Result {
    return this.#transaction("begin immediate", work);
  }

  close(): void {
    if (!this.#connection.open) return;
    try {
      // The driver lets go of the file only once its statements are collected. This leaves the main file complete now.
      this.#connection.exec("pragma busy_timeout = 0; pragma wal_checkpoint(truncate)");
    } catch {
      // What is still in the log is read from there at the next opening.
    }
    this.#statements.clear();
    this.#connection.close();
  }

  #transaction<Result>(begin: string, work: () => Result): Result {
    this.script(begin);
    try {
      const result = work();
      this.script("commit");
      return result;
    } finally {
      if (this.#connection.inTransaction) this.script("rollback");
    }
  }

  #prepare(sql: string): Libsql.Statement {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #attempt<Result>(work: () => Result): Result {
    if (!this.#connection.open) throw new DeepError("database_unavailable", `${this.path} has been closed.`);
    try {
      return work();
    } catch (cause) {
      const code = isBusy(cause) ? "database_unavailable" : "database_failed";
      const advice = fieldsOf(cause).code === "SQLITE_FULL" ? ". Make room on the disk, then try again." : "";
      throw new DeepError(code, `SQLite failed on ${this.path}: ${errorMessage(cause)}${advice}`, { cause });
    }
  }
}

export function isBusy(error: unknown): boolean {
  return String(fieldsOf(error).code).startsWith("SQLITE_BUSY");
}

/** Conversations are private, so a new file is for its owner alone. */
function createFile(path: string): string {
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(path, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if (fieldsOf(error).code !== "EEXIST") throw error;
  }
  return realpathSync(path);
}

function toParameter(value: Value): Value {
  return value instanceof Uint8Array ? Buffer.from(value.buffer, value.byteOffset, value.byteLength) : value;
}
