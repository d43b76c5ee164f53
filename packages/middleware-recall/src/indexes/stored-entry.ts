import { DeepError } from "@deep/core";
import { z } from "zod";
import type { RecallEntry } from "../recall-index.js";

const VERSION = 1;

const entrySchema = z.object({ threadId: z.string(), title: z.string(), summary: z.string(), updatedAt: z.string() });

/** JSON escapes NUL and half characters, which databases refuse or change. */
export function serializeEntry({ threadId, title, summary, updatedAt }: RecallEntry): string {
  return JSON.stringify({ version: VERSION, threadId, title, summary, updatedAt });
}

export function parseEntry(json: unknown): RecallEntry {
  const stored: { version?: unknown } = typeof json === "string" ? JSON.parse(json) : {};
  if (stored.version === VERSION) return entrySchema.parse(stored);
  const message = `The recall index holds an entry of version ${JSON.stringify(stored.version)}, not ${VERSION}.`;
  throw new DeepError("unsupported_format", `${message} Upgrade @deep/middleware-recall.`);
}

/** What an entry is found by. */
export function searchableText({ title, summary }: RecallEntry): string {
  return wellFormed(`${title}\n${summary}`);
}

export function wellFormed(text: string): string {
  return text.replaceAll("\0", " ").replace(/\p{Surrogate}/gu, " ");
}
