import type { Runtime, Tool } from "@deep/core";
import type { ToolCall } from "@langchain/core/messages";
import { z } from "zod";

const runRecord = z.object({ hiddenTools: z.array(z.string()) });
const names = z.array(z.string()).catch([]);

export function findTool({ agent }: Runtime, name: string): Tool | undefined {
  return agent.tools.find((tool) => tool.name === name);
}

/** Whether the model could call this tool. LangChain's `createAgent` does not tell, so there every name counts. */
export function isOffered(runtime: Runtime, name: string): boolean {
  const { data: run } = runRecord.safeParse(runtime.readState("_run"));
  if (!run) return true;
  return findTool(runtime, name) ? !run.hiddenTools.includes(name) : addedTools(runtime).includes(name);
}

/** Remembers the tools that a middleware has put in a request, since the agent's own list lacks them. */
export function noteAddedTools(runtime: Runtime, tools: readonly Tool[]): void {
  const known = addedTools(runtime);
  const isNew = (name: unknown): boolean =>
    typeof name === "string" && !known.includes(name) && !findTool(runtime, name);
  const added = tools.map(({ name }) => name).filter(isNew);
  if (added.length > 0) runtime.updateState({ _approvalAddedTools: [...known, ...added] });
}

function addedTools(runtime: Runtime): string[] {
  return names.parse(runtime.readState("_approvalAddedTools") ?? []);
}

/** The arguments as the tool will read them. Guards rely on that form: an alias must not slip past them. */
export function tidyArgs(args: ToolCall["args"], tool: Tool | undefined): ToolCall["args"] {
  return tool && "tidyArgs" in tool && typeof tool.tidyArgs === "function" ? tool.tidyArgs(args) : args;
}
