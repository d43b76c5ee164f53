// An agent writes to a real folder, and cannot follow a link that leads out of it.
import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { scriptedModel } from "@deep/testing";

const scratch = await mkdtemp(join(tmpdir(), "deep-example-"));
const rootDir = join(scratch, "project");
try {
  await mkdir(rootDir);
  await writeFile(join(scratch, "private.txt"), "Not for the agent.");
  await symlink("../private.txt", join(rootDir, "shortcut.txt"));

  const model = scriptedModel([
    { call: "write_file", args: { file_path: "/notes/today.md", content: "Water the plants." } },
    { call: "read_file", args: { file_path: "/shortcut.txt" } },
    "I saved the note.",
  ]);
  const backend = new FilesystemBackend({ rootDir });
  const agent = createAgent({ model, backend, middleware: [createFilesystemMiddleware()] });
  const { messages } = await agent.invoke({ messages: "Note that I have to water the plants." });

  for (const { name, text } of messages.filter(({ type }) => type === "tool")) console.log(`${name}: ${text}`);
  console.log("On disk:", await readFile(join(rootDir, "notes/today.md"), "utf8"));
} finally {
  await rm(scratch, { recursive: true });
}
