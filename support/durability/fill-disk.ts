// Fills the small disk that it is given during a run, makes room again, and prints what another worker then finds.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createAgent } from "@deep/core";
import { openSqlite } from "@deep/sqlite";
import { scriptedModel, toolOf } from "@deep/testing";

const [disk = ""] = process.argv.slice(2);
const [path, filler] = [join(disk, "agent.db"), join(disk, "filler")];
const [one, other] = [await openSqlite({ path }), await openSqlite({ path })];
const thread = { configurable: { thread_id: "t" } };

function fill(): string {
  try {
    writeFileSync(filler, Buffer.alloc(16_000_000));
  } catch {
    // The disk is full now.
  }
  return "Filled.";
}

await one.lock.acquire("another key", { timeoutMs: 0 });
const failure = await createAgent({
  model: scriptedModel([{ call: "work" }]),
  tools: [toolOf("work", fill)],
  checkpointer: one.checkpointer,
})
  .invoke({ messages: "Go" }, thread)
  .catch(({ code, message }) => ({ code, message }));
const whileFull = await one.lock.acquire("thread:t", { timeoutMs: 0 }).catch(({ code }) => code);
rmSync(filler);

const texts = [];
for (const [{ checkpointer }, input] of [
  [other, null],
  [one, { messages: "More" }],
] as const) {
  const tools = [toolOf("work", () => "Worked.")];
  const agent = createAgent({ model: scriptedModel(["Done."]), tools, checkpointer, busyTimeoutMs: 0 });
  texts.push((await agent.invoke(input, thread)).messages.map(({ text }) => text));
}
const isOtherKeyHeld = !(await other.lock.acquire("another key", { timeoutMs: 0 }));
console.log(JSON.stringify({ failure, whileFull, texts: texts.at(-1), isOtherKeyHeld }));
