import { StateBackend } from "@deep/backend-state";
import { type AgentEvent, createAgent } from "@deep/core";
import { createSummarizationMiddleware } from "@deep/middleware-summarization";
import { scriptedModel, toolOf } from "@deep/testing";
import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { MemorySaver } from "@langchain/langgraph";

export const messages = (value) => ({ type: "messages", value }) as const;
export const tokens = (value) => ({ type: "tokens", value }) as const;
export const BY_COUNT = { trigger: messages(6), keep: messages(2) };
export const thread = (thread_id = "t") => ({ configurable: { thread_id } });

/** Text of about this many tokens. */
export const words = (count) => "abc ".repeat(count);
export const overflow = () => Object.assign(new Error("prompt is too long"), { status: 400 });
export const texts = (request) => request.messages.map(({ text }) => text);
export const summaryIn = (request) => request.messages.find((each) => each.additional_kwargs.lc_source)?.text;

/** `turns` questions with their answers, and one more question. */
export function chat(turns, padding = "") {
  const pairs = Array.from({ length: turns }, (_, turn) => [
    new HumanMessage({ id: `q${turn}`, content: `q${turn}${padding}` }),
    new AIMessage({ id: `a${turn}`, content: `a${turn}` }),
  ]);
  return [...pairs.flat(), new HumanMessage({ id: "last", content: "last" })];
}

/** A model that calls `work` this many times, and then answers. */
export const working = (calls) => [...Array(calls).fill({ call: "work" }), "Done."];

export function setUp(options, { script, summaries, window, outer = [], inner = [], ...rest }: any = {}) {
  const profile = { maxInputTokens: window };
  const model = scriptedModel(script ?? (() => "Done."), { profile });
  const summarizer = scriptedModel(summaries ?? (() => `S${summarizer.requests.length}`), { profile });
  const events: AgentEvent[] = [];
  const agent = createAgent<any>({
    model,
    tools: [toolOf("work")],
    middleware: [...outer, createSummarizationMiddleware({ model: summarizer, ...options }), ...inner],
    backend: new StateBackend(),
    checkpointer: new MemorySaver(),
    onEvent: (event) => void events.push(event),
    ...rest,
  });
  const run = (input, config = thread()): Promise<any> => agent.invoke(input && { messages: input }, config);
  const warnings = () => events.flatMap((event) => (event.type === "warning" ? [event.message] : []));
  return { agent, run, model, summarizer, events, warnings, last: () => model.requests.at(-1)! };
}
