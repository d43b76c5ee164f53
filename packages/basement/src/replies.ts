import { DeepError } from "@deep/core";
import { z } from "zod";

export interface BasementMemory {
  name: string;
  content: string;
}

export interface BasementSkill {
  name: string;
  description?: string;
  /** The text of its `SKILL.md`. */
  content: string;
  /** Its folder. */
  path?: string;
  license?: string;
  compatibility?: string;
  metadata?: Record<string, unknown>;
  targetAgents?: string[];
  /** Each has its text, or a path for `readAsset`. */
  assets: { path: string; content?: string; storagePath?: string }[];
}

/** The API sends `null` for a field that is not set. */
const optional = <Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> =>
  schema.nullish().transform((value) => value ?? undefined);
const text = optional(z.string());
const content = z
  .string()
  .nullable()
  .transform((value) => value ?? "");

export const memorySchema: z.ZodType<BasementMemory> = z.object({ name: z.string(), content });

const asset = z
  .object({ path: z.string(), content: text, storage_path: text })
  .transform(({ storage_path: storagePath, ...rest }) => ({ ...rest, storagePath }));

export const skillSchema: z.ZodType<BasementSkill> = z
  .object({
    name: z.string(),
    description: text,
    content,
    path: text,
    license: text,
    compatibility: text,
    metadata: optional(z.record(z.string(), z.unknown())),
    target_agents: optional(z.array(z.string())),
    assets: optional(z.array(asset)),
  })
  .transform(({ target_agents: targetAgents, assets = [], ...rest }) => ({ ...rest, targetAgents, assets }));

/** The items of a reply, which is a bare list, or has one under `response` or `kind`. */
export function parseList<Item>(bytes: Uint8Array, kind: "memories" | "skills", item: z.ZodType<Item>): Item[] {
  const refuse = (problem: string): never => {
    throw new DeepError("invalid_response", `Basement's list of ${kind} ${problem}`);
  };
  let reply: unknown;
  try {
    reply = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    // The parser's message quotes the reply, which may quote the token.
    refuse("is not JSON.");
  }
  const list: unknown = Array.isArray(reply) ? reply : (Object(reply).response ?? Object(reply)[kind]);
  const { data, error } = z.array(item).safeParse(list);
  return data ?? refuse(`is not valid.\n${z.prettifyError({ issues: error?.issues.slice(0, 3) ?? [] })}`);
}
