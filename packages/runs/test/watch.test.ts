import { createDeepAgent } from "@deep/agent";
import type { RunEvent } from "@deep/runs";
import { scriptedModel } from "@deep/testing";
import { describe, expect, test, vi } from "vitest";
import { KINDS, querySql } from "#support/durability/databases.js";
import {
  ada,
  createGate,
  databaseFor,
  dataIn,
  eventsUntil,
  ONLY_SENDS,
  PATIENTLY,
  type Setup,
  startWorker,
  statusesIn,
  until,
} from "./helpers.js";

const PLAN = "Launch on Monday.\n".repeat(100);

/** It writes a file, has a subagent edit it, and answers. */
const delegating: Setup = {
  agent: (saving) =>
    createDeepAgent({
      ...saving,
      model: scriptedModel(({ messages }) => {
        const last = messages.at(-1)!.text;
        if (last === "plan") return { call: "write_file", args: { file_path: "/plan.md", content: `${PLAN}END` } };
        if (last === "delegate")
          return { call: "task", args: { description: "edit", subagent_type: "general-purpose" } };
        if (last !== "edit") return "All done.";
        return { call: "edit_file", args: { file_path: "/plan.md", old_string: "END", new_string: "Rest." } };
      }),
    }),
};

const topValuesIn = (events: RunEvent[]) =>
  dataIn(
    events.filter((each) => each.type === "event" && each.params.namespace.length === 0),
    "values",
  );

describe.each(KINDS)("on %s", (kind) => {
  test("a watcher on another worker gets the same events from any number, with whole states", async () => {
    const database = await databaseFor(kind);
    await startWorker(database, delegating);
    const { runs } = await startWorker(database, { ...delegating, ...ONLY_SENDS });
    const first = eventsUntil(runs.watch(ada), "done");
    await runs.send(ada, "plan");
    await first;

    const { after } = await runs.send(ada, "delegate");
    const live = await eventsUntil(runs.watch(ada, { after }), "done");

    expect(after).toBe((await first).length);
    expect(live.map(({ seq }) => seq)).toEqual(live.map((_, index) => after + index + 1));
    for (const [index, { seq }] of live.entries()) {
      expect(await eventsUntil(runs.watch(ada, { after: seq - 1 }), "done")).toEqual(live.slice(index));
    }
    const { values } = await runs.agent.getState(await runs.configOf(ada));
    const last = topValuesIn(live).at(-1);
    expect(last.files).toEqual(values.files);
    expect(last.files["/plan.md"].content).toBe(`${PLAN}Rest.`);
    expect(last.messages).toMatchObject(values.messages.map(({ id, type }) => ({ id, type })));
    expect(dataIn(live, "values").flatMap(Object.keys)).not.toContainEqual(expect.stringMatching(/^_/));
  });

  test("tokens arrive one by one, and share rows", async () => {
    const [database, text] = [await databaseFor(kind), "word ".repeat(2000)];
    const { runs } = await startWorker(database, { agent: { model: scriptedModel([text]) } });

    await runs.send(ada, "Talk");
    const events = await eventsUntil(runs.watch(ada), "done");

    const tokens = dataIn(events, "messages").flatMap(({ delta }) => delta?.text ?? []);
    const rows = await querySql(database, "select last_seq from run_events");
    expect(tokens.join("")).toBe(text);
    expect(tokens.length).toBeGreaterThan(500);
    expect(rows.length).toBeLessThan(tokens.length / 5);
  });

  test("old events expire, but not those of a run that is going", async () => {
    const [database, gate] = [await databaseFor(kind), createGate()];
    const { runs } = await startWorker(database, { agent: { tools: [gate.tool] }, keepEventsMs: 1 });
    const busy = { ...ada, threadId: "busy" };
    await runs.send(busy, "use wait");
    await gate.reached();
    await runs.send(ada, "hello");
    const { lastSeq } = await until(runs, ada, "done");

    const ofAda = "select 1 from run_events join run_threads on id = thread where thread_id = 'notes'";
    await vi.waitUntil(async () => (await querySql(database, ofAda)).length === 0, PATIENTLY);

    await expect(runs.watch(ada, { after: 1 }).next()).rejects.toMatchObject({ code: "events_expired" });
    await expect(runs.watch(ada, { after: lastSeq + 1 }).next()).rejects.toMatchObject({ code: "events_expired" });
    const seen: RunEvent[] = [];
    for await (const event of runs.watch(busy)) if (seen.push(event) && topValuesIn(seen).length > 0) break;
    expect(topValuesIn(seen)[0].messages).toMatchObject([{ content: "use wait" }]);
  });

  test("a watcher that does not read holds up nobody, and misses nothing", async () => {
    const { runs } = await startWorker(await databaseFor(kind));
    await runs.send(ada, "one");
    const slow = runs.watch(ada);
    const { value: first } = await slow.next();

    const quick = await eventsUntil(runs.watch(ada), "done");
    await runs.send(ada, "two");
    await until(runs, ada, "done");

    expect([first, ...(await eventsUntil(slow, "done"))]).toEqual(quick);
  });

  test("a watcher sees no other user's thread, and ends on a signal, a deletion or a close", async () => {
    const { runs } = await startWorker(await databaseFor(kind));
    const [bo, leaving] = [{ ...ada, userId: "bo" }, new AbortController()];
    const signalled = eventsUntil(runs.watch(bo, { signal: leaving.signal }), "failed");
    const closed = eventsUntil(runs.watch(bo), "failed");
    await runs.send(ada, "hello");
    const { lastSeq } = await until(runs, ada, "done");
    const deleted = runs.watch(ada, { after: lastSeq - 1 });
    expect(statusesIn([(await deleted.next()).value])).toEqual(["done"]);

    leaving.abort();
    expect(await signalled).toEqual([]);
    await runs.deleteThread(ada);
    expect(await deleted.next()).toMatchObject({ done: true });
    await runs.close();
    expect(await closed).toEqual([]);
  });
});
