import { readFile, stat } from "node:fs/promises";
import { decodeText, DeepError, detectTextFormat, errorMessage } from "@deep/core";
import { z } from "zod";

const MAX_BYTES = 1_000_000;

/** Reads a file that the user wrote, in which nothing at all counts as `{}`. An error shows `shape` as what it must hold. */
export async function readJsonFile<Value>(path: string, schema: z.ZodType<Value>, shape: string): Promise<Value> {
  try {
    if ((await stat(path)).size > MAX_BYTES) throw new Error("It is larger than 1 MB.");
    const bytes = await readFile(path);
    const format = detectTextFormat(bytes);
    if (!format) throw new Error("It is not text.");
    return schema.parse(JSON.parse(decodeText(bytes, format).trim() || "{}"));
  } catch (cause) {
    const problem = cause instanceof z.ZodError ? z.prettifyError(cause) : errorMessage(cause);
    throw new DeepError("invalid_options", `${path} must hold plain JSON of the form ${shape}.\n${problem}`, { cause });
  }
}
