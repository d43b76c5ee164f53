import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { startStandIn } from "../../packages/backend-e2b/test/stand-in.js";
import { startStorageServer } from "../../packages/backend-supabase/test/storage-server.js";
import { startBasement } from "../../packages/basement/test/server.js";
import { REPO, run } from "../../support/pack.js";
import { startPostgres } from "../../support/postgres.js";

const NEED_A_SERVER = new Set(["backend-e2b.ts", "backend-supabase.ts", "basement.ts", "postgres.ts"]);
const examples = readdirSync(join(REPO, "examples/basics/src")).filter((name) => name.endsWith(".ts"));

const outputOf = (name) => run(REPO, process.execPath, "--import", "tsx", `examples/basics/src/${name}`);

function setEnvironment(variables) {
  for (const [name, value] of Object.entries<string>(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

test("every middleware and backend has an example", () => {
  const packages = readdirSync(join(REPO, "packages")).filter((name) => /^(middleware|backend)-/.test(name));

  expect(packages.filter((name) => !examples.includes(`${name}.ts`))).toEqual([]);
});

test.concurrent.each(examples.filter((name) => !NEED_A_SERVER.has(name)))("the example %s runs", async (name) => {
  expect(await outputOf(name)).toMatch(/\S/);
});

test("the Postgres example runs", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  setEnvironment({ DATABASE_URL: postgres.connectionString });

  expect(await outputOf("postgres.ts")).toContain("Model calls: 1");
});

test("the E2B example runs on the stand-in", async () => {
  const service = await startStandIn();
  onTestFinished(() => service.close());
  const { apiKey, connection } = service.options;
  setEnvironment({ E2B_API_KEY: apiKey, E2B_API_URL: connection.apiUrl, E2B_SANDBOX_URL: connection.sandboxUrl });

  expect(await outputOf("backend-e2b.ts")).toContain("Linux");
});

test("the Supabase example runs on the stand-in", async () => {
  const server = await startStorageServer();
  onTestFinished(() => server.stop());
  setEnvironment({ SUPABASE_URL: server.url, SUPABASE_SERVICE_ROLE_KEY: "key", SUPABASE_TEST_BUCKET: "files" });

  expect(await outputOf("backend-supabase.ts")).toContain("Opens at 8.");
});

test("the Basement example runs on the stand-in", async () => {
  const skill = { name: "review", description: "Reviews.", content: "Read the diff.", path: "/skills/review" };
  const memory = { name: "style", content: "Be brief." };
  const { baseUrl } = await startBasement(({ url }) => [url.includes("skills") ? skill : memory]);
  setEnvironment({ BASEMENT_API: baseUrl, BASEMENT_TOKEN: "token" });

  expect(await outputOf("basement.ts")).toMatch(/style[^]*review/);
});
