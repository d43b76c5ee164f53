// The model edits a file and is kept from another. The edit's diff comes with its result, ready for a UI.
import { StateBackend } from "@deep/backend-state";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { scriptedModel } from "@deep/testing";
import { ToolMessage } from "@langchain/core/messages";

const model = scriptedModel([
  { call: "grep", args: { pattern: "port", ignore_case: true } },
  { call: "edit_file", args: { file_path: "/server.ini", old_string: "port = 80", new_string: "port = 8080" } },
  { call: "read_file", args: { file_path: "/.env" } },
  "The server now listens on port 8080.",
]);
const filesystem = createFilesystemMiddleware({
  permissions: [{ operations: ["read", "write"], paths: ["/**/.env"], mode: "deny" }],
});
const agent = createAgent({ model, backend: new StateBackend(), middleware: [filesystem] });

const { messages } = await agent.invoke({
  messages: "Move the server to port 8080.",
  files: { "/server.ini": "host = localhost\nport = 80\n", "/.env": "ADMIN_PORT=9000\n" },
});

for (const message of messages.filter((each) => ToolMessage.isInstance(each))) {
  console.log(`${message.name}: ${message.text}\n${message.artifact ?? ""}`);
}
