import type pg from "pg";
import { type Database, sqlStateOf } from "./database.js";

const UNDEFINED_TABLE = "42P01";

/** What the setup and the reads of LangGraph's saver use of a pool. Through this, their errors are ours too. */
export function asPool(database: Database): pg.Pool {
  const query = async (text: string, values?: unknown[]): Promise<{ rows: object[] }> => ({
    rows: await database.query(text, values),
  });
  // The setup tells a missing table by the code on the error.
  const queryForSetup = (text: string, values?: unknown[]): Promise<{ rows: object[] }> =>
    query(text, values).catch((error: unknown) => {
      throw sqlStateOf(error) === UNDEFINED_TABLE ? Object(error).cause : error;
    });
  const pool = { query, connect: async () => ({ query: queryForSetup, release() {} }), end: async () => {} };
  // The methods that need more of a pool, for their transactions, are overridden.
  return pool as unknown as pg.Pool;
}
