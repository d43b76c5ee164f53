import { existsSync } from "node:fs";
import { type Price, pricesSchema } from "@deep/core/kit";
import { z } from "zod";
import { readJsonFile } from "./json-file.js";

const SHAPE = '{ "allow": [RULE], "prices": { MODEL: { "inputPerMillion", "outputPerMillion" } } }';

// A rule that was copied from a web page may have one, and would then fit no command.
const rule = z.string().refine((text) => !text.includes("\u00a0"), "Replace its no-break space with a plain one");
const settings = z.strictObject({
  allow: z.array(rule).default([]),
  prices: pricesSchema.default({}),
});

export interface Settings {
  allow: string[];
  prices: Record<string, Price>;
}

/** The user's own file. None is read from the project, which could otherwise allow its own commands. */
export async function readSettings(path: string): Promise<Settings> {
  return existsSync(path) ? readJsonFile(path, settings, SHAPE) : settings.parse({});
}
