import type { ToolCall } from "@langchain/core/messages";
import { fieldsOf } from "../fields-of.js";
import type { Runtime, Tool } from "../middleware/types.js";

/** What a call would do: change the file at `path` as the unified `diff` shows, or fail with the error `refusal`. */
export type CallPreview = { path: string; diff: string } | { refusal: string };

/** Asks a tool from `defineTool` what a call would do, without running it. `undefined` if the tool does not say. */
export async function previewToolCall(
  { args }: Pick<ToolCall, "args">,
  tool: Tool | undefined,
  runtime: Runtime,
): Promise<CallPreview | undefined> {
  const { previewCall } = fieldsOf(tool);
  return typeof previewCall === "function" ? previewCall(structuredClone(args), runtime) : undefined;
}
