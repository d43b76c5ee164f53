import { createAgent } from "@deep/core";
import { createApprovalMiddleware } from "@deep/middleware-approval";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, MemorySaver } from "@langchain/langgraph";

export const config = { configurable: { thread_id: "t" } };
export const approve = { type: "approve" };
export const edit = (name, args) => ({ type: "edit", editedAction: { name, args } });
export const resultsOf = ({ messages }) => messages.filter(({ type }) => type === "tool");
export const askedIn = (result) => result.__interrupt__[0].value.actionRequests;

export const task = (description, subagent_type = "general-purpose") => ({
  call: "task",
  args: { description, subagent_type },
});

/** A model for an agent and its subagents. Each plays the turns that `jobs` has under its latest message from a user. */
export function modelFor(jobs) {
  return scriptedModel(({ messages }) => {
    const start = messages.findLastIndex(({ text }) => Object.hasOwn(jobs, text));
    return jobs[messages[start].text][messages.slice(start).filter(({ type }) => type === "ai").length] ?? "Done.";
  });
}

/** An agent with the tools `send`, `drop` and `look`, which note their calls in `ran`. */
export function setUp(options, script, { before = [], after = [], tools = [], ...agentOptions }: any = {}) {
  const ran: any[] = [];
  const warnings: string[] = [];
  const model = scriptedModel([...script, "Done."]);
  const agent = createAgent({
    model,
    tools: [...["send", "drop", "look"].map((name) => toolOf(name, (args) => void ran.push([name, args]))), ...tools],
    middleware: [...before, createApprovalMiddleware(options), ...after],
    checkpointer: new MemorySaver(),
    onEvent: (event) => event.type === "warning" && warnings.push(event.message),
    ...agentOptions,
  });
  const start = (more = {}): Promise<any> => agent.invoke({ messages: "Go." }, { ...config, ...more });
  const resume = (value): Promise<any> => agent.invoke(new Command({ resume: value }), config);
  const decide = (...decisions) => resume({ decisions });
  return { agent, model, ran, warnings, start, resume, decide };
}
