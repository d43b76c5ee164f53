// A worker whose agent makes a set number of calls, each with an effect outside the database and a file inside it.
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { StateBackend } from "@deep/backend-state";
import { createAgent } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { serve } from "./workers.js";

export interface CountingJob {
  thread: string;
  turns: number;
  /** The call of this turn stays in flight until the file exists. With `stall`, it blocks the event loop meanwhile. */
  hold?: { turn: number; untilFile: string; stall?: boolean };
}

export interface CountingResult {
  texts: string[];
  files: string[];
}

await serve(({ checkpointer }, record) => ({
  async count({ thread, turns, hold }: CountingJob): Promise<CountingResult> {
    const model = scriptedModel(async ({ messages }) => {
      const turn = messages.filter(({ type }) => type === "tool").length;
      record({ thread, what: `model ${turn}` });
      await sleep(1);
      return turn < turns ? { call: "charge", args: { turn } } : "Done.";
    });
    const charge = toolOf("charge", async ({ turn }, { backend, idempotencyKey }) => {
      record({ thread, what: `tool ${Number(turn)}`, idempotencyKey });
      while (hold && hold.turn === turn && !existsSync(hold.untilFile)) {
        if (hold.stall) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
        else await sleep(10);
      }
      await backend?.write?.(`/${Number(turn)}.txt`, new TextEncoder().encode("receipt ".repeat(50)));
      await sleep(1);
      return `Charged ${Number(turn)}.`;
    });
    const agent = createAgent({ model, tools: [charge], backend: new StateBackend(), checkpointer });

    // The message has an id, so sending it again resumes its run.
    const config = { configurable: { thread_id: thread } };
    await agent.invoke({ messages: [{ role: "user", content: "Count.", id: "first" }] }, config);
    const { values } = await agent.getState(config);
    return { texts: values.messages.map(({ text }: { text: string }) => text), files: Object.keys(values.files) };
  },
}));
