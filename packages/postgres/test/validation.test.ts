import { openPostgres } from "@deep/postgres";
import { deltaChannelHistoryTests, validate } from "@langchain/langgraph-checkpoint-validation";
import pg from "pg";
import * as vitest from "vitest";
import { createPostgresDatabase } from "#support/shared-postgres.js";

// LangGraph's suite expects the test functions to be global.
Object.assign(globalThis, vitest);

const server = await createPostgresDatabase();
const pool = new pg.Pool({ connectionString: server.connectionString });
pool.setMaxListeners(0);
vitest.afterAll(async () => {
  await pool.end();
  await server.stop();
});

const initializer = {
  checkpointerName: "@deep/postgres",
  createCheckpointer: async () => (await openPostgres({ pool, schema: crypto.randomUUID() })).checkpointer,
};

validate(initializer);
deltaChannelHistoryTests(initializer);
