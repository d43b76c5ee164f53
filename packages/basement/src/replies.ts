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
    skill_assets: optional(z.array(asset)),
  })
  .transform(({ target_agents: targetAgents, assets = [], skill_assets: more = [], ...rest }) => ({
    ...rest,
    targetAgents,
    assets: [...assets, ...more],
  }));

export interface List<Item> {
  items: Item[];
  /** Says which items were skipped, if any were. */
  warning?: string;
}

/** The items of a reply, which is a bare list, or has one under `response` or `kind`. */
export function parseList<Item>(bytes: Uint8Array, kind: "memories" | "skills", item: z.ZodType<Item>): List<Item> {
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
  const parsed = Array.isArray(list) ? list.map((each) => item.safeParse(each)) : refuse("is not a list.");
  const items = parsed.flatMap((each) => (each.success ? [each.data] : []));
  const problems = parsed.flatMap(({ error }, index) => (error ? `Item ${index + 1}: ${z.prettifyError(error)}` : []));
  if (problems.length === 0) return { items };
  const details = problems.slice(0, 3).join("\n");
  // With no good item, the API has more likely changed its format, and the thread should keep what it had.
  if (items.length === 0) refuse(`is not valid.\n${details}`);
  return { items, warning: `Skipped ${problems.length} of Basement's ${parsed.length} ${kind}.\n${details}` };
}
