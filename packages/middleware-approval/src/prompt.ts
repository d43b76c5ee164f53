import type { ToolCall } from "@langchain/core/messages";

export const NO_ANSWER = "No decision came in time.";

export const ASK_FAILED = "The reviewer could not be asked.";

export const NO_TERMINAL = "There is no terminal on which to ask for approval.";

export const TOO_MANY_EDITS = "It was changed to another tool too many times.";

export function rejected(tool: string, reason: string | undefined): string {
  return `This call to ${tool} was rejected, and did not run. ${reason || "Do not repeat it unless the user asks."}`;
}

export function notApproved(tool: string): string {
  return `This call to ${tool} did not run: it needs approval, and has none for these arguments.`;
}

export function notOffered(tool: string): string {
  return `The tool ${tool} is not available. Use one of those that you were given.`;
}

const MAX_SHOWN_LENGTH = 2000;

export function edited({ name, args }: ToolCall): string {
  const json = JSON.stringify(args);
  const shown = json.length > MAX_SHOWN_LENGTH ? "the arguments that the call now shows" : json;
  return `A reviewer changed your call on purpose. This is the result of ${name} with ${shown}:\n\n`;
}
