import type { Runtime, Tool } from "@deep/core";

/** `undefined` for a tool that a middleware adds to a request, and for every tool inside LangChain's agent. */
export function findTool({ agent }: Runtime, name: string): Tool | undefined {
  return agent.tools.find((tool) => tool.name === name);
}
