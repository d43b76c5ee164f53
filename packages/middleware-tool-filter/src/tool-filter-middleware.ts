import { checkOptions, defineMiddleware, type Middleware, type Tool } from "@deep/core";
import { z } from "zod";
import { turnedOff } from "./prompt.js";

export interface ToolFilterOptions {
  /** The names of the tools to take away. Wins over `include`. */
  exclude?: readonly string[];
  /** The names of the only tools to keep. Default: all. */
  include?: readonly string[];
}

const names = z.array(z.string().min(1)).optional();
const optionsSchema = z
  .strictObject({ exclude: names, include: names })
  .refine(({ exclude, include }) => exclude ?? include, "Pass `exclude`, `include` or both.");

const functionTool = z.object({ function: z.object({ name: z.string() }) });

/** Takes tools away from an agent and its subagents: they are not offered, and a call to one is refused. */
export function createToolFilterMiddleware(options: ToolFilterOptions): Middleware {
  checkOptions("createToolFilterMiddleware", optionsSchema, options);
  const excluded = new Set(options.exclude);
  const included = options.include && new Set(options.include);
  const isAllowed = (name: string): boolean => !excluded.has(name) && (included?.has(name) ?? true);
  const unchecked = new Set([...excluded, ...(included ?? [])]);

  return defineMiddleware({
    name: "tool-filter",
    onBuild({ tools }, warn) {
      const known = tools.map(nameOf);
      for (const name of unchecked) {
        if (!known.includes(name)) warn(`No tool is named "${name}". The agent has: ${known.join(", ") || "none"}.`);
      }
      // Subagents are built with this same object, and rightly have fewer tools.
      unchecked.clear();
    },
    wrapModelCall({ tools, toolChoice, ...request }, handler) {
      const isChoiceGone = typeof toolChoice === "object" && !isAllowed(toolChoice.function.name);
      return handler({
        ...request,
        tools: tools.filter((tool) => isAllowed(nameOf(tool))),
        toolChoice: isChoiceGone ? undefined : toolChoice,
      });
    },
    beforeToolCall: ({ toolCall: { name } }) => isAllowed(name) || turnedOff(name),
  });
}

/** A tool that the provider runs may have only a type, as `{ type: "web_search" }`, or one key, as `{ googleSearch }`. */
function nameOf(tool: Tool): string {
  if (typeof tool.name === "string") return tool.name;
  const type = "type" in tool && typeof tool.type === "string" ? tool.type : undefined;
  return functionTool.safeParse(tool).data?.function.name ?? type ?? Object.keys(tool).join();
}
