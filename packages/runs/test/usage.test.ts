import { createDeepAgent } from "@deep/agent";
import { createBudgetMiddleware } from "@deep/middleware-budget";
import { scriptedModel } from "@deep/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { KINDS } from "#support/durability/databases.js";
import { ALL_PROVIDERS, startProvider } from "#support/providers.js";
import { ada, databaseFor, dataIn, eventsUntil, logOf, type Setup, startWorker, until } from "./helpers.js";

const bo = { ...ada, userId: "bo" };

describe.each(KINDS)("on %s", (kind) => {
  test("usage and cost add up by user, thread and model, on all workers, and outlast a thread", async () => {
    const database = await databaseFor(kind);
    const usage = { inputTokens: 1000, outputTokens: 100 };
    const task = { call: "task", args: { description: "Look", subagent_type: "scout" } };
    const model = scriptedModel(
      ({ messages }) => (messages.at(-1)!.text === "delegate" ? { calls: [task], usage } : { text: "Done.", usage }),
      { name: "large-2026-01-01" },
    );
    const small = scriptedModel(() => ({ text: "Seen.", usage }), { name: "small" });
    const setup: Setup = {
      agent: (saving) =>
        createDeepAgent({ ...saving, model, subagents: [{ name: "scout", description: "Looks.", model: small }] }),
      prices: {
        large: { inputPerMillion: 1000, outputPerMillion: 10_000 },
        "*": { inputPerMillion: 500, outputPerMillion: 0 },
      },
    };
    const other = { ...ada, threadId: "other" };
    const first = await startWorker(database, setup);
    await first.runs.send(ada, "delegate");
    await until(first.runs, ada, "done");
    await first.runs.close();
    const { runs } = await startWorker(database, setup);
    for (const where of [other, bo]) await runs.send(where, "hello");
    for (const where of [other, bo]) await until(runs, where, "done");

    expect(await runs.usage(ada)).toMatchObject({ totalTokens: 3300, cost: 4.5 });
    await runs.deleteThread(ada);
    expect(await runs.usage({ userId: "ada" })).toMatchObject({
      totalTokens: 4400,
      cost: 6.5,
      byModel: {
        "large-2026-01-01": { inputTokens: 3000, outputTokens: 300, cost: 6 },
        small: { ...usage, cost: 0.5 },
      },
    });
    expect(await runs.usage({ userId: "bo", since: new Date(Date.now() - 3_600_000) })).toMatchObject({ cost: 2 });
    const tomorrow = new Date(Date.now() + 86_400_000);
    expect(await runs.usage({ userId: "bo", since: tomorrow })).toEqual({ totalTokens: 0, cost: 0, byModel: {} });
  });

  test("the budget stops a user on every thread, also after they delete one, and no other user", async () => {
    const prices = { "*": { inputPerMillion: 10_000, outputPerMillion: 0 } };
    const middleware = [createBudgetMiddleware({ user: { maxCost: 2 }, prices })];
    const { runs } = await startWorker(await databaseFor(kind), { agent: { middleware } });
    for (const threadId of ["1", "2"]) {
      await runs.send({ ...ada, threadId }, "hello");
      expect(await until(runs, { ...ada, threadId }, "done")).toMatchObject({ stopReason: "done" });
      await runs.deleteThread({ ...ada, threadId });
    }

    for (const where of [ada, bo]) await runs.send(where, "more");
    const events = await eventsUntil(runs.watch(ada), "done");

    expect(events.at(-1)).toMatchObject({ stopReason: "budget" });
    expect(JSON.stringify(dataIn(events, "custom"))).toContain('"limit":"maxCost","scope":"user","spent":2');
    expect(await logOf(runs, ada)).toEqual(["more"]);
    expect(await until(runs, bo, "done")).toMatchObject({ stopReason: "done" });
  });
});

test.each(ALL_PROVIDERS)("a reply from the real client for %s is counted under its model's name", async (provider) => {
  const server = await startProvider(provider, ["Hello."]);
  onTestFinished(() => server.close());
  const agent: Setup["agent"] = (saving) => createDeepAgent({ ...saving, model: server.model() });
  const { runs } = await startWorker(await databaseFor("sqlite"), { agent });

  await runs.send(ada, "hello");
  await until(runs, ada, "done");

  const { totalTokens, byModel } = await runs.usage(ada);
  expect(totalTokens).toBeGreaterThan(0);
  expect(Object.keys(byModel)).toEqual([expect.not.stringMatching(/^unknown$/)]);
});
