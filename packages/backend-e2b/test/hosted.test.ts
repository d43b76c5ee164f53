import { E2BSandboxBackend } from "@deep/backend-e2b";
import { testBackend } from "@deep/testing";
import { describe, test } from "vitest";

describe.skipIf(!process.env.E2B_API_KEY)("the hosted service", { timeout: 600_000 }, () => {
  testBackend(() => new E2BSandboxBackend({ namespace: crypto.randomUUID() }), { test, execute: true, spawn: true });
});
