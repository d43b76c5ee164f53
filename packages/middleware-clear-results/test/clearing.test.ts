import { createAgent, defineMiddleware } from "@deep/core";
import { createClearResultsMiddleware } from "@deep/middleware-clear-results";
import { scriptedModel, toolOf } from "@deep/testing";
import { describe, expect, test } from "vitest";
import { bulk, fileOf, isCleared, logTool, pathIn, resultsIn, SMALL, setUp, stopClock, times } from "./set-up.js";

const logs = (count) => times(count, { call: "logs" });
const read = (file_path, args = {}) => ({ call: "read_file", args: { file_path, ...args } });
const readFirstNote = (request) => read(pathIn(resultsIn(request)[0]));

describe("while the cache holds", () => {
  test("old results go in one batch, and the log keeps them", async () => {
    const { say, last, clearings } = setUp([...logs(6), "Done."]);

    const result = await say("Go");

    expect(last().map(isCleared)).toEqual([true, true, true, true, false, false]);
    expect(clearings()).toMatchObject([{ reason: "batch", count: 4 }]);
    expect(resultsIn(result)).toEqual([1, 2, 3, 4, 5, 6].map((count) => bulk(`logs ${count}`)));
  });

  test("results that are all alike go too", async () => {
    const { say, last } = setUp([...logs(6), "Done."], { tools: [toolOf("logs", () => bulk("same"))] });

    await say("Go");

    expect(last().filter(isCleared)).toHaveLength(4);
  });

  test("each request starts with the one before it, except at a clearing", async () => {
    const { say, model, clearings } = setUp([...logs(20), "Done."]);

    await say("Go");

    const sent = model.requests.map(({ messages }) => messages.map(({ text }) => text).join("\n"));
    const breaks = sent.slice(1).filter((text, index) => !text.startsWith(sent[index]!));
    expect([breaks.length, clearings().length]).toEqual([4, 4]);
  });

  test("nothing goes if too much would have to be written to the cache again", async () => {
    const { say, clearings } = setUp([...logs(6), "Done."]);

    await say("abc ".repeat(10_000));

    expect(clearings()).toEqual([]);
  });

  test("results that the model has not seen stay, however many they are", async () => {
    const { say, last } = setUp([logs(8), "Done."]);

    await say("Go");

    expect(last().filter(isCleared)).toEqual([]);
  });
});

describe("after a pause", () => {
  const rarely = { clearResults: { keepTokens: 1500 } };

  test.each([
    [4, {}, 0],
    [6, {}, 6],
    [30, { promptCache: { ttl: "1h" } }, 0],
    [61, { promptCache: { ttl: "1h" } }, 6],
  ])("of %i minutes with %j, %i results go", async (minutes, options, count) => {
    const wait = stopClock();
    const { say, last, clearings } = setUp([...logs(8), "Done.", "Again."], { ...rarely, ...options });
    await say("Go");
    wait(minutes);

    await say("More");

    expect(last().filter(isCleared)).toHaveLength(count);
    expect(clearings().map(({ reason }) => reason)).toEqual(count ? ["cache_expired"] : []);
  });

  test("a short thread stays whole", async () => {
    const wait = stopClock();
    const { say, clearings } = setUp([...logs(4), "Done.", "Again."], rarely);
    await say("Go");
    wait(60);

    await say("More");

    expect(clearings()).toEqual([]);
  });

  test("a long run with no pause in it is not taken for one", async () => {
    const wait = stopClock();
    const slowly = () => (wait(1), { call: "logs" });
    const { say, clearings } = setUp([...times(12, slowly), "Done."], rarely);

    await say("Go");

    expect(clearings()).toEqual([]);
  });
});

test("another worker sends the same prefix, whatever its own settings", async () => {
  const first = setUp([...logs(6), "Done."]);
  await first.say("Go");
  const second = setUp(["Again."], { checkpointer: first.checkpointer, clearResults: {} });

  await second.say("More");

  expect(second.last()).toEqual(first.last());
  expect(second.last().filter(isCleared)).toHaveLength(4);
});

test("skills, instructions, subagents' reports and the tools in keepTools stay", async () => {
  const files = { "/a/SKILL.md": fileOf("skill"), "/AGENTS.md": fileOf("rule") };
  const task = { call: "task", args: { description: "Look", subagent_type: "general-purpose" } };
  const script = [read("/a/SKILL.md"), read("/AGENTS.md"), task, bulk("report"), { call: "spec" }, ...logs(7), "Done."];
  const options = { tools: [logTool(), logTool("spec")], clearResults: { ...SMALL, keepTools: ["spec"] } };
  const { say, last } = setUp(script, options);

  await say("Go", { files });

  expect(last().map(isCleared).slice(0, 5)).toEqual([false, false, false, false, true]);
});

describe("a cleared result", () => {
  test("is one read away, and no file is written for it", async () => {
    const { say, last } = setUp([...logs(6), readFirstNote, "Done."]);

    const { files } = await say("Go");

    expect([last().at(-1), files]).toEqual([bulk("logs 1"), {}]);
  });

  test("is read through the guards", async () => {
    const guard = defineMiddleware({
      name: "guard",
      beforeToolCall: ({ toolCall }) => toolCall.name === "logs" || "No.",
    });
    const { say, last } = setUp([...logs(6), readFirstNote, "Done."], { middleware: [guard] });

    await say("Go");

    expect(last().at(-1)).toMatch(/No\./);
  });

  test("can be read where permissions deny every path", async () => {
    const permissions = [{ operations: ["read", "write"], paths: ["/**"], mode: "deny" }];
    const { say, last } = setUp([...logs(6), readFirstNote, "Done."], { permissions });

    await say("Go");

    expect(last().at(-1)).toBe(bulk("logs 1"));
  });

  test("cannot be read from another thread", async () => {
    const first = setUp([...logs(6), "Done."]);
    await first.say("Go");
    const other = setUp([read(pathIn(first.last()[0])), "Done."]);

    const { messages } = await other.say("Go");

    expect(messages.at(-2)).toMatchObject({ status: "error", content: expect.not.stringContaining("logs 1") });
  });

  test("can be read by a fork, which sees the same notes", async () => {
    const task = { call: "task", args: { description: "Look", subagent_type: "twin" } };
    const subagents = [{ name: "twin", description: "A fork", mode: "fork" }];
    const { say, model } = setUp([...logs(6), task, readFirstNote, "Seen.", "Done."], { subagents });

    await say("Go");

    expect(resultsIn(model.requests.at(-2)!).at(-1)).toBe(bulk("logs 1"));
  });
});

describe("a program's own read_file, which takes `path`", () => {
  const open = (path) => ({ call: "read_file", args: { path } });
  const tools = [logTool(), toolOf("read_file", () => bulk("the licence"))];

  test("gives a cleared result back", async () => {
    const script = [...logs(6), (request) => open(pathIn(resultsIn(request)[0])), "Done."];
    const { say, last } = setUp(script, { tools, filesystem: false });

    await say("Go");

    expect(last().at(-1)).toBe(bulk("logs 1"));
  });

  test("gives a note for the same file, but not for another with the same text", async () => {
    const { say, last } = setUp([open("/a"), open("/b"), open("/a"), "Done."], { tools, filesystem: false });

    await say("Go");

    expect(last().map((text) => text.startsWith("[Unchanged"))).toEqual([false, false, true]);
  });
});

describe("a file that is read again", () => {
  const files = { "/a.txt": fileOf("a") };
  const whole = expect.stringContaining("a 99");

  test("gives a note if it is unchanged, and the log has its text", async () => {
    const { say, last } = setUp([read("/a.txt"), read("/a.txt"), "Done."]);

    const result = await say("Go", { files });

    expect(last()).toEqual([whole, expect.stringMatching(/^\[Unchanged/)]);
    expect(resultsIn(result)).toEqual([whole, whole]);
  });

  test("gives its text after a change", async () => {
    const edit = { call: "edit_file", args: { file_path: "/a.txt", old_string: "a 50 ", new_string: "b 50 " } };
    const { say, last } = setUp([read("/a.txt"), edit, read("/a.txt"), "Done."]);

    await say("Go", { files });

    expect(last().at(-1)).toContain("b 50");
  });

  test("gives its text if the first read was cleared", async () => {
    const { say, last } = setUp([read("/a.txt"), ...logs(6), read("/a.txt"), "Done."]);

    await say("Go", { files });

    expect([isCleared(last()[0]), last().at(-1)]).toEqual([true, whole]);
  });

  test("gives its text if other middleware took the first read out", async () => {
    const forget = defineMiddleware({
      name: "forget",
      wrapModelCall: ({ messages, ...request }, handler) =>
        handler({ ...request, messages: messages.length > 3 ? messages.toSpliced(1, 2) : messages }),
    });
    const { say, last } = setUp([read("/a.txt"), read("/a.txt"), "Done."], { middleware: [forget] });

    await say("Go", { files });

    expect(last()).toEqual([whole]);
  });

  test("gives its text to a model that follows the note", async () => {
    const follow = (request) => read(pathIn(resultsIn(request).at(-1)));
    const { say, last } = setUp([read("/a.txt"), read("/a.txt"), follow, "Done."]);

    await say("Go", { files });

    expect(last().at(-1)).toEqual(whole);
  });
});

describe("nothing is cleared", () => {
  test.each([{ clearResults: false }, { clearResults: undefined, filesystem: false }])("with %j", async (options) => {
    const wait = stopClock();
    const { say, last, events } = setUp([...logs(25), "Done.", "Again."], options);
    await say("Go");
    wait(60);

    await say("More");

    expect([last().filter(isCleared), events.filter(({ type }) => type === "warning")]).toEqual([[], []]);
  });

  test("if the model could not get it back, and there is a warning", async () => {
    const model = scriptedModel([...logs(8), "Done."]);
    const events: unknown[] = [];
    const middleware = [createClearResultsMiddleware(SMALL)];
    const agent = createAgent({ model, tools: [logTool()], middleware, onEvent: (event) => void events.push(event) });

    await agent.invoke({ messages: "Go" });

    expect(resultsIn(model.requests.at(-1)!).filter(isCleared)).toEqual([]);
    expect(events).toMatchObject([{ type: "warning", message: expect.stringContaining("no read_file") }]);
  });
});

test.each([{ keepTokens: -1 }, { batchTokens: 0 }, { cacheTtlMs: "5m" }, { keep: 3 }])(
  "%j is refused",
  (options: any) => {
    expect(() => createClearResultsMiddleware(options)).toThrow(Object.keys(options)[0]);
  },
);
