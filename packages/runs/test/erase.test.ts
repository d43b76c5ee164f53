import { join } from "node:path";
import { createDeepAgent } from "@deep/agent";
import { StoreBackend } from "@deep/backend-store";
import { createFileHistoryMiddleware } from "@deep/middleware-file-history";
import { createRecallMiddleware, SqliteRecallIndex } from "@deep/middleware-recall";
import { createInbox, createSteeringMiddleware } from "@deep/middleware-steering";
import type { Runs } from "@deep/runs";
import { scriptedModel, type ScriptStep, toolOf } from "@deep/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { KINDS, type TestDatabase } from "#support/durability/databases.js";
import { canDump, dumpDatabase } from "#support/durability/dump.js";
import {
  ada,
  createGate,
  databaseFor,
  logOf,
  ONLY_SENDS,
  PATIENTLY,
  type Setup,
  startWorker,
  type Storage,
  until,
} from "./helpers.js";

const recallPathOf = ({ folder }: TestDatabase) => join(folder, "recall.sqlite");

async function dumpWithRecall(database: TestDatabase) {
  return (await dumpDatabase(database)) + (await dumpDatabase({ address: recallPathOf(database) }));
}

/** What the agent does for a message such as "write zelda". All that it stores has the name in it. */
function stepFor(verb: string | undefined, name: string | undefined): ScriptStep | undefined {
  const file_path = `/${name}-folder/notes.md`;
  const steps: Record<string, ScriptStep> = {
    write: { call: "write_file", args: { file_path, content: `${name}-first-draft` } },
    edit: { call: "edit_file", args: { file_path, old_string: "first", new_string: "second" } },
    fetch: { call: "fetch", args: { name } },
    pay: { call: "pay", args: { to: `${name}-payee` } },
    background: { call: "start_async_task", args: { agentName: "helper", description: `think ${name}-task` } },
    wait: { call: "wait" },
  };
  return steps[verb ?? ""];
}

function productWith(database: TestDatabase, gate: ReturnType<typeof createGate>, options: Setup = {}) {
  return ({ store }: Storage): Setup => {
    const inbox = createInbox({ store });
    const index = new SqliteRecallIndex({ path: recallPathOf(database) });
    onTestFinished(() => index.close());
    const model = scriptedModel(({ messages }) => {
      const { type, text } = messages.at(-1)!;
      const [verb, name] = text.split(" ");
      return (type === "human" && stepFor(verb, name)) || { text: "Done.", usage: { inputTokens: 9, outputTokens: 1 } };
    });
    const summarizer = scriptedModel(({ messages }) => `Title\n${/zelda2?/.exec(messages.at(-1)!.text)?.[0]}-summary`);
    const agent: Setup["agent"] = (saving) =>
      createDeepAgent({
        ...saving,
        model,
        backend: new StoreBackend(),
        tools: [gate.tool, toolOf("pay"), toolOf("fetch", ({ name }) => `${String(name)}-long-result\n`.repeat(9000))],
        interruptOn: { pay: true },
        asyncSubagents: { subagents: [{ name: "helper", description: "Helps." }] },
        middleware: [
          createSteeringMiddleware({ inbox }),
          createFileHistoryMiddleware(),
          createRecallMiddleware({ index, model: summarizer }),
        ],
      });
    return { agent, inbox, context: ({ userId }) => ({ token: `${userId}-bearer-token` }), ...options };
  };
}

/** Uses each feature, and leaves one thread running with a message in its inbox. */
async function useEverything(runs: Runs, userId: string) {
  const [past, busy] = ["past", "busy"].map((threadId) => ({ userId, threadId }));
  for (const verb of ["write", "edit", "fetch"]) {
    await runs.send(past!, `${verb} ${userId}`);
    await until(runs, past!, "done");
  }
  await runs.send(past!, `pay ${userId}`);
  const { interrupts } = await until(runs, past!, "waiting");
  await runs.answer(past!, interrupts[0]!.id, { decisions: [{ type: "approve", remember: "user" }] });
  await until(runs, past!, "done");
  await runs.send(past!, `background ${userId}`);
  await until(runs, past!, "done");
  await runs.send(busy!, `wait ${userId}`);
  await until(runs, busy!, "running");
  await runs.send(busy!, `${userId}-afterthought`, { when: "end" });
}

const linesWith = (dump: string, pattern: RegExp) => dump.split("\n").filter((line) => pattern.test(line));

describe.skipIf(!canDump).each(KINDS)("on %s", (kind) => {
  test("a dump has no context at any time, nothing of a deleted user, and all of another", async () => {
    const [database, gate, onDeleteUser] = [await databaseFor(kind), createGate(), vi.fn()];
    const worker = await startWorker(database, productWith(database, gate));
    const { runs, errors } = await startWorker(database, productWith(database, gate, { ...ONLY_SENDS, onDeleteUser }));
    const empty = await dumpDatabase(database);
    // One id starts with the other.
    await Promise.all([useEverything(runs, "zelda"), useEverything(runs, "zelda2")]);
    await gate.reached(2);
    const before = await dumpWithRecall(database);

    await runs.deleteUser("zelda");
    const after = await dumpWithRecall(database);
    await runs.deleteUser("zelda2");

    const kinds = [
      /deep-files.*zelda-second-draft/,
      /deep-files.*zelda-long-result/,
      /zelda-summary/,
      /deep-approval.*zelda\b/,
      /inbox.*zelda-afterthought/,
      /think zelda-task/,
      // Undo keeps a file's earlier content in base64.
      new RegExp(btoa("zelda-first-draft")),
    ];
    for (const pattern of kinds) {
      expect(before).toMatch(pattern);
      expect(after).not.toMatch(pattern);
    }
    expect(before).not.toContain("bearer-token");
    expect(linesWith(after, /zelda(?!2)/)).toEqual([]);
    expect(linesWith(after, /zelda2/)).toEqual(expect.arrayContaining(linesWith(before, /deep-\w+.*zelda2/)));
    expect(after).toMatch(/think zelda2-task/);
    // This also finds a row that bears no name. SQLite has one for each worker's lock.
    const rowsIn = (dump: string) => linesWith(dump, /^INSERT (?!.*runs-worker:)/);
    expect(rowsIn(await dumpDatabase(database))).toEqual(rowsIn(empty));
    expect(onDeleteUser.mock.calls).toEqual([["zelda"], ["zelda2"]]);
    expect([...errors, ...worker.errors]).toEqual([]);
  });

  test("a user's files and approvals are erased also by an agent that no longer has their backend or gate", async () => {
    const [database, gate] = [await databaseFor(kind), createGate()];
    const earlier = await startWorker(database, productWith(database, gate));
    await useEverything(earlier.runs, "zelda");
    await earlier.runs.close({ timeoutMs: 0 });
    const { runs } = await startWorker(database, ONLY_SENDS);

    await runs.deleteUser("zelda");

    expect(linesWith(await dumpDatabase(database), /deep-(files|directories|approval)/)).toEqual([]);
  });

  test("a deleted thread takes its own data with it, leaves the user's files, and its id starts afresh", async () => {
    const [database, gate] = [await databaseFor(kind), createGate()];
    const { runs } = await startWorker(database, productWith(database, gate));
    await useEverything(runs, "zelda");
    const past = { userId: "zelda", threadId: "past" };

    await runs.deleteThread(past);

    const dump = await dumpDatabase(database);
    expect(linesWith(dump, /zelda-(long-result|task)|\('zelda\/past/)).toEqual([]);
    expect(await dumpDatabase({ address: recallPathOf(database) })).not.toContain("zelda");
    expect(dump).toContain("zelda-second-draft");
    expect(await runs.list({ userId: "zelda" })).toMatchObject([{ threadId: "busy", status: "running" }]);
    await runs.send(past, "hello");
    await until(runs, past, "done");
    expect(await logOf(runs, past)).toEqual(["hello", "Done."]);
  });

  test("a background task that is at work when its user is deleted leaves nothing", async () => {
    const [database, gate] = [await databaseFor(kind), createGate()];
    const start = { call: "start_async_task", args: { agentName: "helper", description: "zelda-task" } };
    const helper = { name: "helper", description: "Helps.", model: scriptedModel([{ call: "wait" }, "Helped."]) };
    const model = scriptedModel([start, "Started."]);
    const { runs } = await startWorker(database, {
      agent: (saving) =>
        createDeepAgent({ ...saving, model, tools: [gate.tool], asyncSubagents: { subagents: [helper] } }),
    });
    await runs.send({ userId: "zelda", threadId: "t" }, "Go");
    await gate.reached();

    const deleting = runs.deleteUser("zelda");
    await vi.waitUntil(
      async () => linesWith(await dumpDatabase(database), /^INSERT INTO (public.)?checkpoints .*zelda/).length === 0,
      PATIENTLY,
    );
    gate.open();
    await deleting;

    expect(linesWith(await dumpDatabase(database), /zelda/)).toEqual([]);
    expect(helper.model.requests).toHaveLength(1);
  });

  test("a deletion that fails refuses new work, and another worker finishes it, subagents' middleware too", async () => {
    const [database, onErase] = [await databaseFor(kind), vi.fn()];
    const role = (name: string) => ({ name, description: "Helps.", middleware: [{ name: "notes", onErase }] });
    const agent: Setup["agent"] = (saving) =>
      createDeepAgent({
        ...saving,
        model: scriptedModel(["Hello."]),
        subagents: [role("near")],
        asyncSubagents: { subagents: [role("far")] },
      });
    const { runs } = await startWorker(database, {
      agent,
      onDeleteUser: () => Promise.reject(new Error("CRM is down")),
    });
    await runs.send(ada, "hello");
    await until(runs, ada, "done");

    await expect(runs.deleteUser("ada")).rejects.toThrow("CRM is down");
    expect(onErase.mock.calls.map(([{ threadId }]) => threadId)).toEqual([
      "ada/notes",
      "ada/notes",
      undefined,
      undefined,
    ]);
    await expect(runs.send(ada, "hello")).rejects.toMatchObject({ code: "thread_deleted" });
    const onDeleteUser = vi.fn();
    await startWorker(database, { agent, onDeleteUser });

    await vi.waitFor(() => runs.create(ada), PATIENTLY);
    expect(onDeleteUser).toHaveBeenCalledExactlyOnceWith("ada");
  });
});
