import { classifyReply, type ModelRequest } from "@deep/core";
import { AIMessage } from "@langchain/core/messages";
import { RunnableBinding } from "@langchain/core/runnables";

/** The request, with its reply kept off the stream until it enters the log. */
export function unstreamed<Request extends ModelRequest>(request: Request): Request {
  const tags = [...(request.tags ?? []), "nostream"];
  if (request.runtime.agent.loop === "deep") return { ...request, tags };
  // LangChain's agent has no `tags`, and some clients' `withConfig` would drop them. Every model is a `Runnable`.
  const model = request.model as RunnableBinding<unknown, AIMessage>["bound"];
  const { bound, config, kwargs } = RunnableBinding.isRunnableBinding(model)
    ? model
    : { bound: model, config: {}, kwargs: {} };
  const tagged = { ...config, tags: [...(config.tags ?? []), ...tags] };
  return { ...request, model: new RunnableBinding({ bound, config: tagged, kwargs }) };
}

/** What the user would get as the answer, or `undefined` if the run goes on after `reply`, or it is no whole answer. */
export function answerIn(reply: object, request: ModelRequest): string | undefined {
  // LangChain's handler gives this in place of a message once a structured answer has been parsed.
  if ("structuredResponse" in reply) return JSON.stringify(reply.structuredResponse);
  if (!AIMessage.isInstance(reply) || classifyReply(reply) !== "complete" || reply.invalid_tool_calls?.length)
    return undefined;

  const [call, ...others] = reply.tool_calls ?? [];
  if (!call) return reply.text;
  // In our loop a structured answer is a lone call to a tool that is not among the agent's.
  const isTool = [...request.tools, ...request.runtime.agent.tools].some(({ name }) => name === call.name);
  const isStructured =
    request.responseFormat && others.length === 0 && !isTool && request.runtime.agent.loop === "deep";
  return isStructured ? JSON.stringify(call.args) : undefined;
}
