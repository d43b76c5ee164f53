import { createDeepAgent } from "@deep/agent";
import { defineMiddleware } from "@deep/core";
import { createAskUserMiddleware } from "@deep/middleware-ask-user";
import { scriptedModel } from "@deep/testing";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { describe, expect, test, vi } from "vitest";

const config = { configurable: { thread_id: "t" } };
const question = (text = "Which colour?", more = {}) => ({ call: "ask_user", args: { question: text, ...more } });
const resultsOf = ({ messages }) => messages.filter(({ type }) => type === "tool");
const answersIn = (result) => resultsOf(result).map(({ text }) => text);

function setUp(script, options = {}, { outer = [], ...agentOptions }: any = {}) {
  const warnings: string[] = [];
  const agent: any = createDeepAgent({
    model: scriptedModel([...script, "Done."]),
    middleware: [...outer, createAskUserMiddleware(options)],
    checkpointer: new MemorySaver(),
    onEvent: (event) => event.type === "warning" && warnings.push(event.message),
    ...agentOptions,
  });
  const start = (more = {}) => agent.invoke({ messages: "Go" }, { ...config, ...more });
  return { agent, warnings, start, resume: (resume) => agent.invoke(new Command({ resume }), config) };
}

describe("by interrupt", () => {
  test("the run waits, and the answer need not be one of the choices", async () => {
    const { start, resume } = setUp([{ ...question("Which colour?", { choices: ["red", "blue", "red"] }), id: "1" }]);

    expect((await start()).__interrupt__.map(({ value }) => value)).toEqual([
      { type: "ask_user", question: "Which colour?", choices: ["red", "blue"], agentName: "agent", toolCallId: "1" },
    ]);
    expect(resultsOf(await resume("Green"))).toMatchObject([{ status: "success", content: "Green" }]);
  });

  test.each([
    ["an approval", { decisions: [{ type: "approve" }] }, "text of the answer"],
    ["true", true, "text of the answer"],
    ["blank text", " ", "empty"],
    ["too long a text", "a".repeat(1_000_001), "at most"],
  ])("%s is no answer, and the question stays open", async (_, value, hint) => {
    const { agent, start, resume } = setUp([question()]);
    await start();

    await expect(resume(value)).rejects.toThrow(hint);
    expect((await agent.invoke(null, config)).__interrupt__).toHaveLength(1);
    expect(answersIn(await resume("Red"))).toEqual(["Red"]);
  });

  test("parallel questions each get their own answer", async () => {
    const { start, resume } = setUp([[question("First?"), question("Second?")]]);
    const ids = Object.fromEntries((await start()).__interrupt__.map(({ id, value }) => [value.question, id]));

    await expect(resume("Both")).rejects.toThrow(/interrupt/i);
    await resume({ [ids["Second?"]]: "Two" });

    expect(answersIn(await resume({ [ids["First?"]]: "One" }))).toEqual(["One", "Two"]);
  });

  test("a subagent can ask", async () => {
    const task = { call: "task", args: { description: "Paint.", subagent_type: "general-purpose" } };
    const { start, resume } = setUp([task, question(), ({ messages }) => `It is ${messages.at(-1).text}.`]);

    expect((await start()).__interrupt__[0].value.agentName).toBe("general-purpose");
    expect(answersIn(await resume("red"))).toEqual(["It is red."]);
  });

  test("a new message is not taken for the answer", async () => {
    const { start } = setUp([question()]);
    await start();

    expect(resultsOf(await start())).toMatchObject([{ status: "error" }]);
  });

  test("without a checkpointer, the model hears that there is no answer, and the program why", async () => {
    const { start, warnings } = setUp([question()], {}, { checkpointer: undefined });

    expect(resultsOf(await start())).toMatchObject([
      { status: "error", content: expect.stringContaining("no answer") },
    ]);
    expect(warnings).toEqual([expect.stringContaining("needs a checkpointer")]);
  });

  test("it works in LangChain's createAgent", async () => {
    const model = scriptedModel([question(), "Done."]);
    const agent = createLangChainAgent({
      model,
      middleware: [createAskUserMiddleware()],
      checkpointer: new MemorySaver(),
    });
    await agent.invoke({ messages: "Go" }, config);

    expect(answersIn(await agent.invoke(new Command({ resume: "Red" }), config))).toEqual(["Red"]);
  });
});

describe("by callback", () => {
  test("it answers parallel questions, and needs no checkpointer", async () => {
    const ask = (asked) => `${asked.question} ${asked.choices?.[0] ?? "Anything"}`;
    const { start } = setUp(
      [[question("A?", { choices: ["Yes"] }), question("B?", { choices: [] })]],
      { ask },
      { checkpointer: undefined },
    );

    expect(answersIn(await start())).toEqual(["A? Yes", "B? Anything"]);
  });

  test.each([
    ["gives nothing", () => undefined, 0],
    ["gives blank text", () => " ", 0],
    ["approves", () => true, 1],
    ["throws", () => Promise.reject(new Error("down")), 1],
    ["never answers", () => new Promise(() => {}), 1],
  ])("if it %s, the model hears that there is no answer", async (_, ask, warningCount) => {
    const { start, warnings } = setUp([question("Which?", { choices: ["red"] })], { ask, timeoutMs: 20 });

    expect(resultsOf(await start())).toMatchObject([
      { status: "error", content: expect.stringContaining("no answer") },
    ]);
    expect(warnings).toHaveLength(warningCount);
  });

  test("a call that is resumed does not ask again", async () => {
    const ask = vi.fn(() => "Red");
    const pause = defineMiddleware({
      name: "pause",
      wrapToolCall: async (request, handler) => [await handler(request), interrupt("Go on?")][0],
    });
    const { start, resume } = setUp([question()], { ask }, { outer: [pause] });
    await start();

    expect([answersIn(await resume("yes")), ask.mock.calls.length]).toEqual([["Red"], 1]);
  });

  test("a stop reaches it, and the resumed run asks what was not answered", async () => {
    const controller = new AbortController();
    const ask = vi
      .fn((_question, _options): any => "Red")
      .mockImplementationOnce(() => new Promise(() => controller.abort()));
    const { agent, start } = setUp([question()], { ask });
    await expect(start({ signal: controller.signal })).rejects.toThrow(/abort/i);

    expect(ask.mock.calls[0][1].signal.aborted).toBe(true);
    expect(answersIn(await agent.invoke(null, config))).toEqual(["Red"]);
  });
});

test.each([
  [{ "*": true }, 0],
  [{ ask_user: true }, 1],
])("under interruptOn: %j, an approval for always answers no question", async (interruptOn, approvals) => {
  const ask = vi.fn(() => ({ type: "approve", remember: "thread" }));
  const { start, resume } = setUp([question("First?"), question("Second?")], {}, { interruptOn, approval: { ask } });

  const waiting = [await start(), await resume("One")].map((result) => result.__interrupt__[0].value.question);

  expect([waiting, ask.mock.calls.length]).toEqual([["First?", "Second?"], approvals]);
});

test.each([
  ["no text", question(" ")],
  ["too long a text", question("a".repeat(20_001))],
  ["too many choices", question("Which?", { choices: Array(51).fill("a") })],
  ["an unknown argument", question("Which?", { default: "red" })],
])("a question with %s goes back to the model", async (_, call) => {
  const result = await setUp([call]).start();

  expect([result.stopReason, resultsOf(result)[0].status]).toEqual(["done", "error"]);
});

test("bad options throw", () => {
  expect(() => createAskUserMiddleware({ timeoutMs: 5 })).toThrow("needs ask");
  expect(() => createAskUserMiddleware({ ask: "me" })).toThrow("ask");
});
