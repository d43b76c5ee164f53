import { createDeepAgent } from "@deep/agent";
import { toolOf } from "@deep/testing";
import { AIMessage } from "@langchain/core/messages";
import { MemorySaver } from "@langchain/langgraph";
import { describe, expect, onTestFinished, test } from "vitest";
import { ALL_PROVIDERS, startProvider } from "#support/providers.js";
import { BY_COUNT, chat, overflow, setUp, summaryIn, texts, thread, words } from "./helpers.js";

/** A thread that grows by about 600 tokens with each of 30 calls. */
async function longThread(provider, { windowTokens, fields = {}, step = (_view): any => undefined }: any) {
  let calls = 0;
  const script = (_, view) =>
    view.tools.length === 0 ? "A summary." : (step(view) ?? (++calls <= 30 ? { calls: [{ name: "work" }] } : "Done."));
  const server = await startProvider(provider, script, { windowTokens });
  onTestFinished(() => server.close());
  const events: any[] = [];
  const agent = createDeepAgent({
    model: server.model(fields),
    tools: [toolOf("work", () => words(600))],
    checkpointer: new MemorySaver(),
    onEvent: (event) => events.push(event),
  });

  const { stopReason, messages } = await agent.invoke({ messages: "Go" }, thread());

  expect([stopReason, messages.at(-1)?.text]).toEqual(["done", "Done."]);
  const reasons = events.filter(({ type }) => type === "summarization_started").map(({ reason }) => reason);
  return { server, reasons, warnings: events.filter(({ type }) => type === "warning").map(({ message }) => message) };
}

describe("the window", () => {
  test.each(ALL_PROVIDERS.filter((provider) => !/ollama|bedrock|responses/.test(provider)))(
    "is learnt from the first overflow that states it, and kept: %s",
    async (provider) => {
      const { server, reasons } = await longThread(provider, { windowTokens: 8000 });

      expect(server.refusals).toHaveLength(1);
      expect(reasons.join()).toMatch(/^overflow(,trigger){1,2}$/);
    },
  );

  test.each(["bedrock", "openai-responses"])(
    "is bounded by a refused request that names none: %s",
    async (provider) => {
      const { server, reasons } = await longThread(provider, { windowTokens: 8000 });

      expect(server.refusals).toHaveLength(1);
      expect(reasons.join()).toMatch(/^overflow(,trigger){1,2}$/);
    },
  );

  test("is read from numCtx, so Ollama drops nothing", async () => {
    const { server, reasons, warnings } = await longThread("ollama", {
      windowTokens: 100_000,
      fields: { numCtx: 8192 },
    });

    expect([server.truncations, warnings, new Set(reasons)]).toEqual([[], [], new Set(["trigger"])]);
  });

  test("is warned of once where it is unknown, and learnt when Ollama drops messages", async () => {
    const { server, reasons, warnings } = await longThread("ollama", { windowTokens: 100_000 });

    expect(warnings).toEqual([expect.stringContaining("ollama:qwen3-vl is not known")]);
    expect([server.truncations.length, reasons[0]]).toEqual([1, "overflow"]);
  });

  test.each([
    ["anthropic", { ending: "window" }, {}],
    ["bedrock", { ending: "window" }, {}],
    ["mistral", { ending: "window" }, {}],
    ["openai", { cutOff: true }, { model: "local", maxTokens: 500 }],
  ])("that ends inside a reply leads to a summary and a whole reply: %s", async (provider, ending, fields) => {
    const step = ({ bytes }) => (bytes > 32_000 ? { text: "Half", ...ending } : undefined);

    const { reasons } = await longThread(provider, { windowTokens: 100_000, fields, step });

    expect(reasons.join()).toMatch(/^overflow(,trigger){1,3}$/);
  });

  test("that was learnt wrongly is forgotten when a larger request is taken", async () => {
    const stated = Object.assign(new Error("maximum context length is 2000 tokens"), { status: 400 });
    const { run, agent } = setUp(
      {},
      { script: [stated, "Done.", { text: "Done.", usage: { inputTokens: 3000, outputTokens: 1 } }] },
    );
    const windows = async () => (await agent.getState(thread())).values._windows;

    await run(chat(3));
    expect(Object.values(await windows())).toEqual([2000]);
    await run("More");
    expect(await windows()).toEqual({});
  });
});

test("a summary that itself does not fit loses its middle, and stays that short", async () => {
  const script = (request) => (texts(request).join("").length > 2000 ? overflow() : "Done.");
  const { run, last } = setUp({}, { script, summaries: () => `First. ${words(500)} Last.` });

  expect((await run(chat(8, ` ${words(300)}`))).stopReason).toBe("done");
  const squeezed = summaryIn(last());
  await run("More");

  expect(squeezed).toMatch(/First\..*left out.*Last\./s);
  expect(summaryIn(last())).toBe(squeezed);
});

describe.each([
  ["refused", new AIMessage({ content: "I cannot.", response_metadata: { stop_reason: "refusal" } })],
  ["cut off", { text: "The user wa", cutOff: true }],
])("a summary that was %s", (problem, reply) => {
  test("leaves the history as it is, with a warning", async () => {
    const { run, last, warnings } = setUp(BY_COUNT, { summaries: () => reply });

    await run(chat(3));

    expect([texts(last()).length, warnings()]).toEqual([7, [expect.stringContaining(problem)]]);
  });

  test("gives way to an excerpt once the history no longer fits", async () => {
    const script = (request) => (texts(request).join("").length > 8000 ? overflow() : "Done.");
    const { run, last, warnings } = setUp({}, { script, summaries: () => reply });

    expect((await run(chat(8, ` ${words(300)}`))).stopReason).toBe("done");
    expect(summaryIn(last())).toMatch(/excerpt.*q0.*left out.*a7.*saved in full/s);
    expect(warnings()).toEqual([expect.stringContaining("an excerpt of it stands in")]);
  });
});
