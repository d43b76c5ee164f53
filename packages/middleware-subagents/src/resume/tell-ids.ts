import { type ModelRequest, withToolCalls } from "@deep/core";
import { blocksOf, describeModel, fieldsOf, withFields } from "@deep/core/kit";
import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { idNote } from "../prompt.js";
import { recordNamed, type TaskRecord } from "./records.js";

/**
 * Few providers show a model the ids of its calls, so each task's result gets a line with the task's id. Programs parse
 * these results, so the line is in the request alone. A model with no name is a program too, and has the call's id.
 */
export async function withTaskIds<Request extends ModelRequest<unknown>>(request: Request): Promise<Request> {
  if (!request.messages.some(taskIdOf)) return request;
  const { name } = await describeModel(request.model, request.runtime);
  return name === undefined ? request : { ...request, messages: request.messages.map(withId) };
}

function withId(message: BaseMessage): BaseMessage {
  const id = taskIdOf(message);
  if (!id) return message;
  const [{ content }, text] = [message, idNote(id)];
  const noted = typeof content === "string" ? `${content}\n\n${text}` : [...blocksOf(message), { type: "text", text }];
  return withFields(message, { content: noted });
}

function taskIdOf(message: BaseMessage): string | undefined {
  if (message.name !== "task" || !ToolMessage.isInstance(message)) return undefined;
  const { taskId } = fieldsOf(message.artifact);
  return typeof taskId === "string" ? taskId : undefined;
}

/** Guards and approvals tell tasks apart by `subagent_type`, so a call that resumes one gets it before they look. */
export function withSubagentTypes(reply: AIMessage, records: readonly TaskRecord[], subagents: string[]): AIMessage {
  // Inside LangChain's agent, a handler may give a structured response in place of a reply.
  if (!AIMessage.isInstance(reply)) return reply;
  const asked = reply.tool_calls ?? [];
  const calls = asked.map((call) => {
    if (!lacksType(call)) return call;
    // With an id that is unknown, any name will do. It gets the call past the schema, to the error that lists the ids.
    const { subagent } = recordNamed(call.args.resume, records) ?? {};
    const subagent_type = subagents.find((name) => name === subagent) ?? subagents[0];
    return { ...call, args: { ...call.args, subagent_type } };
  });
  const isSame = calls.every((call, index) => call === asked[index]);
  return isSame ? reply : withToolCalls(reply, calls, reply.invalid_tool_calls);
}

/** Whether a call resumes a task, and does not say whose. */
function lacksType({ name, args }: ToolCall): boolean {
  return name === "task" && Boolean(args.resume) && !args.subagent_type;
}
