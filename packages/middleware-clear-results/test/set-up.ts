import { createDeepAgent } from "@deep/agent";
import { createFileRecord } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { onTestFinished, vi } from "vitest";

const thread = { configurable: { thread_id: "t" } };
/** Clears at the sixth log: four go, and the newest two stay. */
export const SMALL = { keepTokens: 1500, batchTokens: 3800 };

/** Text of about 1,000 tokens. */
export const bulk = (label) => `${label} ${"abc ".repeat(1000)}`;
export const times = (count, step) => Array(count).fill(step);
export const resultsIn = ({ messages }) => messages.filter(({ type }) => type === "tool").map(({ text }) => text);
export const isCleared = (text) => text.includes("was cleared");
export const pathIn = (note) => /\/\.deep\/cleared\/\w+/.exec(note)?.[0];

/** A file of 100 lines and about 1,000 tokens. */
export function fileOf(label) {
  const lines = Array.from({ length: 100 }, (_, line) => `${label} ${line} ${"abc ".repeat(9)}`);
  return createFileRecord(Buffer.from(lines.join("\n")));
}

export function logTool(name = "logs") {
  let count = 0;
  return toolOf(name, () => bulk(`${name} ${++count}`));
}

export function setUp(script, options: any = {}) {
  const model = scriptedModel(script);
  const events: any[] = [];
  const checkpointer = options.checkpointer ?? new MemorySaver();
  const onEvent = (event) => void events.push(event);
  const agent = createDeepAgent({ model, tools: [logTool()], clearResults: SMALL, onEvent, ...options, checkpointer });
  return {
    model,
    checkpointer,
    say: (messages, rest = {}): Promise<any> => agent.invoke({ messages, ...rest }, thread),
    clearings: () => events.filter(({ type }) => type === "results_cleared"),
    events,
    last: () => resultsIn(model.requests.at(-1)!),
  };
}

/** Gives a function that moves the clock on. */
export function stopClock() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  return (minutes) => vi.setSystemTime(Date.now() + minutes * 60_000);
}
