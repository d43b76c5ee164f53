// A worker of `@deep/runs`. Its agent takes three steps, by itself or through a subagent. The second lasts until the
// test makes a file named "go".
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createDeepAgent } from "@deep/agent";
import { createRuns } from "@deep/runs";
import { scriptedModel, toolOf } from "@deep/testing";
import { serve } from "./workers.js";

const GO = join(process.argv[3] ?? "", "go");

await serve((storage, record) => {
  const model = scriptedModel(({ messages }) => {
    const task = messages.find(({ type }) => type === "human")?.text;
    const turn = messages.filter(({ type }) => type === "tool").length;
    record({ thread: "", what: `model ${task} ${turn}` });
    if (task === "crash") process.kill(process.pid, "SIGKILL");
    const delegation = { call: "task", args: { description: "work", subagent_type: "general-purpose" } };
    const steps = [1, 2, 3].map((n) => ({ call: "step", args: { n } }));
    return (task === "delegate" ? [delegation] : steps)[turn] ?? "Done.";
  });
  const step = toolOf("step", async ({ n }, { userId, context, idempotencyKey }) => {
    record({ thread: `${userId} ${JSON.stringify(context)}`, what: `step ${String(n)}`, idempotencyKey });
    if (n === 2) while (!existsSync(GO)) await sleep(20);
    return `step ${String(n)} by ${process.pid}`;
  });
  const opening = createRuns({
    agent: createDeepAgent({ model, tools: [step], checkpointer: storage.checkpointer }),
    storage,
    context: ({ userId }) => ({ token: `${userId}-${process.pid}` }),
    limits: { maxAttempts: 2 },
    onError: () => {},
  });

  async function shutDown(): Promise<void> {
    const closing = (await opening).close();
    record({ thread: "", what: "closing" });
    await closing;
    await storage.close();
    // Nothing else may keep the process alive.
    process.channel?.unref();
  }
  process.once("SIGTERM", () => void shutDown());
  return {
    ready: () => opening.then(() => true),
    /** A signal from outside could land in the middle of a write to SQLite, which would hold up the test too. */
    freeze() {
      record({ thread: "", what: "freezing" });
      process.kill(process.pid, "SIGSTOP");
    },
  };
});
