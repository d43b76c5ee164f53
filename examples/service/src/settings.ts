import { type Price, pricesSchema } from "@deep/core/kit";
import { z } from "zod";

export interface Settings {
  databaseUrl: string | undefined;
  sqlitePath: string;
  port: number;
  /** As provider:id. Without one, the replies are scripted. */
  model: string | undefined;
  prices: Record<string, Price>;
  tokenSecret: string | undefined;
}

const MODEL_BY_KEY = { ANTHROPIC_API_KEY: "anthropic:claude-sonnet-4-6", OPENAI_API_KEY: "openai:gpt-5" };

const json = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue("Expected JSON");
    return z.NEVER;
  }
});

const variables = z.object({
  DATABASE_URL: z.string().optional(),
  SQLITE_PATH: z.string().default("service.db"),
  PORT: z.coerce.number().int().min(0).max(65_535).default(8787),
  DEEP_MODEL: z.string().optional(),
  PRICES: json.pipe(pricesSchema).default({}),
  TOKEN_SECRET: z.string().min(32, "TOKEN_SECRET needs at least 32 characters.").optional(),
});

export function settingsFrom(env: NodeJS.ProcessEnv): Settings {
  const { data, error } = variables.safeParse(env);
  if (error) throw new Error(`The environment is not valid:\n${z.prettifyError(error)}`);
  return {
    databaseUrl: data.DATABASE_URL,
    sqlitePath: data.SQLITE_PATH,
    port: data.PORT,
    model: data.DEEP_MODEL || Object.entries(MODEL_BY_KEY).find(([key]) => env[key])?.[1],
    prices: data.PRICES,
    tokenSecret: data.TOKEN_SECRET,
  };
}
