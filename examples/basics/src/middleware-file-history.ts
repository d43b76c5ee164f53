// The agent edits two files, and the user then changes one of them. An undo puts back the other, and keeps the user's change.
import { StateBackend } from "@deep/backend-state";
import { createAgent } from "@deep/core";
import { createFileHistoryMiddleware, rewindFiles } from "@deep/middleware-file-history";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { scriptedModel } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";

const files = { "/door.md": "Opens at 8.", "/menu.md": "Breakfast from 8." };
const edits = Object.keys(files).map((file_path) => ({
  call: "edit_file",
  args: { file_path, old_string: "8", new_string: "9" },
}));
const agent = createAgent({
  model: scriptedModel([edits, "Both say 9 now."]),
  backend: new StateBackend(),
  middleware: [createFilesystemMiddleware(), createFileHistoryMiddleware()],
  checkpointer: new MemorySaver(),
});
const config = { configurable: { thread_id: "café" } };

await agent.invoke({ messages: "We open an hour later", files }, config);
await agent.updateState(config, { files: { "/menu.md": "Breakfast from 9, with fresh bread." } });

console.log(await rewindFiles(agent, config));
