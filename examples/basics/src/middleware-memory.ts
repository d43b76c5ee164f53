// Memory is in the system prompt, and a change to the file shows at the next run.
import { StateBackend } from "@deep/backend-state";
import { createAgent } from "@deep/core";
import { createMemoryMiddleware } from "@deep/middleware-memory";
import { scriptedModel } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";

const model = scriptedModel(({ system }) => (system.includes("pnpm") ? "Run pnpm install." : "Run npm install."));
const agent = createAgent({
  model,
  backend: new StateBackend(),
  middleware: [createMemoryMiddleware({ sources: ["/project/AGENTS.md"] })],
  checkpointer: new MemorySaver(),
});
const config = { configurable: { thread_id: "set-up" } };

for (const memory of ["We use npm.", "We moved to pnpm."]) {
  const input = { messages: "How do I install?", files: { "/project/AGENTS.md": memory } };
  const { memoryContents, messages } = await agent.invoke(input, config);
  console.log(memoryContents, "->", messages.at(-1)?.text);
}
console.log(`\nThe last prompt:\n${model.requests.at(-1)?.system}`);
