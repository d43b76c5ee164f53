import { createDeepAgent } from "@deep/agent";
import { defineTool } from "@deep/core";
import { sleep } from "@deep/core/kit";
import { createApprovalMiddleware } from "@deep/middleware-approval";
import { toolOf } from "@deep/testing";
import { Command, interrupt, MemorySaver, task as savedTask } from "@langchain/langgraph";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { approve, askedIn, config, edit, modelFor, resultsOf, task } from "./fixtures.js";

const deploy = (to = "prod") => ({ call: "deploy", args: { to } });
const reject = { type: "reject" };

/** An agent whose `deploy` is stopped while it runs, the first `stops` times. Its calls run one after another. */
function stoppable(jobs, { stops = 1, before = async () => {}, ...options }: any = {}) {
  const started: { to: string; key: string }[] = [];
  const checkpointer = new MemorySaver();
  let controller: AbortController;
  const tool = defineTool({
    name: "deploy",
    description: "Deploys.",
    schema: z.object({ to: z.string() }),
    access: () => ({ writes: ["/"] }),
    async run({ to }, { signal, idempotencyKey }) {
      const note = await before();
      if (started.push({ to, key: idempotencyKey }) > stops) return note ?? "Deployed.";
      controller.abort();
      return sleep(60_000, signal);
    },
  });
  const agent = (): any =>
    createDeepAgent({ model: modelFor(jobs), tools: [tool], checkpointer, interruptOn: { deploy: true }, ...options });
  const invoke = (input) => agent().invoke(input, { ...config, signal: (controller = new AbortController()).signal });
  const decide = (...decisions) => invoke(new Command({ resume: { decisions } }));
  return { started, invoke, decide, checkpointer, start: () => invoke({ messages: "Go" }) };
}

const stopped = (run) => expect(run).rejects.toThrow(/abort/i);

describe.each([
  ["an agent", { Go: [deploy()] }],
  ["a subagent", { Go: [task("Work")], Work: [deploy()] }],
])("in %s, a call that was stopped", (_, jobs) => {
  test("is asked about again after each stop, and then runs under the same key", async () => {
    const { start, invoke, decide, started } = stoppable(jobs, { stops: 2 });
    await start();

    for (const count of [1, 2]) {
      await stopped(decide(approve));
      await invoke(null);
      const { __interrupt__: open } = await invoke(null);
      expect(open).toMatchObject([
        { value: { actionRequests: [{ description: expect.stringContaining("stopped") }] } },
      ]);
      expect(started).toHaveLength(count);
    }

    expect((await decide(approve)).stopReason).toBe("done");
    expect(started).toEqual(Array(3).fill(started[0]));
  });

  test("can be rejected, by the interrupt's id", async () => {
    const { start, invoke, decide, started } = stoppable(jobs);
    await start();
    await stopped(decide(approve));
    const [{ id }] = (await invoke(null)).__interrupt__;
    const answer = (decision) => invoke(new Command({ resume: { [id]: { decisions: [decision] } } }));

    await expect(answer(edit("deploy", { to: "test" }))).rejects.toThrow("It allows: approve, reject, respond");
    const { stopReason } = await answer(reject);

    expect([stopReason, started.length]).toEqual(["done", 1]);
  });

  test("is closed by a new message while its question is open", async () => {
    const { start, invoke, decide, started } = stoppable({ ...jobs, Next: [] });
    await start();
    await stopped(decide(approve));
    await invoke(null);

    expect([(await invoke({ messages: "Next" })).stopReason, started.length]).toEqual(["done", 1]);
  });

  test("goes to the callback again, even if the answer was always", async () => {
    const ask = vi
      .fn((): any => false)
      .mockReturnValueOnce({ ...approve, remember: "thread" })
      .mockReturnValueOnce(true);
    const { start, invoke, started } = stoppable(jobs, { stops: 2, approval: { ask } });

    await stopped(start());
    await stopped(invoke(null));
    await invoke(null);

    expect([ask.mock.calls.length, started.length]).toEqual([3, 2]);
  });
});

test("the model hears that a call which is rejected after a stop had begun", async () => {
  const { start, invoke, decide } = stoppable({ Go: [deploy()] });
  await start();
  await stopped(decide(approve));
  await invoke(null);

  expect(resultsOf(await decide(reject))[0].text).toMatch(/rejected.*earlier/is);
});

test("a stop also withdraws the approvals of the calls that were to follow", async () => {
  const { start, invoke, decide, started } = stoppable({ Go: [[deploy("a"), deploy("b"), deploy("c")]] });
  await start();
  await stopped(decide(approve, approve, reject));
  await invoke(null);

  expect(askedIn(await decide(reject))).toMatchObject([{ args: { to: "b" } }]);
  expect((await decide(approve)).stopReason).toBe("done");
  expect(started.map(({ to }) => to)).toEqual(["a", "b"]);
});

test("an edited call is asked about as it was edited", async () => {
  const { start, invoke, decide } = stoppable(
    { Go: [deploy()] },
    { interruptOn: { deploy: { allowedDecisions: ["edit"] } } },
  );
  await start();
  await stopped(decide(edit("deploy", { to: "test" })));

  expect(askedIn(await invoke(null))).toMatchObject([{ args: { to: "test" } }]);
  expect(resultsOf(await decide(approve))[0].text).toMatch(/reviewer changed.*Deployed/s);
});

test("each of two gates asks again after each stop", async () => {
  const middleware = [createApprovalMiddleware({ interruptOn: { deploy: true }, name: "second" })];
  const { start, invoke, decide, started } = stoppable({ Go: [deploy()] }, { stops: 2, middleware });
  await start();

  for (const count of [1, 2]) {
    expect(askedIn(await decide(approve))).toHaveLength(1);
    await stopped(decide(approve));
    expect([askedIn(await invoke(null)).length, started.length]).toEqual([1, count]);
  }
});

test("the answer after a stop goes to none of the tool's own interrupts, and its tasks keep their results", async () => {
  const step = vi.fn((n) => n);
  const before = async () =>
    [await savedTask("step", step)(1), await savedTask("step", step)(2), interrupt("Which?")].join();
  const { start, invoke, decide } = stoppable({ Go: [deploy()] }, { before });
  await start();
  await decide(approve);
  await stopped(invoke(new Command({ resume: "blue" })));

  expect(askedIn(await invoke(null))).toHaveLength(1);
  expect((await decide(approve)).__interrupt__).toMatchObject([{ value: "Which?" }]);
  const result = await invoke(new Command({ resume: "red" }));
  expect([resultsOf(result)[0].text, step.mock.calls.length]).toEqual(["1,2,red", 2]);
});

test("an approved task that was stopped is asked about again, and its subagent goes on where it was", async () => {
  const look = vi.fn();
  const middleware = [{ name: "looks", tools: [toolOf("look", look)] }];
  const jobs = { Go: [task("Work")], Work: [{ call: "look" }, deploy(), deploy("b")] };
  const { start, invoke, decide, started } = stoppable(jobs, { middleware, interruptOn: { task: true, deploy: true } });
  await start();
  await decide(approve);
  await stopped(decide(approve));

  const asked = [await invoke(null), await decide(approve), await decide(approve)].map(
    (result) => askedIn(result)[0].name,
  );
  const { stopReason } = await decide(approve);

  expect([asked, stopReason, look.mock.calls.length, started.length]).toEqual([
    ["task", "deploy", "deploy"],
    "done",
    1,
    3,
  ]);
});

test("an interrupt of a parallel call withdraws nothing", async () => {
  const middleware = [{ name: "pauses", tools: [toolOf("pause", () => interrupt("Ready?"))] }];
  const jobs = { Go: [[{ call: "pause" }, deploy("a"), deploy("b")]] };
  const { start, invoke, decide, started } = stoppable(jobs, {
    middleware,
    stops: 0,
    before: () => sleep(10, undefined),
  });
  await start();
  await decide(approve, approve);

  expect([(await invoke(new Command({ resume: "yes" }))).stopReason, started.length]).toEqual(["done", 2]);
});

test("a save that fails withdraws nothing", async () => {
  const before = vi.fn().mockImplementationOnce(async () => {
    vi.spyOn(checkpointer, "putWrites").mockRejectedValueOnce(new Error("The database is down."));
    await savedTask("step", () => 1)();
  });
  const { start, invoke, decide, checkpointer } = stoppable(
    { Go: [deploy()] },
    { stops: 0, before: async () => void (await before(), await sleep(10, undefined)) },
  );
  await start();
  await expect(decide(approve)).rejects.toThrow("database is down");

  expect((await invoke(null)).stopReason).toBe("done");
});
