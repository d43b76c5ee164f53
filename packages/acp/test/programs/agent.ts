// An agent on SQLite whose model makes the call that a prompt spells out in JSON, and repeats every other message.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serveAcp } from "@deep/acp";
import { createDeepAgent } from "@deep/agent";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { defineTool } from "@deep/core";
import { sleep } from "@deep/core/kit";
import { openSqlite } from "@deep/sqlite";
import { scriptedModel } from "@deep/testing";
import { z } from "zod";

const [, , rootDir = ""] = process.argv;
const storage = await openSqlite({ path: join(rootDir, "threads.db") });

const model = scriptedModel(({ messages }) => {
  console.log("Noise on the console");
  process.stdout.write("Noise on stdout\n");
  const text = messages.at(-1)?.text ?? "";
  return text.startsWith('{"call"') ? JSON.parse(text) : `Heard: ${text}`;
});

const slow = defineTool({
  name: "slow",
  description: "Takes ten minutes, the first time.",
  schema: z.object({}),
  async run(_, { signal }) {
    if (existsSync(join(rootDir, "began"))) return "finished";
    writeFileSync(join(rootDir, "began"), "");
    await sleep(600_000, signal);
    return "late";
  },
});

await serveAcp({
  agent: createDeepAgent({
    model,
    tools: [slow],
    backend: new FilesystemBackend({ rootDir }),
    checkpointer: storage.checkpointer,
    interruptOn: { write_file: true, "mcp_*": true },
  }),
});
await storage.close();
