// A deepagents program, with only its import changed.
import { CompositeBackend, createDeepAgent, StateBackend, StoreBackend } from "@deep/deepagents";
import { scriptedModel } from "@deep/testing";
import { InMemoryStore } from "@langchain/langgraph";

const store = new InMemoryStore();
const agent = createDeepAgent({
  model: scriptedModel([{ call: "write_file", args: { file_path: "/memories/tea.md", content: "Green." } }, "Noted."]),
  backend: new CompositeBackend(new StateBackend(), { "/memories/": new StoreBackend() }),
  store,
});

await agent.invoke({ messages: [{ role: "user", content: "I like green tea" }] }, { recursionLimit: 50 });
console.log((await store.get(["filesystem"], "/tea.md"))?.value.content);
