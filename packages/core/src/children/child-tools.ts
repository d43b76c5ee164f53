import { DeepError } from "../errors.js";
import { notInRole } from "../loop/prompt.js";
import { defineMiddleware } from "../middleware/define-middleware.js";
import type { Hooks, Middleware, Tool } from "../middleware/types.js";
import { isDefaultTool } from "../tools/default-tool.js";
import type { ChildOptions, Parent } from "./types.js";

/** A child's own tools and, if its list is all that it may use, the names that are `allowed`. */
export function toolsOf(
  parent: Parent,
  listed: ChildOptions["tools"],
  stack: Middleware[],
): { tools: Tool[]; allowed?: Set<unknown> } {
  const ofMiddleware = new Set(parent.middleware.flatMap(({ tools = [] }) => tools));
  const parentTools = parent.tools.filter((tool) => !ofMiddleware.has(tool));
  if (!listed) return { tools: parentTools };

  const names = listed.filter((each) => typeof each === "string");
  const given = listed.filter((each) => typeof each !== "string");
  const tools = given.filter((tool) => !ofMiddleware.has(tool));
  if (names.length === 0 && given.length > 0) return { tools };

  const known = [...tools, ...stack.flatMap((each) => each.tools ?? [])];
  for (const name of names) {
    const found = parentTools.find((tool) => tool.name === name);
    if (known.some((tool) => tool.name === name && !(found && isDefaultTool(tool)))) continue;
    if (found) {
      for (const list of [tools, known]) list.push(found);
    } else if (!parent.depth) {
      // Further down, a missing tool is one that a subagent above has given up.
      const choices = new Set([...known, ...parentTools].map((tool) => tool.name));
      throw new DeepError("invalid_options", `It has no tool "${name}". It can have: ${[...choices].join(", ")}.`);
    }
  }
  return { tools, allowed: new Set([...names, ...given.map(({ name }) => name)]) };
}

/**
 * Puts a stack between two limits. The outer one keeps middleware from describing tools that the child lacks; the inner
 * one catches tools that middleware adds on the way. A child's own subagents inherit both.
 */
export function limitTools(stack: Middleware[], allowed: ReadonlySet<unknown>): Middleware[] {
  const wrapModelCall: Hooks["wrapModelCall"] = (request, handler) =>
    handler({ ...request, tools: request.tools.filter(({ name }) => allowed.has(name)) });
  const level = stack.filter(({ name }) => name.startsWith("role-tools-")).length + 1;
  return [
    defineMiddleware({ name: `role-tools-${level}`, wrapModelCall }),
    ...stack,
    defineMiddleware({
      name: `role-guard-${level}`,
      wrapModelCall,
      beforeToolCall: ({ toolCall: { name } }) => allowed.has(name) || notInRole(name),
    }),
  ];
}
