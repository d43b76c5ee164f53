// Files that live in the thread: they go in with the input, and come out with the result.
import { StateBackend } from "@deep/backend-state";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { scriptedModel } from "@deep/testing";

const model = scriptedModel([
  { call: "edit_file", args: { file_path: "/notes.md", old_string: "Monday", new_string: "Friday" } },
  "The launch is on Friday now.",
]);
const agent = createAgent({ model, backend: new StateBackend(), middleware: [createFilesystemMiddleware()] });

const { files } = await agent.invoke({
  messages: "Move the launch to Friday.",
  files: { "/notes.md": "Launch on Monday." },
});

console.log(files["/notes.md"]?.content);
