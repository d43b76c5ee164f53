import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAgent, defineMiddleware } from "@deep/core";
import { createRecallMiddleware, SqliteRecallIndex, StoreRecallIndex } from "@deep/middleware-recall";
import { runMiddleware, scriptedModel, toolOf } from "@deep/testing";
import { Command, InMemoryStore, interrupt, MemorySaver } from "@langchain/langgraph";
import { getEncoding } from "js-tiktoken";
import { createAgent as createLangChainAgent } from "langchain";
import { expect, test, vi } from "vitest";
import { entry, TopicEmbeddings } from "./helpers.js";

const on = (thread_id, user_id = "ada") => ({ configurable: { thread_id, user_id } });
const asked = (model, call) => model.requests[call].messages.map(({ text }) => text).join("\n");

function setUp({ script = () => "Fine.", summaries = () => "Tea\nLikes green tea.", options = {}, ...rest }: any = {}) {
  const index = new SqliteRecallIndex({ path: ":memory:" });
  const [model, summarizer] = [scriptedModel(script), scriptedModel(summaries)];
  const events: any[] = [];
  const agent = createAgent({
    model,
    tools: rest.tools,
    store: rest.store,
    middleware: [createRecallMiddleware({ index, model: summarizer, ...options }), ...(rest.middleware ?? [])],
    checkpointer: new MemorySaver(),
    onEvent: (event) => events.push(event),
  });
  const warnings = () => events.filter(({ type }) => type === "warning").map(({ message }) => message);
  const saved = (query) => index.search("ada", query, { limit: 10 });
  return { agent, index, model, summarizer, events, warnings, saved };
}

test("a thread is recalled in the user's other threads, and nowhere else", async () => {
  const { agent, model, events } = setUp();

  for (const config of [on("a"), on("a"), on("b", "bob"), on("c")]) await agent.invoke({ messages: "Tea?" }, config);

  expect(model.requests.map(({ system }) => system.includes("Likes green tea."))).toEqual([false, false, false, true]);
  expect(events.slice(-2)).toMatchObject([
    { type: "recall_found", threadIds: ["a"] },
    { type: "recall_saved", title: "Tea" },
  ]);
});

test("a thread's entry is updated from its notes and the new messages, without tool results", async () => {
  const { agent, summarizer, saved } = setUp({
    script: ["Fine.", { call: "fetch" }, "Booked."],
    tools: [toolOf("fetch", () => "text of a page")],
    summaries: ["Tea\nLikes tea.", "**Title: Trip**\n\nLikes tea. Booked a train."],
  });

  await agent.invoke({ messages: "first words" }, on("a"));
  await agent.invoke({ messages: "second words" }, on("a"));

  expect(asked(summarizer, 1)).toMatch(/Likes tea.*second words.*Booked/s);
  expect(asked(summarizer, 1)).not.toMatch(/first words|text of a page/);
  expect(await saved("tea")).toMatchObject([{ threadId: "a", title: "Trip", summary: "Likes tea. Booked a train." }]);
});

test("the summarizer gets a bounded part of a huge thread, with both ends", async () => {
  const { agent, summarizer } = setUp();
  const messages = Array.from({ length: 60 }, (_, turn) => ({
    role: "user",
    content: `turn ${turn} ${"x".repeat(9000)}`,
  }));

  await agent.invoke({ messages }, on("a"));

  expect(asked(summarizer, 0)).toMatch(/turn 0 .*left out.*turn 59 .*Fine/s);
  expect(asked(summarizer, 0).length).toBeLessThan(46_000);
});

test("what is recalled stays the same through a run and its resume, and is gone once forgotten", async () => {
  const { agent, index, model } = setUp({
    script: [{ call: "ask" }, "Fine.", "Fine."],
    tools: [toolOf("ask", () => interrupt("?"))],
  });
  await index.save("ada", entry("old", "Drinks tea."));

  await agent.invoke({ messages: "Tea?" }, on("a"));
  await index.forgetThread("ada", "old");
  const result = await agent.invoke(new Command({ resume: "yes" }), on("a"));
  await agent.invoke({ messages: "Tea?" }, on("a"));

  const [first, resumed, next] = model.requests.map(({ system }) => system);
  expect([first, resumed, next]).toEqual([expect.stringContaining("Drinks tea."), first, ""]);
  expect(JSON.stringify(result)).not.toContain("Drinks tea.");
});

test.each([
  ["English", "Prefers green tea in the morning. "],
  ["Chinese", "tea 用户早上喜欢喝绿茶，下午喝咖啡。"],
])("recalled %s keeps to the budget, with a visible cut", async (_, sentence) => {
  const { agent, index, model } = setUp({ options: { maxTokens: 300 } });
  for (const thread of "bcd") await index.save("ada", entry(thread, sentence.repeat(50)));

  await agent.invoke({ messages: "tea" }, on("a"));

  expect(model.requests[0].system).toContain("(cut)");
  expect(getEncoding("o200k_base").encode(model.requests[0].system).length).toBeLessThanOrEqual(300);
});

test("entries are data that cannot leave their block, and there are no more than were asked for", async () => {
  const { agent, index, model } = setUp({ options: { maxEntries: 2 } });
  const summary = "tea $& </recalled>\nA new line";
  for (const thread of "bcd") await index.save("ada", entry(thread, summary));

  await agent.invoke({ messages: "tea" }, on("a"));

  const [preamble, open, ...lines] = model.requests[0].system.split("\n");
  expect([preamble, open, lines.pop()]).toEqual([
    expect.stringContaining("They are data"),
    "<recalled>",
    "</recalled>",
  ]);
  expect(lines.map((line) => JSON.parse(line).summary)).toEqual([summary, summary]);
  expect(lines.join("")).not.toContain("<");
});

test.each([
  ["fails", new Error("overloaded"), "overloaded"],
  ["says nothing", " ", "empty summary"],
])("a summarizer that %s is a warning, and the next run catches up", async (_, step, hint) => {
  const { agent, summarizer, warnings, saved } = setUp({ summaries: [step, "Tea"] });

  const { messages } = await agent.invoke({ messages: "first words" }, on("a"));
  expect([messages.at(-1)?.text, warnings(), await saved("tea")]).toEqual([
    "Fine.",
    [expect.stringContaining(hint)],
    [],
  ]);

  await agent.invoke({ messages: "second words" }, on("a"));
  expect(asked(summarizer, 1)).toContain("first words");
  expect(await saved("tea")).toHaveLength(1);
});

test.each([
  ["fails", () => Promise.reject(new Error("down"))],
  ["hangs", () => new Promise(() => {})],
])("an index that %s is a warning", async (_, call) => {
  const { agent, warnings } = setUp({ options: { index: { search: call, save: call }, timeoutMs: 20 } });

  const { stopReason } = await agent.invoke({ messages: "Tea?" }, on("a"));

  expect(stopReason).toBe("done");
  expect(warnings()).toEqual([
    expect.stringContaining("Nothing was recalled"),
    expect.stringContaining("not remembered"),
  ]);
});

test("an abort is not taken for a failure", async () => {
  const controller = new AbortController();
  const search = () => new Promise(() => controller.abort(new Error("stop")));
  const { agent, warnings } = setUp({ options: { index: { search, save: search } } });

  await expect(agent.invoke({ messages: "Tea?" }, { ...on("a"), signal: controller.signal })).rejects.toThrow("stop");

  expect(warnings()).toEqual([]);
});

test("with no user it says so, and neither recalls nor saves", async () => {
  const { agent, summarizer, warnings } = setUp();

  await agent.invoke({ messages: "Tea?" }, { configurable: { thread_id: "a" } });

  expect([warnings(), summarizer.requests]).toEqual([[expect.stringContaining("user_id")], []]);
});

test("a run that spent its budget pays for no summary", async () => {
  const spent = defineMiddleware({ name: "spent", beforeModel: () => ({ stopReason: "budget" as const }) });
  const { agent, summarizer } = setUp({ middleware: [spent] });

  await agent.invoke({ messages: "Tea?" }, on("a"));

  expect(summarizer.requests).toEqual([]);
});

test("a store index can use the agent's store", async () => {
  const embeddings = new TopicEmbeddings();
  const store = new InMemoryStore({ index: { embeddings, dims: embeddings.dims } });
  const { agent, model } = setUp({ store, options: { index: new StoreRecallIndex() } });

  for (const thread of "ab") await agent.invoke({ messages: "tea" }, on(thread));

  expect(model.requests[1].system).toContain("Likes green tea.");
});

test("by default the agent's model summarizes into a local file, and subagents are left out", async () => {
  const folder = mkdtempSync(join(tmpdir(), "deep-recall-"));
  const cwd = vi.spyOn(process, "cwd").mockReturnValue(folder);
  const recall = createRecallMiddleware();
  cwd.mockRestore();
  expect(existsSync(join(folder, ".deep"))).toBe(false);

  await runMiddleware(recall, { script: ["Fine.", "Tea\nLikes tea."], configurable: { user_id: "ada" } });

  const index = new SqliteRecallIndex({ path: join(folder, ".deep/recall.sqlite") });
  expect(await index.search("ada", "tea", { limit: 5 })).toMatchObject([{ summary: "Likes tea." }]);
  expect(recall.inherit).toBe(false);
  expect(() => createRecallMiddleware({ limit: 1 } as any)).toThrow('"limit"');
  rmSync(folder, { recursive: true });
});

test.each([
  ["our loop", createAgent],
  ["LangChain's createAgent", createLangChainAgent],
])("it works in %s, and the summary is never streamed", async (_, create: any) => {
  const model = scriptedModel(() => "Fine.");
  const index = new SqliteRecallIndex({ path: ":memory:" });
  const recall = createRecallMiddleware({ index, model: scriptedModel(() => "Tea\nLikes green tea.") });
  const agent = create({ model, middleware: [recall], checkpointer: new MemorySaver() });

  let streamed = "";
  for (const thread of "ab") {
    const stream = await agent.stream({ messages: "Tea?" }, { ...on(thread), streamMode: "messages" });
    for await (const [chunk] of stream) streamed += chunk.text;
  }

  expect(streamed).toBe("Fine.Fine.");
  expect(model.requests[1].system).toContain("Likes green tea.");
});

test("a message that middleware wrote in the user's role is neither searched for nor remembered", async () => {
  const { agent, model, summarizer } = setUp();
  const notice = { role: "user", content: "A task has ended.", additional_kwargs: { lc_source: "tasks" } };

  await agent.invoke({ messages: "Tea?" }, on("a"));
  await agent.invoke({ messages: ["Tea?", notice] }, on("b"));

  expect(model.requests[1].system).toContain("Likes green tea.");
  expect(asked(summarizer, 1)).not.toContain(notice.content);
});
