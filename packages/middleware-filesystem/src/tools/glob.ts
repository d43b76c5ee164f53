import type { DefinedTool } from "@deep/core";
import { z } from "zod";
import * as prompt from "../prompt.js";
import { findFiles } from "../search/find-files.js";
import { inBatches } from "../search/in-batches.js";
import { describeIgnored, explainEmptyGlob } from "../search/near-misses.js";
import { defineFileTool, type ToolSettings } from "./file-tool.js";

const MAX_SHOWN = 1000;

const schema = z.object({ pattern: z.string().min(1).max(1000), path: z.string().default("/") });

export function createGlobTool(settings: ToolSettings): DefinedTool<"glob", z.input<typeof schema>> {
  return defineFileTool(settings, {
    name: "glob",
    schema,
    access: () => ({ reads: ["/"] }),
    async run({ pattern, path }, workspace) {
      workspace.callOptions.purpose = { kind: "glob", pattern, directory: path };
      const notes = new Set<string>();
      const paths: string[] = [];
      const { files, ignored } = await findFiles(workspace, { path, pattern }, notes);
      for await (const file of inBatches(files, (each) => workspace.admit(each))) {
        if (file && paths.length === MAX_SHOWN) return [...paths, prompt.firstOnly(MAX_SHOWN), ...notes].join("\n");
        if (file) paths.push(file.path);
      }
      if (paths.length > 0) return [...paths, ...notes].join("\n");
      const hints = [await explainEmptyGlob(workspace, { path, pattern }), await describeIgnored(workspace, ignored)];
      return [prompt.NO_MATCHES, ...hints, ...notes].filter(Boolean).join("\n");
    },
  });
}
