// An agent runs a command in an E2B sandbox, and the program then reads the file that it made. Needs E2B_API_KEY.
import { E2BSandboxBackend } from "@deep/backend-e2b";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { scriptedModel } from "@deep/testing";

if (!process.env.E2B_API_KEY) {
  console.log("Set E2B_API_KEY to run this example.");
  process.exit(0);
}

const backend = new E2BSandboxBackend({ lifetimeMs: 180_000 });
const model = scriptedModel([{ call: "execute", args: { command: "uname -a > system.txt" } }, "It is in system.txt."]);
const threadId = crypto.randomUUID();

try {
  const agent = createAgent({ model, backend, middleware: [createFilesystemMiddleware()] });
  await agent.invoke({ messages: "Which system is this?" }, { configurable: { thread_id: threadId } });

  const { bytes } = await backend.forThread({ threadId }).read("/system.txt");
  console.log(new TextDecoder().decode(bytes));
} finally {
  await backend.close();
}
