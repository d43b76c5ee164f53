import { createDeepAgent } from "@deep/agent";
import { defineMiddleware } from "@deep/core";
import { toolOf } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { expect, onTestFinished, test, vi } from "vitest";
import { ALL_PROVIDERS, startProvider } from "#support/providers.js";
import { ClaudeBill } from "#support/providers/claude-bill.js";
import { BY_COUNT, chat, overflow, setUp, summaryIn, texts, thread, tokens, words } from "./helpers.js";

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
