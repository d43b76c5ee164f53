// Files in a store outlast the thread, and each user sees only their own.
import { StoreBackend } from "@deep/backend-store";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { scriptedModel } from "@deep/testing";
import { InMemoryStore } from "@langchain/langgraph";

const read = { call: "read_file", args: { file_path: "/notes.md" } };
const agent = createAgent({
  model: scriptedModel([
    { call: "write_file", args: { file_path: "/notes.md", content: "Buy tea." } },
    "Noted.",
    read,
    "You need tea.",
    read,
    "You have no notes.",
  ]),
  store: new InMemoryStore(),
  backend: new StoreBackend(),
  middleware: [createFilesystemMiddleware()],
});

await agent.invoke({ messages: "Note that I need tea" }, { configurable: { user_id: "ada" } });

for (const user_id of ["ada", "bob"]) {
  const { messages } = await agent.invoke({ messages: "What is in my notes?" }, { configurable: { user_id } });
  console.log(`${user_id} reads:`, messages.at(-2)?.text);
}
