import type { AgentInfo } from "@deep/core";
import { estimateTokens, fieldsOf } from "@deep/core/kit";
import { isStructuredTool, type StructuredToolInterface } from "@langchain/core/tools";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import MiniSearch from "minisearch";

/** Parts `createIssue`, `create_issue` and `create issue` alike. */
const WORD_BREAK = /[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u;

interface Entry {
  name: string;
  description: string;
  parameters: string;
}

/** The tools that stay out of an agent's requests. */
export class Catalog {
  readonly #definitions = new Map<string, string>();
  readonly #entries: Entry[] = [];
  #index: MiniSearch<Entry> | undefined;

  /** Takes the agent's own tools. Those of its middleware are what it works with all the time. */
  constructor({ tools, middleware }: AgentInfo, keepTools: readonly string[]) {
    const fromMiddleware = new Set<unknown>(middleware.flatMap((each) => each.tools ?? []));
    for (const tool of tools) {
      if (isDeferrable(tool) && !fromMiddleware.has(tool) && !keepTools.includes(tool.name)) this.#add(tool);
    }
  }

  /** What the definitions would add to every request. */
  get tokens(): number {
    return estimateTokens([...this.#definitions.values()].join(""));
  }

  has(name: unknown): name is string {
    return typeof name === "string" && this.#definitions.has(name);
  }

  definitionOf(name: string): string {
    return this.#definitions.get(name) ?? "";
  }

  /** The names of the tools that match, best first. */
  search(query: string): string[] {
    if (!this.#index) {
      const tokenize = (text: string): string[] => text.split(WORD_BREAK);
      this.#index = new MiniSearch({ idField: "name", fields: ["name", "description", "parameters"], tokenize });
      this.#index.addAll(this.#entries);
    }
    const isLong = (word: string): boolean => word.length > 3;
    const options = { boost: { name: 3 }, prefix: isLong, fuzzy: (word: string) => isLong(word) && 0.2 };
    return this.#index.search(query, options).map(({ id }) => String(id));
  }

  #add({ name, description, schema }: StructuredToolInterface): void {
    const { $schema: _dialect, ...parameters } = fieldsOf(toJsonSchema(schema));
    this.#definitions.set(name, JSON.stringify({ name, description, parameters }));
    this.#entries.push({ name, description, parameters: Object.keys(fieldsOf(parameters.properties)).join(" ") });
  }
}

/** A tool that the provider defines is known to the model only by that definition. */
function isDeferrable(tool: unknown): tool is StructuredToolInterface {
  // The guard takes any value, whatever its type says.
  return isStructuredTool(tool as never) && !fieldsOf(fieldsOf(tool).extras).providerToolDefinition;
}
