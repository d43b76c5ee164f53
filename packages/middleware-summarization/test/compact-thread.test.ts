import { createDeepAgent } from "@deep/agent";
import { createAgent } from "@deep/core";
import { createApprovalMiddleware } from "@deep/middleware-approval";
import { compactThread } from "@deep/middleware-summarization";
import { scriptedModel } from "@deep/testing";
import { Command, MemorySaver } from "@langchain/langgraph";
import { expect, test } from "vitest";
import { chat, setUp, summaryIn, texts, thread } from "./helpers.js";

test("the next request has the summary and the newest turn, and the log stays whole", async () => {
  const { agent, run, last, summarizer, events } = setUp({});
  await run(chat(2));

  const result = await compactThread(agent, thread(), { instructions: "Keep {conversation} and $&." });
  const { messages, files } = await run("More");

  expect(result).toEqual({ messageCount: 5, summary: "S1" });
  expect(texts(summarizer.requests[0])[0]).toMatch(/q0[^]*last[^]*\nKeep \{conversation\} and \$&\.$/);
  expect(texts(last())).toEqual([expect.stringContaining("S1"), "Done.", "More"]);
  expect(messages).toHaveLength(8);
  expect(events).toMatchObject([{ reason: "asked", messageCount: 5 }, { archivePath: expect.any(String) }]);
  expect(files[events[1]?.["archivePath"]].content).toContain("q0");
});

test("the default stack's own model writes it, and its tokens are counted", async () => {
  const model = scriptedModel(["Hello", { text: "They met.", usage: { inputTokens: 30, outputTokens: 3 } }, "Again"]);
  const agent = createDeepAgent({ model, checkpointer: new MemorySaver() });
  await agent.invoke({ messages: "Hi" }, thread());

  await compactThread(agent, thread());

  expect((await agent.getState(thread())).values.usage.totalTokens).toBe(33);
  await agent.invoke({ messages: "More" }, thread());
  expect(summaryIn(model.requests[2])).toContain("They met.");
});

test("a second one builds on the first, and with nothing new it calls no model", async () => {
  const { agent, run, summarizer } = setUp({});
  expect(await compactThread(agent, thread())).toEqual({ messageCount: 0 });
  await run(chat(1));
  await compactThread(agent, thread());

  expect(await compactThread(agent, thread())).toEqual({ messageCount: 0 });
  await run("More");
  expect(await compactThread(agent, thread())).toEqual({ messageCount: 2, summary: "S2" });
  expect(texts(summarizer.requests[1])[0]).toContain("S1");
});

test("it waits for a run that is going, and covers what that run did", async () => {
  const compacting: Promise<unknown>[] = [];
  const { agent, run } = setUp({}, { script: [{ call: "work" }, () => (compact(), "Done.")] });
  const compact = () => compacting.push(compactThread(agent, thread()));

  await run("Go");

  expect(await compacting[0]).toMatchObject({ messageCount: 3 });
});

test("an approval that waits can still be given, and its call keeps its result", async () => {
  const inner = [createApprovalMiddleware({ interruptOn: { work: true } })];
  const { agent, run, last } = setUp({}, { script: [{ call: "work" }, "Done."], inner });
  await run(chat(2));

  await compactThread(agent, thread());
  await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), thread());

  expect(last().messages).toMatchObject([{ type: "human" }, { type: "ai" }, { type: "tool", status: "success" }]);
});

test("a summary that fails is an error, the history stays, and what it cost is counted", async () => {
  const summaries = [{ text: "Half", cutOff: true, usage: { inputTokens: 9, outputTokens: 1 } }];
  const { agent, run, last } = setUp({}, { summaries });
  await run(chat(1));

  await expect(compactThread(agent, thread())).rejects.toMatchObject({
    code: "summary_failed",
    message: expect.stringContaining("cut off"),
  });

  expect((await agent.getState(thread())).values.usage.totalTokens).toBe(10);
  await run("More");
  expect(texts(last())).toEqual(["q0", "a0", "last", "Done.", "More"]);
});

test("it names what is wrong with a call", async () => {
  const plain = createAgent({ model: scriptedModel([]), checkpointer: new MemorySaver() });
  await expect(compactThread(plain, thread())).rejects.toThrow("createSummarizationMiddleware");
  await expect(compactThread(setUp({}).agent, thread(), { instructions: "x".repeat(10_001) })).rejects.toThrow("10000");
});
