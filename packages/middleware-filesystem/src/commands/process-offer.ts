import { errorMessage, type ModelRequest, type Runtime, type Tool } from "@deep/core";
import type { AIMessage } from "@langchain/core/messages";
import { readOwn } from "../state.js";
import { isProcessTool } from "../tools/process.js";

/**
 * What LangChain 1.6 throws, with no code, for a tool in the request that has the name of one of the agent's. It is the
 * only sign of a tool that an outer middleware has hidden. The test for a hidden `process` fails if the text changes.
 */
const NAME_IS_TAKEN = /^You have modified a tool .*: process\./;

/**
 * How providers refuse two tools of one name. In LangChain's `createAgent` no hook of ours sees the final request, so
 * this is the only sign of a `process` that a later middleware adds.
 */
const NAME_IS_DOUBLED = /tool names must be unique|duplicate (?:function|tool)|tool process is already defined/i;

const isNamesake = (tool: Tool): boolean => tool.name === "process" && !isProcessTool(tool);

/**
 * Adds `tool` to a request that offers `execute`, unless the program has a `process` of its own. LangChain's
 * `createAgent` takes no two tools of one name, so a middleware that declared this one would break such a program.
 */
export async function sendWithProcessTool<Request extends ModelRequest<unknown>>(
  request: Request,
  tool: Tool,
  handler: (request: Request) => Promise<AIMessage>,
): Promise<AIMessage> {
  const { runtime, tools } = request;
  const hasExecute = tools.some(({ name }) => name === "execute");
  if (!hasExecute || tools.some(isNamesake) || isNameTaken(runtime)) return handler(request);
  try {
    return await handler({ ...request, tools: [...tools, tool] });
  } catch (error) {
    const isClash = [NAME_IS_TAKEN, NAME_IS_DOUBLED].some((sign) => sign.test(errorMessage(error)));
    if (!isClash || runtime.agent.loop !== "langchain") throw error;
    noteNameIsTaken(runtime);
    return handler(request);
  }
}

/** Takes our `process` out of a request that has the program's, which an inner middleware may have added. */
export function giveWayToNamesake<Request extends ModelRequest<unknown>>(request: Request): Request {
  if (!request.tools.some(isNamesake)) return request;
  noteNameIsTaken(request.runtime);
  return { ...request, tools: request.tools.filter((tool) => !isProcessTool(tool)) };
}

/** Whether the model has our `process`, and not none or the program's. */
export function isProcessOffered(runtime: Runtime): boolean {
  return runtime.isOffered("process") && !isNameTaken(runtime);
}

function isNameTaken(runtime: Runtime): boolean {
  return runtime.agent.tools.some(isNamesake) || readOwn(runtime, "_isProcessTaken") === true;
}

function noteNameIsTaken(runtime: Runtime): void {
  if (!readOwn(runtime, "_isProcessTaken")) runtime.updateState({ _isProcessTaken: true });
}
