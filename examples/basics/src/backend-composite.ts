// One tree over two backends: scratch files stay in the thread, and /memories goes to a store.
import { CompositeBackend } from "@deep/backend-composite";
import { StateBackend } from "@deep/backend-state";
import { StoreBackend } from "@deep/backend-store";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { scriptedModel } from "@deep/testing";
import { InMemoryStore } from "@langchain/langgraph";

const memories = new StoreBackend({ store: new InMemoryStore(), namespace: ["team"] });
const agent = createAgent({
  model: scriptedModel([
    [
      { call: "write_file", args: { file_path: "/draft.md", content: "A first try." } },
      { call: "write_file", args: { file_path: "/memories/style.md", content: "Keep it short." } },
    ],
    "Done.",
  ]),
  backend: new CompositeBackend({ default: new StateBackend(), routes: { "/memories/": memories } }),
  middleware: [createFilesystemMiddleware()],
});

const { files } = await agent.invoke({ messages: "Write a draft, and remember that I like it short" });

console.log("In the thread:", Object.keys(files));
for await (const { path } of memories.list("/")) console.log("In the store:", path);
