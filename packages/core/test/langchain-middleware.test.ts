import { createAgent } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, MemorySaver } from "@langchain/langgraph";
import * as langchain from "langchain";
import { expect, test, vi } from "vitest";
import { thread } from "./helpers.js";

/** Runs one scenario in our loop and in LangChain's, checks that they agree, and gives what ours did. */
async function compare({
  middleware,
  script,
  inputs = [{ messages: "Go" }] as any[],
  work = (_tries?) => "ok" as any,
  keys = [] as string[],
}) {
  const outcomes: any[] = [];
  for (const create of [createAgent, langchain.createAgent] as any[]) {
    const model = scriptedModel(script);
    let tries = 0;
    const tools = [toolOf("work", () => work(++tries)), toolOf("other")];
    const agent = create({ model, tools, middleware: middleware(), checkpointer: new MemorySaver() });
    const results: any[] = [];
    for (const input of inputs) {
      const result = await agent.invoke(input, thread());
      results.push({
        messages: result.messages.map(({ type, text, tool_calls = [] }) =>
          [type, text, ...tool_calls.map(({ args }) => JSON.stringify(args))].join(" ").trim(),
        ),
        interrupts: result.__interrupt__?.map(({ value }) => value),
        ...Object.fromEntries(keys.map((key) => [key, result[key]])),
      });
    }
    outcomes.push({
      results,
      tries,
      requests: model.requests.map(({ messages }) => messages.map(({ text }) => text.trim())),
    });
  }
  expect(outcomes[0]).toEqual(outcomes[1]);
  return { ...outcomes[0], last: outcomes[0].results.at(-1) };
}

const work = (id, args = {}) => ({ call: "work", id, args });
const quick = { initialDelayMs: 1, jitter: false };

test.each([
  [{ type: "approve" }, 1],
  [{ type: "edit", editedAction: { name: "work", args: { n: 2 } } }, 1],
  [{ type: "reject", message: "No." }, 0],
  [{ type: "respond", message: "42" }, 0],
])("human in the loop: %j", async (decision, tries) => {
  const outcome = await compare({
    middleware: () => [langchain.humanInTheLoopMiddleware({ interruptOn: { work: true } })],
    script: [[work("a", { n: 1 }), { call: "other", id: "b" }], "Done."],
    inputs: [{ messages: "Go" }, new Command({ resume: { decisions: [decision] } })],
  });

  expect(outcome.results[0].interrupts).toMatchObject([{ actionRequests: [{ name: "work" }] }]);
  expect([outcome.tries, outcome.last.messages.at(-1)]).toEqual([tries, "ai Done."]);
});

test("human in the loop, one interrupt for each call", async () => {
  const { tries } = await compare({
    middleware: () => [langchain.humanInTheLoopMiddleware({ interruptOn: { work: true }, interruptMode: "per_call" })],
    script: [work("a"), "Done."],
    inputs: [{ messages: "Go" }, new Command({ resume: { type: "approve" } })],
  });

  expect(tries).toBe(1);
});

test("PII", async () => {
  const { last } = await compare({
    middleware: () => [
      langchain.piiMiddleware("email", { strategy: "redact", applyToOutput: true, applyToToolResults: true }),
    ],
    script: [work("a"), "Write to c@example.com."],
    inputs: [{ messages: "I am a@example.com" }],
    work: () => "b@example.com",
  });

  expect(last.messages.join().match(/REDACTED_EMAIL/g)).toHaveLength(3);
});

test("model call limit, for the run and for the thread", async () => {
  const { requests, last } = await compare({
    middleware: () => [langchain.modelCallLimitMiddleware({ runLimit: 2, threadLimit: 3, exitBehavior: "end" })],
    script: [work("a"), "One.", work("b"), "Never."],
    inputs: [{ messages: "Go" }, { messages: "Again" }],
    keys: ["threadModelCallCount"],
  });

  expect([requests.length, last.messages.at(-1)]).toEqual([3, expect.stringContaining("limit")]);
});

test.each([
  ["end", [work("a"), work("b")]],
  ["continue", [[work("a"), work("b")], "Done."]],
] as const)("tool call limit: %s", async (exitBehavior, script) => {
  const { tries } = await compare({
    middleware: () => [langchain.toolCallLimitMiddleware({ runLimit: 1, exitBehavior })],
    script,
  });

  expect(tries).toBe(1);
});

test("tool retry", async () => {
  const { last } = await compare({
    middleware: () => [langchain.toolRetryMiddleware({ maxRetries: 2, ...quick })],
    script: [work("a"), "Done."],
    work: (tries) => (tries < 3 ? Promise.reject(new Error("flaky")) : "third time"),
  });

  expect(last.messages[2]).toBe("tool third time");
});

test("model retry", async () => {
  const { last } = await compare({
    middleware: () => [langchain.modelRetryMiddleware(quick)],
    script: [new Error("flaky"), "Done."],
  });

  expect(last.messages).toEqual(["human Go", "ai Done."]);
});

test("model fallback", async () => {
  const { last } = await compare({
    middleware: () => [langchain.modelFallbackMiddleware(scriptedModel([work("a"), "From the spare."]))],
    script: () => new Error("down"),
  });

  expect(last.messages.at(-1)).toBe("ai From the spare.");
});

test("summarization", async () => {
  const { last } = await compare({
    middleware: () => [
      langchain.summarizationMiddleware({
        model: scriptedModel(() => "The gist."),
        trigger: { messages: 5 },
        keep: { messages: 2 },
      }),
    ],
    script: [work("a"), work("b"), work("c"), "One.", "Two."],
    inputs: [{ messages: "Go" }, { messages: "Again" }],
  });

  expect(last.messages[0]).toContain("The gist.");
});

test("todo list", async () => {
  const todos = [{ content: "Read", status: "pending" }];

  const { last } = await compare({
    middleware: () => [langchain.todoListMiddleware()],
    script: [{ call: "write_todos", args: { todos } }, "Done."],
    keys: ["todos"],
  });

  expect(last.todos).toEqual(todos);
});

test("dynamic prompt and a tool that is added for one request", async () => {
  const extra = vi.fn(() => "extra ran");
  const tool = toolOf("extra", extra);
  const adding = langchain.createMiddleware({
    name: "adding",
    wrapModelCall: (request, handler) => handler({ ...request, tools: [...request.tools, tool] }),
    wrapToolCall: (request, handler) => handler({ ...request, tool: request.tool ?? tool }),
  });

  const { last, requests } = await compare({
    middleware: () => [langchain.dynamicSystemPromptMiddleware(() => "Be brief."), adding],
    script: [{ call: "extra" }, "Done."],
  });

  expect([requests[0][0], last.messages[2]]).toEqual(["Be brief.", "tool extra ran"]);
});
