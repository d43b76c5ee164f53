import { SupabaseStorageBackend } from "@deep/backend-supabase";
import { testBackend } from "@deep/testing";
import { afterAll, describe, test } from "vitest";

const { SUPABASE_URL: url, SUPABASE_SERVICE_ROLE_KEY: apiKey, SUPABASE_TEST_BUCKET: bucket } = process.env;

describe.runIf(url && apiKey && bucket)("conformance on the hosted service", { timeout: 600_000 }, () => {
  const run = crypto.randomUUID();
  const open = (...folders) =>
    new SupabaseStorageBackend({ url: url!, apiKey: apiKey!, bucket: bucket!, namespace: ["deep-tests", ...folders] });

  testBackend(() => open(run, crypto.randomUUID()), { test });

  afterAll(async () => {
    if (await open().stat(run)) await open().remove(run, { recursive: true });
  });
});
