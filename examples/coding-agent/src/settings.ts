import { existsSync, readFileSync } from "node:fs";
import { DeepError, errorMessage } from "@deep/core";
import { z } from "zod";

const dollars = z.number().nonnegative();
const price = z.strictObject({
  inputPerMillion: dollars,
  outputPerMillion: dollars,
  cacheReadPerMillion: dollars.optional(),
  cacheWritePerMillion: dollars.optional(),
});
const settings = z.strictObject({
  allow: z.array(z.string()).default([]),
  prices: z.record(z.string(), price).default({}),
});

export type Settings = z.infer<typeof settings>;

/** The user's own file. None is read from the project, which could otherwise allow its own commands. */
export function readSettings(path: string): Settings {
  try {
    return settings.parse(existsSync(path) ? JSON.parse(readFileSync(path, "utf8").trim()) : {});
  } catch (cause) {
    const problem = cause instanceof z.ZodError ? z.prettifyError(cause) : errorMessage(cause);
    throw new DeepError("invalid_options", `${path} must hold { "allow": [RULE], "prices": { MODEL: … } }. ${problem}`);
  }
}
