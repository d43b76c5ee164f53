import { createAgent } from "../agent/create-agent.js";
import type { Agent, AgentOptions } from "../agent/types.js";
import { DeepError } from "../errors.js";
import { limitTools, toolsOf } from "./child-tools.js";
import { stackOf } from "./child-stack.js";
import type { ChildOptions, Parent } from "./types.js";

/**
 * Builds a subagent that runs under its parent's guards. It has the parent's middleware and backend, and by default its
 * model and tools. Throws `invalid_options` if it cannot work under this parent.
 */
export function deriveAgent(parent: Parent, options: ChildOptions): Agent {
  const { startedBy, tools: listed, middleware, innermost, adaptInherited, trial, ...rest } = options;
  // During the parent's build, its model may not have loaded yet.
  const model = options.model ?? parent.model ?? (trial && neverLoaded);
  if (!model) throw new DeepError("invalid_options", `The parent's model is not known here. Give "${rest.name}" one.`);

  const stack = stackOf(parent, { startedBy, middleware, innermost, adaptInherited, trial });
  const { tools, allowed } = toolsOf(parent, listed, stack);
  return createAgent<AgentOptions>({
    ...rest,
    model,
    tools,
    middleware: allowed ? limitTools(stack, allowed) : stack,
    backend: options.backend ?? parent.backend,
    wholeCheckpoints: options.wholeCheckpoints ?? parent.wholeCheckpoints,
    saveTimeoutMs: options.saveTimeoutMs ?? parent.saveTimeoutMs,
  });
}

function neverLoaded(): Promise<never> {
  return Promise.reject(new Error("A trial build is never run."));
}
