import { optionKinds } from "@deep/core";
import type { BackendOption } from "@deep/core";
import { z } from "zod";
import { type FilesystemPermission, ruleSchema } from "./permissions.js";

export const TOOL_NAMES = [
  "ls",
  "read_file",
  "write_file",
  "edit_file",
  "delete",
  "glob",
  "grep",
  "execute",
  "process",
] as const;

export type ToolName = (typeof TOOL_NAMES)[number];

export interface FilesystemOptions {
  /** Default: the agent's. */
  backend?: BackendOption;
  /** Replaces the guidance on files. "" adds none, and leaves out the date. The facts about a shell are always added. */
  systemPrompt?: string;
  customToolDescriptions?: Partial<Record<ToolName, string>>;
  /**
   * Default: all. It must hold `read_file`, and `process` needs `execute`. A tool that the backend cannot serve is never
   * offered. By default `process` joins each request; list it to declare it, so that roles and rules can name it.
   */
  tools?: readonly ToolName[];
  /** A longer result of any tool is saved to a file. A token counts as 4 characters. Default 20,000; `null` saves none. */
  toolTokenLimitBeforeEvict?: number | null;
  /** The first rule that matches decides, and no match allows. Of several lists, each must allow. */
  permissions?: readonly FilesystemPermission[] | readonly (readonly FilesystemPermission[])[];
  /** How many matches `grep` gives, unless the call says otherwise. Default 1,000. */
  grepMaxCount?: number;
}

const toolName = z.enum(TOOL_NAMES);
const commonOptions = z.strictObject({
  backend: optionKinds.backend.optional(),
  systemPrompt: z.string().optional(),
  customToolDescriptions: z.partialRecord(toolName, z.string().min(1).optional()).optional(),
  tools: z
    .array(toolName)
    .refine((names) => names.includes("read_file"), 'Must hold "read_file", which opens saved results')
    .optional(),
  toolTokenLimitBeforeEvict: z.int().positive().nullish(),
  grepMaxCount: z.int().positive().optional(),
});

/** Picks the form of `permissions` first, because the error of a union would not say which rule is wrong. */
export function optionsSchemaFor(options: FilesystemOptions | undefined): z.ZodType {
  const rules = z.array(ruleSchema);
  return commonOptions.extend({ permissions: (isNested(options?.permissions) ? z.array(rules) : rules).optional() });
}

export function ruleLists({ permissions = [] }: FilesystemOptions): readonly (readonly FilesystemPermission[])[] {
  return isNested(permissions) ? permissions : [permissions];
}

function isNested(value: FilesystemOptions["permissions"]): value is readonly (readonly FilesystemPermission[])[] {
  return Array.isArray(value?.[0]);
}
