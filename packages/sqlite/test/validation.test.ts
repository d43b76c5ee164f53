import { openSqlite } from "@deep/sqlite";
import { deltaChannelHistoryTests, validate } from "@langchain/langgraph-checkpoint-validation";
import * as vitest from "vitest";

// LangGraph's suite expects the test functions to be global.
Object.assign(globalThis, vitest);

const initializer = {
  checkpointerName: "@deep/sqlite",
  createCheckpointer: async () => (await openSqlite({ path: ":memory:" })).checkpointer,
};

validate(initializer);
deltaChannelHistoryTests(initializer);
