import { tools } from "@langchain/openai";
import { expect, onTestFinished, test } from "vitest";
import { ALL_PROVIDERS, startProvider } from "#support/providers.js";
import { fileOf, isCleared, setUp, times } from "./set-up.js";

async function serve(provider, call, options) {
  let turns = 0;
  const script = () => (++turns <= 12 ? { thinking: `Step ${turns}.`, calls: [call] } : "Done.");
  const server = await startProvider(provider, script, options);
  onTestFinished(() => server.close());
  return server;
}

test.each(ALL_PROVIDERS)("a thread with signed thinking goes on past its clearings: %s", async (provider) => {
  const server = await serve(provider, { name: "logs" }, { thinking: true });
  const { say, clearings } = setUp([], { model: server.model() });

  const { messages } = await say("Go");

  expect([messages.at(-1).text, clearings().length]).toEqual(["Done.", 2]);
  expect(server.seen.at(-1)!.results.filter(isCleared)).toHaveLength(8);
  // Claude refuses thinking that was made before a clearing. That is learnt once for each, at no cost.
  expect(server.refusals.length).toBeLessThanOrEqual(/anthropic|bedrock/.test(provider) ? 2 : 0);
});

test.each([
  ["a clearing", { name: "logs" }],
  ["a note for a file", { name: "read_file", args: { file_path: "/a.txt" } }],
])("%s is not taken for a sign that Ollama dropped messages", async (_, call) => {
  const server = await serve("ollama", call, { windowTokens: 100_000 });
  const { say, events } = setUp([], { model: server.model({ numCtx: 100_000 }) });

  await say("Go", {
    files: { "/a.txt": fileOf("a") },
  });

  expect(server.seen.at(-1)!.results.filter((text) => text.startsWith("[")).length).toBeGreaterThan(5);
  expect(events.filter(({ type }) => type === "summarization_started")).toEqual([]);
});

test("the screenshots of OpenAI's computer tool stay, since it takes nothing else for a result", async () => {
  const screenshot = `data:image/png;base64,${"A".repeat(4000)}`;
  const screen = { displayWidth: 800, displayHeight: 600, environment: "browser" } as const;
  const computer = tools.computerUse({ ...screen, execute: async () => screenshot });
  const look = { call: computer.name, args: { action: { type: "screenshot" } } };
  const { say, last } = setUp([...times(8, look), "Done."], { tools: [computer] });

  await say("Go");

  expect(last()).toEqual(times(8, screenshot));
});
