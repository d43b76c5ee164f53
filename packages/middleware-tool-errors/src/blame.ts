import { BackendError, DeepError } from "@deep/core";
import { ToolInputParsingException } from "@langchain/core/tools";

const BAD_PATH_CODES = new Set<unknown>(["ENOENT", "EISDIR", "ENOTDIR", "EEXIST"]);

/** Whether the call was wrong and the tool is sound. Trying the same call again cannot help. */
export function isModelMistake(error: unknown): boolean {
  if (error instanceof BackendError) return error.code !== "unavailable";
  if (error instanceof DeepError) return error.code === "invalid_input";
  if (error instanceof ToolInputParsingException) return true;
  if (!(error instanceof Error) || !("code" in error)) return false;
  // A program that is not installed is ENOENT too.
  return BAD_PATH_CODES.has(error.code) && !("spawnargs" in error);
}
