// The agent runs the tests six times. The model is then sent only the newest logs, and the thread keeps them all.
import { createDeepAgent } from "@deep/agent";
import { scriptedModel, toolOf } from "@deep/testing";

const model = scriptedModel([...Array.from({ length: 6 }, () => ({ call: "run_tests" })), "All green."]);
const agent = createDeepAgent({
  model,
  tools: [toolOf("run_tests", () => "ok - a test passed\n".repeat(200))],
  clearResults: { keepTokens: 1500, batchTokens: 3000 },
});

const { messages } = await agent.invoke({ messages: "Fix the tests" });
const sent = model.requests.at(-1)?.messages ?? [];
for (const { type, text } of sent) if (type === "tool") console.log(text.split("\n")[0]);
console.log(`The log has ${messages.filter(({ text }) => text.startsWith("ok")).length} whole results.`);
