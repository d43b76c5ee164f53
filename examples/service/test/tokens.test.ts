import { readFileSync } from "node:fs";
import { openSqlite } from "@deep/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { keptSecret } from "../src/tokens.js";

const record = JSON.parse(readFileSync(new URL("fixtures/token-secret-1.json", import.meta.url), "utf8"));

async function open() {
  const storage = await openSqlite({ path: ":memory:" });
  onTestFinished(() => storage.close());
  return storage;
}

test("a secret that was stored as version 1 is used", async () => {
  const storage = await open();
  await storage.store.put(record.namespace, record.key, record.value);

  expect(await keptSecret(storage)).toBe(record.value.secret);
});

test("copies that start together store one secret, as version 1", async () => {
  const storage = await open();

  const [secret, other] = await Promise.all([keptSecret(storage), keptSecret(storage)]);

  expect(other).toBe(secret);
  expect((await storage.store.get(record.namespace, record.key))?.value).toEqual({ ...record.value, secret });
});
