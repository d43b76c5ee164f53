// A run is logged as JSON Lines, with a key redacted on the way.
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAgent } from "@deep/core";
import { createLoggerMiddleware } from "@deep/middleware-logger";
import { scriptedModel, toolOf } from "@deep/testing";

const folder = await mkdtemp(join(tmpdir(), "deep-example-"));
const path = join(folder, "agent.jsonl");

const logger = createLoggerMiddleware({
  path,
  redact: (record) => JSON.parse(JSON.stringify(record).replaceAll(/key-\d+/g, "[key]")),
});
const agent = createAgent({
  model: scriptedModel([{ call: "sign_in", args: { key: "key-12345" } }, "You are signed in."]),
  tools: [toolOf("sign_in")],
  middleware: [logger],
});

await agent.invoke({ messages: "Sign in with key-12345" });
console.log(await readFile(path, "utf8"));
await rm(folder, { recursive: true });
