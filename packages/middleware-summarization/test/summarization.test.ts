import { StateBackend } from "@deep/backend-state";
import { createAgent, defineMiddleware, filesSchema } from "@deep/core";
import { createPatchToolCallsMiddleware } from "@deep/middleware-patch-tool-calls";
import { createSummarizationMiddleware } from "@deep/middleware-summarization";
import { createTodoListMiddleware } from "@deep/middleware-todo";
import { scriptedModel, toolOf } from "@deep/testing";
import { AIMessage, HumanMessage, RemoveMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import { MemorySaver } from "@langchain/langgraph";
import fc from "fast-check";
import { createAgent as createLangChainAgent } from "langchain";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { PROVIDERS, startProvider } from "#support/providers.js";
import {
  BY_COUNT,
  chat,
  messages,
  overflow,
  setUp,
  summaryIn,
  texts,
  thread,
  tokens,
  words,
  working,
} from "./helpers.js";

const calling = (...ids) =>
  new AIMessage({ content: "", tool_calls: ids.map((id) => ({ id, name: "work", args: {} })) });
const result = (id) => new ToolMessage({ tool_call_id: id, content: "ok" });
const reporting = (inputTokens) => ({ calls: [{ call: "work" }], usage: { inputTokens, outputTokens: 1 } });
const plan = { call: "write_todos", args: { todos: [{ content: "Paint it", status: "in_progress" }] } };

test("the model sees a summary and the newest messages, and the log stays whole", async () => {
  const { run, last, summarizer, events } = setUp(BY_COUNT);

  const { messages: log } = await run([new SystemMessage("Be kind."), ...chat(3)]);

  expect(texts(last())).toEqual(["Be kind.", expect.stringContaining("S1"), "a2", "last"]);
  expect(texts(summarizer.requests[0])[0]).toMatch(/q0[^]*q2\n<\/conversation>$/);
  expect(log.map(({ text }) => text)).toEqual(["Be kind.", ...chat(3).map(({ text }) => text), "Done."]);
  expect(events).toMatchObject([
    { type: "summarization_started", reason: "trigger", messageCount: 5 },
    { type: "summarization_ended", messageCount: 5, archivePath: expect.stringMatching(/^\/\.deep\/t\//) },
  ]);
});

test("the agent's own model summarizes by default: counted, and not streamed", async () => {
  const model = scriptedModel([{ text: "The gist.", usage: { inputTokens: 7, outputTokens: 3 } }, "Done."]);
  const { agent } = setUp({ ...BY_COUNT, model: undefined }, { model });

  let streamed = "";
  for await (const [chunk] of await agent.stream({ messages: chat(3) }, { ...thread(), streamMode: "messages" }))
    streamed += chunk.text;

  expect(streamed).toBe("Done.");
  expect(summaryIn(model.requests[1])).toContain("The gist.");
  expect((await agent.getState(thread())).values.usage.totalTokens).toBe(10);
});

test("a custom prompt gets the history in its placeholder, literally", async () => {
  const { run, summarizer } = setUp({ ...BY_COUNT, summaryPrompt: "Shorten: {conversation} End." });

  await run(chat(3, " $& $$"));

  expect(texts(summarizer.requests[0])[0]).toMatch(/^Shorten: ## User\n\nq0 \$& \$\$[^]* End\.$/);
});

test.each(PROVIDERS)("between summaries, each request to %s starts with the one before it", async (provider) => {
  const steps = Array.from({ length: 14 }, (_, step) => ({
    calls: [
      { name: "write_todos", args: { todos: [{ content: `Step ${step}`, status: "pending" }] } },
      { name: "work" },
    ],
  }));
  const server = await startProvider(provider, [...steps, "Done."]);
  const { run, summarizer } = setUp(
    { trigger: messages(15), keep: messages(2) },
    { model: server.model(), outer: [createTodoListMiddleware()], inner: [createPatchToolCallsMiddleware()] },
  );

  await run("Go").finally(() => server.close());

  const bodies = server.requests.map(({ messages, ...rest }) => JSON.stringify([rest, messages]).slice(0, -2));
  const breaks = bodies.slice(1).filter((body, index) => !body.startsWith(bodies[index]));
  expect(server.refusals).toEqual([]);
  expect([bodies.length, breaks.length, summarizer.requests.length]).toEqual([15, 3, 3]);
});

test("a turn never looks at the messages that were summarized", async () => {
  let reads = 0;
  const spy = defineMiddleware({
    name: "spy",
    wrapModelCall(request, handler) {
      reads = 0;
      const get = (target, key) => (reads++, Reflect.get(target, key));
      const watched = request.messages.map((each) => (/^[qa]/.test(each.text) ? new Proxy(each, { get }) : each));
      return handler({ ...request, messages: watched });
    },
  });
  const readsWith = async (turns) => {
    await setUp(BY_COUNT, { outer: [spy], script: working(1) }).run(chat(turns));
    return reads;
  };

  expect(await readsWith(500)).toBe(await readsWith(5));
});

describe("sizes", () => {
  test.each([
    [1000, 840, 0],
    [1000, 860, 1],
    [undefined, 169_000, 0],
    [undefined, 171_000, 1],
  ])("with a window of %s, a reported %i tokens makes %i summaries", async (window, used, count) => {
    const { run, summarizer } = setUp({}, { window, script: [reporting(used), "Done."] });

    await run(chat(3));

    expect(summarizer.requests).toHaveLength(count);
  });

  test("the window is found through a binding, and any of several triggers will do", async () => {
    const model = scriptedModel(["Done."], { profile: { maxInputTokens: 1000 } }).withConfig({ tags: ["bound"] });
    const { run, summarizer } = setUp({ trigger: [messages(99), { type: "fraction", value: 0.5 }] }, { model });

    await run(chat(3, words(200)));

    expect(summarizer.requests).toHaveLength(1);
  });

  test("usage from before a summary does not trigger another", async () => {
    const script = [reporting(10), reporting(2000), ...working(2)];
    const { run, summarizer } = setUp({ trigger: tokens(1000), keep: messages(4) }, { script });

    await run(chat(3, words(100)));

    expect(summarizer.requests).toHaveLength(1);
  });

  test("a prompt that is by itself over the trigger does not cost a summary at every turn", async () => {
    const script = [...Array(8).fill(reporting(2000)), "Done."];
    const { run, summarizer } = setUp({ trigger: tokens(1000), keep: messages(2) }, { script });

    await run(chat(3));

    expect(summarizer.requests).toHaveLength(1);
  });

  const image = { type: "image", mimeType: "image/png", data: "A".repeat(400_000) };
  test.each([
    ["2,400 characters of English", "abc ".repeat(600), 0],
    ["2,400 characters of Chinese", "上下文很长。".repeat(400), 1],
    ["one large image", [image], 0],
    ["two images", [image, image], 1],
  ])("what follows the latest report is estimated fairly: %s", async (_, content, count) => {
    const script = [{ text: "Hi.", usage: { inputTokens: 100, outputTokens: 1 } }, "Done."];
    const { run, summarizer } = setUp({ trigger: tokens(2000), keep: messages(1) }, { script });

    await run("Hello");
    await run([new HumanMessage({ content })]);

    expect(summarizer.requests).toHaveLength(count);
  });

  test.each([
    { systemPrompt: words(1000) },
    { tools: [{ type: "function", function: { name: "big", description: words(1000) } }] },
  ])("with no usage reported, the system prompt and the tools count", async (overhead) => {
    const { run, summarizer } = setUp({ trigger: tokens(1000), keep: messages(1) }, overhead);

    await run(chat(2));

    expect(summarizer.requests).toHaveLength(1);
  });
});

describe("the cut", () => {
  test("never parts a call from its result", async () => {
    const turn = fc.record({ calls: fc.nat(4), isInterrupted: fc.boolean() });
    const check = async (turns, keep) => {
      const history = turns.flatMap(({ calls, isInterrupted }, index) => {
        const ids = Array.from({ length: calls }, (_, call) => `c${index}_${call}`);
        return [calling(...ids), ...(isInterrupted ? [new HumanMessage("Wait")] : []), ...ids.map(result)];
      });
      const { run, last } = setUp({ trigger: tokens(1000), keep: messages(keep) });
      await run([new HumanMessage(words(1000)), ...history]);
      const sent: any[] = last().messages;
      expect(summaryIn(last())).toBeDefined();
      expect(sent.flatMap(({ tool_call_id }) => tool_call_id ?? [])).toEqual(
        sent.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id)),
      );
    };
    await fc.assert(fc.asyncProperty(fc.array(turn, { minLength: 1 }), fc.nat(8), check), { seed: 1, numRuns: 30 });
  });

  test("holds when calls are patched further out", async () => {
    const { run, last, summarizer } = setUp(
      { trigger: messages(6), keep: messages(1) },
      { outer: [createPatchToolCallsMiddleware()] },
    );

    await run([...chat(2), calling("lost"), new HumanMessage("Again")]);
    await run("More");

    expect(texts(last()).slice(1)).toEqual(["Again", "Done.", "More"]);
    expect(summarizer.requests).toHaveLength(1);
  });

  test.each([
    ["early messages", ["q0", "a0"]],
    ["all that was summarized", ["q0", "a0", "q1", "a1", "q2"]],
  ])("holds when %s left the log", async (_, ids) => {
    const { run, last } = setUp(BY_COUNT);

    await run(chat(3));
    await run([...ids.map((id) => new RemoveMessage({ id })), new HumanMessage("More")]);

    expect(texts(last())).toEqual([expect.stringContaining("S1"), "a2", "last", "Done.", "More"]);
  });

  test("is given up when the log is rewound to before it", async () => {
    const { run, last } = setUp(BY_COUNT);

    const { messages: log } = await run(chat(3));
    await run([...log.slice(2).map(({ id }) => new RemoveMessage({ id })), new HumanMessage("Instead")]);

    expect(texts(last())).toEqual(["q0", "a0", "Instead"]);
  });

  test("does not reach a fork from before the summary", async () => {
    const { agent, run, last } = setUp(BY_COUNT);
    await run(chat(1));
    const { config } = await agent.getState(thread());

    await run(["x", "y", "z"]);
    expect(summaryIn(last())).toContain("S1");
    await run("Instead", config as any);

    expect(texts(last())).toEqual(["q0", "a0", "last", "Done.", "Instead"]);
  });

  test("is taken over from a thread that deepagents summarized", async () => {
    const checkpointer = new MemorySaver();
    const theirs = defineMiddleware({
      name: "theirs",
      stateSchema: z.object({ _summarizationEvent: z.unknown().optional() }),
      beforeAgent: () => ({ _summarizationEvent: { cutoffIndex: 4, summaryMessage: new HumanMessage("Their gist") } }),
    });
    const before = createAgent({ model: scriptedModel(["Done."]), middleware: [theirs], checkpointer });
    await before.invoke({ messages: chat(2) }, thread());
    const { run, last } = setUp({}, { checkpointer });

    await run("More");

    expect(texts(last())).toEqual([expect.stringContaining("Their gist"), "last", "Done.", "More"]);
  });
});

test("the plan, the skills and the user's request stay in view, summary after summary", async () => {
  const read = (file_path) => ({ call: "work", args: { file_path } });
  const script = [read("/skills/pdf/SKILL.md"), read("/skills/a b/skill.md"), read("/notes.md"), plan, ...working(6)];
  const nudge = new HumanMessage({ content: "Hurry", additional_kwargs: { lc_source: "test" } });
  const { run, last, summarizer } = setUp(BY_COUNT, { script, inner: [createTodoListMiddleware()] });

  await run([new HumanMessage("Fix the fence"), nudge]);

  expect(summarizer.requests.length).toBeGreaterThan(2);
  expect(texts(summarizer.requests[1])[0]).toContain("S1");
  expect(summaryIn(last())).toContain("- [in_progress] Paint it");
  expect(summaryIn(last())).toContain("- /skills/pdf/SKILL.md\n- /skills/a b/skill.md\n\n");
  expect(summaryIn(last())).toContain("<request>\nFix the fence\n</request>");
});

test("what a middleware keeps in view follows the summary, also beside one that fails to say", async () => {
  const ticket = defineMiddleware({ name: "ticket", keepInView: () => "You are working on the north gate." });
  const broken = defineMiddleware({ name: "broken", keepInView: () => JSON.parse("{") });
  const { run, last } = setUp(BY_COUNT, { script: working(6), inner: [broken, ticket] });

  await run("Fix the fence");

  expect(summaryIn(last())).toContain("</summary>");
  expect(summaryIn(last())).toContain("You are working on the north gate.");
});

test("a message that a middleware further out adds is not taken for the user's, and stays with its turn", async () => {
  const attach = defineMiddleware({
    name: "attach",
    wrapModelCall(request, handler) {
      const withImage = (each) => (each.type === "tool" ? [each, new HumanMessage("[image]")] : [each]);
      return handler({ ...request, messages: request.messages.flatMap(withImage) });
    },
  });
  const { run, last } = setUp({ trigger: messages(6), keep: messages(1) }, { outer: [attach], script: working(4) });

  await run("Fix the fence");

  expect(texts(last())).toEqual([expect.stringContaining("<request>\nFix the fence"), "", "ok", "[image]"]);
});

test.each([
  [{ trigger: { type: "fraction", value: 85 } }, "trigger"],
  [{ trigger: [] }, "trigger"],
  [{ keep: 20 }, "keep"],
  [{ model: "openai:gpt-4o" }, "chat model"],
  [{ maxTokens: 1 }, "maxTokens"],
])("the options %j are refused", (options, hint) => {
  expect(() => createSummarizationMiddleware(options as any)).toThrow(hint);
});

test("it works in LangChain's createAgent, with two summaries in one step too", async () => {
  const model = scriptedModel([plan, { call: "work" }, { call: "work" }, overflow(), "Done.", "Again."]);
  const summarization = createSummarizationMiddleware({
    trigger: messages(7),
    keep: messages(4),
    model: scriptedModel(["First", "Second"]),
    backend: new StateBackend(),
  });
  const middleware = [
    createTodoListMiddleware(),
    defineMiddleware({ name: "files", stateSchema: filesSchema }),
    summarization,
  ];
  const agent = createLangChainAgent({ model, tools: [toolOf("work")], middleware, checkpointer: new MemorySaver() });

  await agent.invoke({ messages: "Go" }, thread());
  const state: any = await agent.invoke({ messages: "More" }, thread());

  const summary = summaryIn(model.requests.at(-1));
  expect(summary).toMatch(/Second[^]*Paint it/);
  expect(state.files[/\/\.deep\S+\.md/.exec(summary)![0]].content).toContain("Calls work");
  expect(state.messages).toHaveLength(10);
});
