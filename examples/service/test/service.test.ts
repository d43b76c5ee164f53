import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { bundle } from "#support/bundle.js";
import { createPostgresDatabase } from "#support/shared-postgres.js";
import { sign } from "hono/jwt";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const TOKEN_SECRET = "a secret that is used only in this test";
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const tokenOf = (sub, secret = TOKEN_SECRET, seconds = 3600) =>
  sign({ sub, exp: Math.floor(Date.now() / 1000) + seconds }, secret);
const approve = ({ id }) => ({ id, decisions: [{ type: "approve" }] });

const THROUGH_TSX = ["--import", "tsx", here("../src/main.ts")];
const BUNDLED = [await bundle(new URL("../src/main.ts", import.meta.url))];

describe.each(["SQLite", "Postgres"])("two workers on %s", (database) => {
  const cleanUps: (() => unknown)[] = [];
  let workers;

  async function startWorker(storage, program) {
    const env = { PATH: process.env.PATH, PORT: "0", TOKEN_SECRET, ...storage };
    const child = spawn(process.execPath, program, {
      cwd: here("../../.."),
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    cleanUps.unshift(() => child.kill("SIGKILL"));
    for await (const line of createInterface({ input: child.stdout }))
      if (line.startsWith("Listening")) return line.split(" ").at(-1);
    throw new Error("The worker ended before it listened.");
  }

  beforeAll(async () => {
    const directory = mkdtempSync(join(tmpdir(), "deep-service-"));
    const postgres = database === "Postgres" ? await createPostgresDatabase() : undefined;
    cleanUps.push(
      () => postgres?.stop(),
      () => rmSync(directory, { recursive: true }),
    );
    const storage = { DATABASE_URL: postgres?.connectionString, SQLITE_PATH: join(directory, "service.db") };
    // One worker starts as a user's does. The bundle is faster.
    const programs = [database === "SQLite" ? THROUGH_TSX : BUNDLED, BUNDLED];
    workers = await Promise.all(programs.map((program) => startWorker(storage, program)));
  }, 180_000);
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });

  const request = (worker, token, path, body?) =>
    fetch(`${workers[worker]}/threads/${path}`, {
      headers: { authorization: `Bearer ${token}` },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });

  /** The events of a run, by their names, with its text joined. */
  async function run(worker, user, path, body) {
    const stream = await (await request(worker, await tokenOf(user), path, body)).text();
    const events: any = { text: "" };
    for (const [, name, data] of stream.matchAll(/^event: (.*)\ndata: (.*)$/gm))
      events[name] = name === "text" ? events.text + JSON.parse(data) : JSON.parse(data);
    return events;
  }

  test("a run pauses on one worker, and is approved once although both get the approval", async () => {
    const paused = await Promise.all(
      [0, 1].map((worker) => run(worker, "1", "notes/messages", { text: "Buy milk", id: "m1" })),
    );
    expect(paused[0].approval.actionRequests).toMatchObject([{ name: "write_file", args: { content: "Buy milk" } }]);
    expect(paused[1].approval).toEqual(paused[0].approval);

    expect((await run(1, "1", "notes/approvals", { id: paused[0].approval.id, decisions: [] })).error.code).toBe(
      "invalid_decisions",
    );
    const outcomes = await Promise.all(
      [0, 1].map((worker) => run(worker, "1", "notes/approvals", approve(paused[0].approval))),
    );

    expect(new Set(outcomes.map(({ end, error }) => end?.stopReason ?? error.code))).toEqual(
      new Set(["done", "nothing_to_resume"]),
    );
    expect((await run(0, "1", "other/messages", { text: "list" })).text.match(/\.md/g)).toHaveLength(1);
  });

  test("one user cannot open, approve or list what is another's", async () => {
    const { approval } = await run(0, "owner", "private/messages", { text: "A secret" });

    expect((await request(1, await tokenOf("owner2"), "private")).status).toBe(404);
    expect((await request(1, await tokenOf("owner2"), "..%2Fowner%2Fprivate")).status).toBe(400);
    expect(
      (await request(1, await tokenOf("owner2"), "private/messages", { text: "list", user_id: "owner" })).status,
    ).toBe(400);
    expect((await run(1, "owner2", "private/approvals", approve(approval))).error.code).toBe("nothing_to_resume");
    expect(await (await request(1, await tokenOf("owner"), "private")).json()).toMatchObject({
      approvals: [{ id: approval.id }],
    });

    await run(1, "owner", "private/approvals", approve(approval));
    expect((await run(1, "owner2", "private/messages", { text: "list" })).text).not.toContain(".md");
  });

  test("a token that is missing, forged or expired is refused", async () => {
    const tokens = [
      "",
      await tokenOf("1", "another secret"),
      await tokenOf("1", TOKEN_SECRET, -10),
      await tokenOf(undefined),
    ];

    expect(await Promise.all(tokens.map(async (token) => (await request(0, token, "notes")).status))).toEqual([
      401, 401, 401, 401,
    ]);
  });
});
