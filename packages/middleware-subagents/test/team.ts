import { createAgent } from "@deep/core";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import { scriptedModel } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";

export const config = { configurable: { thread_id: "t" } };

export const task = (subagent_type, description = "Do it.") => ({ call: "task", args: { description, subagent_type } });

export const role = (name, script, fields = {}) => ({
  name,
  description: `The ${name}.`,
  model: scriptedModel(script),
  ...fields,
});

export const resultsOf = ({ messages }) => messages.filter(({ type }) => type === "tool");

/** A parent that follows `script` and then says "Done.". */
export function team(script, subagentOptions = {}, { middleware = [], ...options } = {}) {
  const model = scriptedModel([...script, "Done."]);
  const events = [];
  const agent = createAgent({
    model,
    checkpointer: new MemorySaver(),
    onEvent: (event) => events.push(event),
    middleware: [createSubAgentMiddleware({ retryDelayMs: 0, ...subagentOptions }), ...middleware],
    ...options,
  });
  async function run(input = {}, runConfig = config) {
    const result = await agent.invoke({ messages: "Go.", ...input }, runConfig);
    return { ...result, results: resultsOf(result) };
  }
  return { agent, model, events, run };
}

/** A promise, and the function that resolves it. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

export const resume = (id, description = "Go on.", fields = {}) => ({
  call: "task",
  args: { resume: id, description, ...fields },
});

/** The texts of a request's messages, without the system prompt. */
export const textsOf = ({ messages }) => messages.filter(({ type }) => type !== "system").map(({ text }) => text);
