import type { Tool } from "../middleware/types.js";

/** Whether a middleware's tool gives way to another of its name. */
export function isDefaultTool(tool: Tool): boolean {
  return "isDefault" in tool && tool.isDefault === true;
}
