import type { DefinedTool, Entry } from "@deep/core";
import { z } from "zod";
import { inBatches } from "../search/in-batches.js";
import { listSorted } from "../search/list-sorted.js";
import * as prompt from "../prompt.js";
import { defineFileTool, type ToolSettings } from "./file-tool.js";

const MAX_SHOWN = 1000;

const schema = z.object({ path: z.string().default("/") });

export function createLsTool(settings: ToolSettings): DefinedTool<"ls", z.input<typeof schema>> {
  return defineFileTool(settings, {
    name: "ls",
    schema,
    aliases: { file_path: "path" },
    access: () => ({ reads: ["/"] }),
    async run({ path }, workspace) {
      const start = await workspace.find(await workspace.toVirtual(path));
      if (start.type === "file") return describe(start);
      const notes = new Set<string>();
      const lines: string[] = [];
      const entries = await listSorted(workspace, start.path, notes);
      for await (const entry of inBatches(entries, (each) => workspace.admit(each))) {
        if (entry && lines.length === MAX_SHOWN) return [...lines, prompt.firstOnly(MAX_SHOWN), ...notes].join("\n");
        if (entry) lines.push(describe(entry));
      }
      return [...lines, ...notes].join("\n") || prompt.isEmpty(start.path);
    },
  });
}

function describe({ path, type, size = 0 }: Entry): string {
  return type === "directory" ? `${path}/ (directory)` : `${path} (${prompt.count(size, "byte")})`;
}
