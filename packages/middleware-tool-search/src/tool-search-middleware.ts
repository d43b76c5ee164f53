import { checkOptions, defineMiddleware, type Middleware, type Runtime, type Tool } from "@deep/core";
import { z } from "zod";
import { Catalog } from "./catalog.js";
import { CALL, SEARCH } from "./prompt.js";
import { callTool, createSearchTool } from "./tools.js";
import { fromWire, toWire } from "./translate.js";

export interface ToolSearchOptions {
  /** Tools that stay in every request, such as those that the agent uses most. */
  keepTools?: readonly string[];
  /** It does nothing unless the definitions that it would take out come to this. Default 3,000. */
  minTokens?: number;
}

const optionsSchema = z.strictObject({
  keepTools: z.array(z.string()).optional(),
  minTokens: z.int().nonnegative().optional(),
});

/** Keeps an agent's many tools out of its requests. The model searches for the ones it needs, on any provider. */
export function createToolSearchMiddleware(options: ToolSearchOptions = {}): Middleware {
  checkOptions("createToolSearchMiddleware", optionsSchema, options);
  const { keepTools = [], minTokens = 3000 } = options;
  const unchecked = new Set(keepTools);
  /** For each agent that runs this middleware, by its tools. */
  const catalogs = new WeakMap<readonly Tool[], Catalog | undefined>();

  function catalogOf({ agent }: Runtime): Catalog | undefined {
    // In LangChain's loop a tool cannot learn what other tools there are.
    if (agent.loop !== "deep") return undefined;
    if (!catalogs.has(agent.tools)) {
      const catalog = new Catalog(agent, keepTools);
      catalogs.set(agent.tools, catalog.tokens >= Math.max(1, minTokens) ? catalog : undefined);
    }
    return catalogs.get(agent.tools);
  }

  return defineMiddleware({
    name: "tool-search",
    tools: [createSearchTool(catalogOf), callTool],
    replaceable: true,
    onBuild({ tools }, warn) {
      for (const name of unchecked) {
        if (!tools.some((tool) => tool.name === name))
          warn(`keepTools names "${name}", but the agent has no such tool.`);
      }
      // Subagents are built with this same object, and rightly have fewer tools.
      unchecked.clear();
    },
    wrapModelCall(request, handler) {
      return handler(catalogOf(request.runtime) ? request : { ...request, tools: withoutOurs(request.tools) });
    },
    // Every `wrapModelCall` has had its say by now, so a tool that a filter took away is neither named nor callable.
    async wrapProviderCall(request, handler) {
      const catalog = catalogOf(request.runtime);
      const tools = withoutOurs(request.tools);
      const hasBoth = tools.length === request.tools.length - 2;
      if (!catalog || !hasBoth || !tools.some(({ name }) => catalog.has(name))) return handler({ ...request, tools });
      return fromWire(await handler(toWire(request, catalog)));
    },
  });
}

function withoutOurs(tools: Tool[]): Tool[] {
  return tools.filter(({ name }) => name !== SEARCH && name !== CALL);
}
