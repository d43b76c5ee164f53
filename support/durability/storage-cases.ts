// Kinds of work that would each store a square of their size, if a step saved all that came before it.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { createDeepAgent } from "@deep/agent";
import { createBudgetMiddleware } from "@deep/middleware-budget";
import { scriptedModel, type ScriptStep, toolOf } from "@deep/testing";
import type { BaseMessage } from "@langchain/core/messages";
import type { BaseCheckpointSaver } from "@langchain/langgraph";

interface Work {
  checkpointer: BaseCheckpointSaver;
  config: { configurable: { thread_id: string } };
  size: number;
}

const KB = 1024;
const END = "(end)";
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** Each does its work on one thread, and throws unless the thread then loads with all of it. */
export const STORAGE_CASES = {
  async growingFile({ checkpointer, config, size }) {
    const lines = Array.from({ length: size }, (_, n) => `${textOf(n, KB - 1)}\n`);
    const edits = lines.map((line) => ({
      call: "edit_file",
      args: { file_path: "/notes.md", old_string: END, new_string: line + END },
    }));
    const create = { call: "write_file", args: { file_path: "/notes.md", content: END } };
    const agent = createDeepAgent({ model: modelOf([create, ...edits, "Done."]), checkpointer, maxTurns: size + 2 });

    await agent.invoke({ messages: "Keep notes." }, config);

    assert.equal((await agent.getState(config)).values.files["/notes.md"].content, lines.join("") + END);
  },

  async stops({ checkpointer, config, size }) {
    let stop = new AbortController();
    const work = toolOf("work", ({ n }) => textOf(Number(n), KB));
    const wait = toolOf("wait", async () => {
      // The stop comes in the middle of a step, once the call beside this one has been saved.
      while (!(await checkpointer.getTuple(config))?.pendingWrites?.length) await new Promise(setImmediate);
      stop.abort();
      stop.signal.throwIfAborted();
    });
    const script = Array.from({ length: size }, (_, n) => [{ call: "work", args: { n } }, { call: "wait" }]);
    const agent = createDeepAgent({ model: modelOf(script), tools: [work, wait], checkpointer });

    for (let n = 0; n < size; n++) {
      stop = new AbortController();
      const run = agent.invoke({ messages: textOf(-n, KB) }, { ...config, signal: stop.signal });
      await assert.rejects(run, { name: "AbortError" });
    }

    assert.equal(countResults((await agent.getState(config)).values, "work"), size);
  },

  async budget({ checkpointer, config, size }) {
    const usage = { inputTokens: 1000, outputTokens: 10 };
    const turns = [
      { calls: [{ call: "work" }, { call: "work" }, { call: "work" }], usage },
      { text: "Done.", usage },
    ];
    const agent = createDeepAgent({
      model: modelOf([...Array.from({ length: size }, () => turns).flat(), ...turns]),
      tools: [toolOf("work")],
      middleware: [createBudgetMiddleware({ thread: { maxToolCalls: 3 * size } })],
      checkpointer,
    });

    // The last run is refused its calls only if every earlier one was counted.
    for (let n = 0; n <= size; n++) await agent.invoke({ messages: "Go on." }, config);

    assert.equal(countResults((await agent.getState(config)).values, "work"), 3 * size);
  },

  async orderedCalls({ checkpointer, config, size }) {
    // Calls that write one path run one after another.
    const step = Object.assign(toolOf("step"), { access: () => ({ writes: ["/"] }) });
    const calls = Array.from({ length: size }, () => ({ call: "step" }));
    const agent = createDeepAgent({ model: modelOf([calls, "Done."]), tools: [step], checkpointer });

    await agent.invoke({ messages: "Take every step." }, config);

    const { values, metadata } = await agent.getState(config);
    assert.equal(countResults(values, "step"), size);
    assert.ok(Number(metadata?.step) > size);
  },

  async image({ checkpointer, config, size }) {
    const content = Buffer.concat([Buffer.from(PIXEL, "base64"), bytesOf(0, 100 * KB)]).toString("base64");
    const time = new Date(0).toISOString();
    const files = { "/chart.png": { content, encoding: "base64" as const, created_at: time, modified_at: time } };
    const reads = Array.from({ length: size }, () => ({ call: "read_file", args: { file_path: "/chart.png" } }));
    const agent = createDeepAgent({ model: modelOf([...reads, "Done."]), checkpointer, maxTurns: size + 1 });

    await agent.invoke({ messages: "Watch the chart.", files }, config);

    const messages: BaseMessage[] = (await agent.getState(config)).values.messages;
    assert.equal(messages.filter((message) => JSON.stringify(message.content).includes(content)).length, size);
  },
} satisfies Record<string, (work: Work) => Promise<void>>;

/** Its window is too large to summarize. */
function modelOf(script: ScriptStep[]) {
  return scriptedModel(script, { profile: { maxInputTokens: 1e9 }, record: false });
}

function countResults({ messages }: { messages: BaseMessage[] }, tool: string): number {
  return messages.filter((message) => message.name === tool && "status" in message && message.status === "success")
    .length;
}

function bytesOf(seed: number, length: number): Buffer {
  return createHash("shake256", { outputLength: length }).update(String(seed)).digest();
}

function textOf(seed: number, length: number): string {
  return bytesOf(seed, length).toString("base64").slice(0, length);
}
