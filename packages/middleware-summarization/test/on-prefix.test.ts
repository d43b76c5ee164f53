import { createDeepAgent } from "@deep/agent";
import { defineMiddleware } from "@deep/core";
import { createModelFallbackMiddleware } from "@deep/middleware-model-fallback";
import { toolOf } from "@deep/testing";
import { HumanMessage } from "@langchain/core/messages";
import { MemorySaver } from "@langchain/langgraph";
import { modelRetryMiddleware } from "langchain";
import { expect, onTestFinished, test, vi } from "vitest";
import { ALL_PROVIDERS, startProvider } from "#support/providers.js";
import { ClaudeBill } from "#support/providers/claude-bill.js";
import { BY_COUNT, chat, overflow, setUp, summaryIn, texts, thread, tokens, words, working } from "./helpers.js";

const isQuestion = (text) => /Write the summary from which you will carry on/.test(text);
const OWN_MODEL = { ...BY_COUNT, model: undefined };

/** Twelve calls of about 600 tokens each, with one summary on the way. */
async function play(provider, onRequest = (_body, _isSummary) => {}) {
  let calls = 0;
  const script = (body, view) => {
    onRequest(body, isQuestion(view.text));
    if (isQuestion(view.text)) return { thinking: "In short.", text: "The gist." };
    return ++calls <= 12 ? { thinking: "Next.", calls: [{ name: "work" }] } : "Done.";
  };
  const server = await startProvider(provider, script, { windowTokens: 100_000, thinking: true });
  onTestFinished(() => server.close());
  const agent = createDeepAgent({
    model: server.model(provider === "ollama" ? { numCtx: 100_000 } : {}),
    tools: [toolOf("work", () => words(600))],
    summarization: { trigger: tokens(6000), keep: tokens(1000) },
    checkpointer: new MemorySaver(),
  });
  return { server, result: await agent.invoke({ messages: "Go" }, thread()) };
}

test.each(ALL_PROVIDERS)("a summary is one call, at the end of the request before it: %s", async (provider) => {
  const { server, result } = await play(provider);

  const index = server.seen.findIndex(({ text }) => isQuestion(text));
  const [before, question, after] = server.seen.slice(index - 1);
  expect([result.messages.at(-1)?.text, server.seen.length]).toEqual(["Done.", 14]);
  expect(question).toMatchObject({ system: before!.system, tools: before!.tools });
  expect(question!.text.startsWith(before!.text)).toBe(true);
  expect([after!.text.includes("The gist."), after!.results.length <= 2]).toEqual([true, true]);
  expect(result.messages.some(({ text }) => isQuestion(text) || text.includes("The gist."))).toBe(false);
});

test("Anthropic reads all but the newest turn of that call from its cache", async () => {
  const bill = new ClaudeBill();
  const summaries: any[] = [];

  await play("anthropic", (body, isSummary) => void (isSummary ? summaries : []).push(bill.add(body, 0)));

  expect(summaries).toHaveLength(1);
  expect(summaries[0].cacheRead).toBeGreaterThan(5 * (summaries[0].cacheWrite + summaries[0].input));
});

test.each([
  ["calls a tool", { text: "On with it.", calls: [{ call: "work" }] }],
  ["says nothing", ""],
  ["is cut off", { text: "The gi", cutOff: true }],
  ["finds it too long", overflow()],
])("if the model %s, it is asked again with the history as text", async (_, reply) => {
  const work = vi.fn();
  const { run, model, last } = setUp(OWN_MODEL, {
    script: [reply, "The gist.", "Done."],
    tools: [toolOf("work", work)],
  });

  await run(chat(4));

  expect(model.requests[1]).toMatchObject({ tools: [], messages: [{ text: expect.stringContaining("q0") }] });
  expect(summaryIn(last())).toContain("The gist.");
  expect(work).not.toHaveBeenCalled();
});

test("the summary's call has what inner middleware added, and they see neither it nor its reply", async () => {
  const replies: string[] = [];
  const inner = defineMiddleware({
    name: "inner",
    async wrapModelCall(request, handler) {
      const reply = await handler({ ...request, systemPrompt: "Be kind." });
      replies.push(reply.text);
      return reply;
    },
  });
  const { run, model } = setUp(OWN_MODEL, { script: ["The gist.", "Done."], inner: [inner] });

  await run(chat(4));

  expect([model.requests[0]!.system, isQuestion(texts(model.requests[0]).at(-1))]).toEqual(["Be kind.", true]);
  expect(replies).toEqual(["Done."]);
});

const editing = (edit) =>
  defineMiddleware({
    name: "editing",
    wrapModelCall: (request, handler) => handler({ ...request, messages: edit(request.messages) }),
  });
const masking = (keepsIds = true) =>
  editing((messages) =>
    messages.map((message) => {
      const { type, id, text } = message;
      const content = text.replaceAll("4242", "****");
      return type === "human" ? new HumanMessage({ content, id: keepsIds ? id : undefined }) : message;
    }),
  );

test.each([
  ["alone", () => [masking()]],
  ["and drops ids", () => [masking(false)]],
  ["beside our retries", () => [createModelFallbackMiddleware(), masking()]],
  ["beside LangChain's retries", () => [modelRetryMiddleware(), masking()]],
])("inner middleware that masks text masks the summary too: %s", async (_, inner) => {
  const script = [...working(3).slice(0, -1), "The gist.", "Done."];
  const { run, model, last, events } = setUp(OWN_MODEL, { script, inner: inner() });

  const { messages } = await run("Charge card 4242");

  expect(model.requests.flatMap(texts).join()).not.toContain("4242");
  expect(texts(last())[0]).toMatch(/The gist\..*Charge card \*{4}/s);
  expect([messages.at(-1).text, model.requests.length]).toEqual(["Done.", 5]);
  expect(events.filter(({ type }) => type === "warning" || type === "model_failed")).toEqual([]);
});

test("a message that inner middleware puts among the old ones is still there after the summary", async () => {
  const inner = [editing((messages) => messages.toSpliced(1, 0, new HumanMessage("Be kind.")))];
  const { run, last } = setUp(OWN_MODEL, { script: ["The gist.", "Done."], inner });

  await run(chat(4));

  expect(texts(last()).slice(0, 2)).toEqual([expect.stringContaining("The gist."), "Be kind."]);
});

test("messages that inner middleware leaves out are still summarized", async () => {
  const inner = [editing((messages) => messages.filter(({ id }) => id !== "q1"))];
  const { run, model } = setUp(OWN_MODEL, { script: ["The gist.", "Done."], inner });

  await run(chat(4));

  expect(texts(model.requests[0]).join()).toContain("q1");
});

test("inner middleware that only adds to the end is called once in the summary's turn", async () => {
  const notices = [new HumanMessage("The build has ended.")];
  const inner = [editing((messages) => [...messages, ...notices.splice(0)])];
  const { run, last } = setUp(OWN_MODEL, { script: ["The gist.", "Done."], inner });

  await run(chat(4));

  expect(texts(last()).at(-1)).toBe("The build has ended.");
});

test("inner middleware that calls twice gets one summary, in both requests", async () => {
  const twice = defineMiddleware({
    name: "twice",
    wrapModelCall: (request, handler) => handler(request).then(() => handler(request)),
  });
  const { run, model } = setUp(OWN_MODEL, { script: ["The gist.", "Draft.", "Done."], inner: [twice] });

  await run(chat(4));

  expect(model.requests.slice(1).map(summaryIn)).toEqual(Array(2).fill(expect.stringContaining("The gist.")));
});

test("the summary is counted in usage, and stays off the stream", async () => {
  const usage = { inputTokens: 10, outputTokens: 1 };
  const script = ["The gist.", "Done."].map((text) => ({ text, usage }));
  const { agent } = setUp(OWN_MODEL, { script });

  let streamed = "";
  const stream = await agent.stream({ messages: chat(4) }, { ...thread(), streamMode: "messages" });
  for await (const [chunk] of stream) streamed += chunk.text;

  expect([streamed, (await agent.getState(thread())).values.usage.inputTokens]).toEqual(["Done.", 20]);
});
