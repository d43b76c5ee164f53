// A thread that outlives its agent: the file is closed and opened again, as it would be by a new process.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAgent } from "@deep/core";
import { openSqlite } from "@deep/sqlite";
import { scriptedModel } from "@deep/testing";

const folder = await mkdtemp(join(tmpdir(), "deep-example-"));
const model = scriptedModel(["Noted.", "It is on Friday."]);

for (const question of ["The launch is on Friday.", "When is the launch?"]) {
  const { checkpointer, close } = await openSqlite({ path: join(folder, "agent.db") });
  const agent = createAgent({ model, checkpointer });

  const { messages } = await agent.invoke({ messages: question }, { configurable: { thread_id: "launch" } });

  console.log(messages.map(({ text }) => text));
  await close();
}

await rm(folder, { recursive: true });
