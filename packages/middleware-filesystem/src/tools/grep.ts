import type { DefinedTool } from "@deep/core";
import { z } from "zod";
import * as prompt from "../prompt.js";
import { findFiles } from "../search/find-files.js";
import { inBatches } from "../search/in-batches.js";
import { compileMatcher } from "../search/matcher.js";
import { narrow } from "../search/narrow.js";
import { describeIgnored, explainEmptyGrep } from "../search/near-misses.js";
import { type FileSearch, MAX_OUTPUT_LENGTH, searchFile } from "../search/search-file.js";
import { defineFileTool, type ToolSettings } from "./file-tool.js";

const MAX_COUNT = 10_000;
const MAX_SECONDS = 120;

const schema = z.object({
  pattern: z
    .string()
    .min(1)
    .max(10_000)
    .regex(/^[^\n]*$/, prompt.ONE_LINE),
  path: z.string().default("/"),
  glob: z.string().max(1000).optional().describe(prompt.ARGUMENTS.glob),
  regex: z.boolean().default(false),
  ignore_case: z.boolean().default(false),
  context: z.int().min(0).max(100).default(0).describe(prompt.ARGUMENTS.context),
  output_mode: z.enum(["content", "files_with_matches", "count"]).default("content"),
  max_count: z.int().min(1).optional(),
});

export function createGrepTool(settings: ToolSettings): DefinedTool<"grep", z.input<typeof schema>> {
  const { grepMaxCount } = settings;
  return defineFileTool(settings, {
    name: "grep",
    schema,
    aliases: { file_path: "path" },
    access: () => ({ reads: ["/"] }),
    async run({ pattern, path, glob, regex, ignore_case: ignoreCase, context, output_mode: mode, ...args }, workspace) {
      const deadline = Date.now() + MAX_SECONDS * 1000;
      const highestCount = Math.max(MAX_COUNT, grepMaxCount);
      const maxCount = Math.min(args.max_count ?? grepMaxCount, highestCount);
      const query = { pattern, regex, ignoreCase };
      workspace.callOptions.purpose = { kind: "grep", pattern, isLiteral: !regex && !ignoreCase && context === 0 };
      const notes = new Set<string>();
      const search: FileSearch = { find: compileMatcher(query), mode, context, deadline, notes };
      const { files: all, ignored } = await findFiles(workspace, { path, ...filterOf(glob) }, notes);
      const files = await narrow(workspace, query, all);

      const blocks: string[] = [];
      let [count, length] = [0, 0];
      for await (const found of inBatches(files, (file) => searchFile(workspace, file, search, maxCount - count + 1))) {
        const hits = found?.hits.slice(0, maxCount - count) ?? [];
        const block = hits.join("\n");
        if (block) blocks.push(mode === "content" ? `${found?.path}:\n${block}` : block);
        count += hits.length;
        length += block.length;
        const ending =
          (found && found.hits.length > hits.length && prompt.stoppedAtCount(maxCount, maxCount < highestCount)) ||
          (length > MAX_OUTPUT_LENGTH && prompt.stoppedAtSize(MAX_OUTPUT_LENGTH)) ||
          (Date.now() > deadline && prompt.stoppedAtTime(MAX_SECONDS));
        if (ending) notes.add(ending);
        if (ending) break;
      }
      if (blocks.length > 0) return [...blocks, ...[...notes].sort()].join("\n");
      const reason =
        (all.length > 0 || notes.size === 0) && (await explainEmptyGrep(workspace, query, { files: all, deadline }));
      const hints = [reason, await describeIgnored(workspace, ignored)];
      return [prompt.NO_MATCHES, ...hints, ...[...notes].sort()].filter(Boolean).join("\n");
    },
  });
}

/** As in ripgrep, a glob with no slash holds at any depth, and one that starts with "!" leaves files out. */
function filterOf(glob: string | undefined): { pattern: string; exclude?: string } {
  const anywhere = (each: string): string => (each.includes("/") ? each : `**/${each}`);
  if (!glob) return { pattern: "**" };
  return /^![^(]/.test(glob) ? { pattern: "**", exclude: anywhere(glob.slice(1)) } : { pattern: anywhere(glob) };
}
