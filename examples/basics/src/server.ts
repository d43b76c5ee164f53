// A message and its stream, as a client sees them. The handler is a function, so this needs no network.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAgent } from "@deep/core";
import { createRuns } from "@deep/runs";
import { createHandler } from "@deep/server";
import { openSqlite } from "@deep/sqlite";
import { scriptedModel } from "@deep/testing";

const folder = await mkdtemp(join(tmpdir(), "deep-example-"));
const storage = await openSqlite({ path: join(folder, "agent.db") });
const agent = createAgent({ model: scriptedModel(["Hello, Ann."]), checkpointer: storage.checkpointer });
const runs = await createRuns({ agent, storage });
const handler = createHandler({ runs, authenticate: () => "ann" });

function post(path: string, body: object): Promise<Response> {
  const headers = { "content-type": "application/json" };
  return handler(new Request(`http://localhost${path}`, { method: "POST", headers, body: JSON.stringify(body) }));
}

await post("/threads/first/commands", { id: 1, method: "run.start", params: { input: { messages: "Hello" } } });
const events = await post("/threads/first/stream/events", { channels: ["messages", "lifecycle"] });
for await (const text of events.body?.pipeThrough(new TextDecoderStream()) ?? []) {
  process.stdout.write(text);
  if (text.includes('"namespace":[]') && text.includes('"completed"')) break;
}

await runs.close();
await storage.close();
await rm(folder, { recursive: true });
