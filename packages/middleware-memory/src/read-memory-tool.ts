import { type DefinedTool, defineTool, type Runtime } from "@deep/core";
import { z } from "zod";
import { startOf } from "./budget.js";
import { continueNote, NOTHING_MORE, READ_DESCRIPTION, unknownMemory } from "./prompt.js";
import type { Source } from "./sources.js";

const PAGE_CHARACTERS = 20_000;
const MAX_OFFSET = 16_000_000;

/** Pages through a memory that `read_file` cannot reach. */
export function createReadMemoryTool(
  sourcesOf: (runtime: Runtime) => readonly Source[],
): DefinedTool<"read_memory", { name: string; offset?: number }> {
  return defineTool({
    name: "read_memory",
    strict: true,
    description: READ_DESCRIPTION,
    schema: z.object({ name: z.string(), offset: z.int().min(0).max(MAX_OFFSET).default(0) }),
    async run({ name, offset }, runtime) {
      const sources = sourcesOf(runtime);
      const memories = await sources.find((source) => source.holds(name))?.read(runtime, offset + PAGE_CHARACTERS);
      const rest = memories?.find(({ source }) => source === name)?.content.slice(offset);
      if (rest === undefined) throw new Error(unknownMemory(name));
      const page = startOf(rest, PAGE_CHARACTERS);
      return page === rest ? page || NOTHING_MORE : `${page}\n${continueNote(name, offset + page.length)}`;
    },
  });
}
