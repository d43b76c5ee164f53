import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSqlite } from "@deep/sqlite";
import { contextEditingMiddleware } from "langchain";
import { expect, onTestFinished, test } from "vitest";
import { isCleared, setUp } from "./set-up.js";

test("a stored thread keeps what was cleared, by this middleware and by LangChain's", async () => {
  const directory = mkdtempSync(join(tmpdir(), "deep-cleared-"));
  const path = join(directory, "threads.sqlite");
  copyFileSync(new URL("fixtures/cleared.sqlite", import.meta.url), path);
  const storage = await openSqlite({ path });
  onTestFinished(() => storage.close().then(() => rmSync(directory, { recursive: true })));
  const { checkpointer } = storage;
  const ours = setUp(["Done."], { checkpointer });
  const both = setUp(["Done."], { checkpointer, middleware: [contextEditingMiddleware()] });

  await both.say("More");
  await ours.say("More");

  expect(both.last().filter((text) => text === "[cleared]")).toHaveLength(5);
  expect(ours.last().map(isCleared)).toEqual([true, true, true, true, false, false]);
});
