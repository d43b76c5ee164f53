import { defineTool, errorResult, type Runtime, type Tool } from "@deep/core";
import { z } from "zod";
import type { Catalog } from "./catalog.js";
import * as prompt from "./prompt.js";

const MAX_QUERY_LENGTH = 2000;
const MAX_MATCHES = 5;
const MAX_BY_NAME = 20;
const MAX_OTHER_NAMES = 20;

export function createSearchTool(catalogOf: (runtime: Runtime) => Catalog | undefined): Tool {
  return defineTool({
    name: prompt.SEARCH,
    description: prompt.SEARCH_DESCRIPTION,
    schema: z.object({ query: z.string().max(MAX_QUERY_LENGTH).describe(prompt.QUERY) }),
    run({ query }, runtime) {
      const catalog = catalogOf(runtime);
      if (!catalog) return prompt.nothingFound(query);
      const words = [...new Set(query.split(/[\s,]+/).filter(Boolean))];
      const isByName = words.every((word) => catalog.has(word));
      // A tool that a filter has taken away cannot be found.
      const names = (isByName ? words : catalog.search(query)).filter((name) => runtime.isOffered(name));
      if (names.length === 0) return prompt.nothingFound(query);
      const count = isByName ? MAX_BY_NAME : MAX_MATCHES;
      const definitions = names.slice(0, count).map((name) => catalog.definitionOf(name));
      return prompt.found(definitions, names.slice(count, count + MAX_OTHER_NAMES));
    },
  });
}

/** A call that can be read never reaches this tool: by then it is a call of the tool that it names. */
export const callTool: Tool = defineTool({
  name: prompt.CALL,
  description: prompt.CALL_DESCRIPTION,
  // The arguments are text, since not every provider takes an object of unknown shape.
  schema: z.object({ name: z.string(), arguments: z.string().describe(prompt.ARGUMENTS) }),
  preview: () => ({ refusal: prompt.BAD_CALL }),
  run: (_, __, { id }) => errorResult({ id, name: prompt.CALL }, prompt.BAD_CALL),
});
