// Runs an agent on a LangGraph in which one internal is renamed, and prints how that ends.
import { register } from "node:module";

register("./hooks.mjs", import.meta.url);
const { MemorySaver } = await import("@langchain/langgraph");
const { createAgent, DeepError } = await import("@deep/core");
const { scriptedModel, toolOf } = await import("@deep/testing");

try {
  const model = scriptedModel([{ call: "work" }, "Done."]);
  const agent = createAgent({ model, tools: [toolOf("work")], checkpointer: new MemorySaver() });
  console.log((await agent.invoke({ messages: "Go" }, { configurable: { thread_id: "t" } })).stopReason);
} catch (error) {
  if (!(error instanceof DeepError)) throw error;
  console.log(`${error.code}: ${error.message}`);
}
