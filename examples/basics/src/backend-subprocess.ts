// An agent writes a script and runs it in a temporary folder. A command that never ends is cut off.
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { scriptedModel } from "@deep/testing";

const backend = new RestrictedSubprocessBackend({ maxOutputBytes: 40 });
const model = scriptedModel([
  { call: "write_file", args: { file_path: "/sum.sh", content: "echo $((19 + 23))\n" } },
  { call: "execute", args: { command: "sh sum.sh" } },
  "The sum is 42.",
]);

try {
  const agent = createAgent({ model, backend, middleware: [createFilesystemMiddleware()] });
  const { messages } = await agent.invoke({ messages: "Add 19 and 23 with a script" });
  for (const { type, text } of messages) if (text) console.log(`${type}: ${text}`);

  console.log(await backend.execute("yes", { timeoutMs: 200 }));
} finally {
  await backend.close();
}
