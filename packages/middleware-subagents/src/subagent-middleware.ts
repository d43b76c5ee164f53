import {
  appendSystemPrompt,
  DeepError,
  type DefinedTool,
  defineMiddleware,
  defineTool,
  errorMessage,
  type Invocation,
  isDeepAgent,
  type Middleware,
  type Runtime,
} from "@deep/core";
import pLimit, { type LimitFunction } from "p-limit";
import { z } from "zod";
import { buildChild, type Child, type Family } from "./build-child.js";
import { rosterOf, type SubAgent, type SubAgentOptions } from "./options.js";
import { DESCRIPTION_ARGUMENT, SYSTEM_PROMPT, toolDescription } from "./prompt.js";
import { abandonTask, runTask } from "./run-task.js";
import { createSubAgentTransformer, type SubAgentTransformer } from "./subagent-stream.js";

type TaskTool = DefinedTool<"task", { description: string; subagent_type: string }>;

/** The middleware, with the names that type `run.subagents`. */
export type SubAgentMiddleware<Name extends string = string> = Middleware<
  undefined,
  undefined,
  readonly [TaskTool],
  readonly [() => SubAgentTransformer<Name>]
>;

/** Lets the model hand work to subagents with `task`. Each task has a fresh context, under the parent's guards. */
export function createSubAgentMiddleware<const Name extends string = never, HasGeneralPurpose extends boolean = true>(
  options: SubAgentOptions<Name, HasGeneralPurpose> = {},
): NoInfer<SubAgentMiddleware<Name | (HasGeneralPurpose extends true ? "general-purpose" : never)>> {
  const roster = rosterOf(options);
  const { maxDepth = 1, maxParallelTasks = 8, systemPrompt = SYSTEM_PROMPT } = options;
  const slots = new WeakMap<Invocation, LimitFunction[]>();

  /** Each level has slots of its own, so a task never waits for one that its ancestors hold. */
  function slotsFor({ invocation, agent }: Runtime): LimitFunction {
    const levels = slots.get(invocation) ?? [];
    slots.set(invocation, levels);
    return (levels[agent.depth] ??= pLimit(maxParallelTasks));
  }

  function delegation(lineage: SubAgent[]): Middleware[] {
    return lineage.length < maxDepth ? [middlewareUnder(lineage)] : [];
  }

  function middlewareUnder(ancestors: SubAgent[]): SubAgentMiddleware {
    // An agent's list of tools is the same object in all its runs, and no other agent has it.
    const childrenByParent = new WeakMap<object, Map<string, Child>>();

    function build(name: string, parent: Family["parent"], trial?: Family["trial"]): Child {
      try {
        const subagent = roster.get(name);
        if (!subagent) throw new Error("Nobody declared it.");
        return buildChild(subagent, { options, parent, task, ancestors, delegation, trial });
      } catch (cause) {
        const message = `The subagent "${name}" cannot be built. ${errorMessage(cause)}`;
        throw new DeepError("invalid_options", message, { cause });
      }
    }

    function childOf(name: string, { agent }: Runtime): Child {
      const children = childrenByParent.get(agent.tools) ?? new Map<string, Child>();
      const child = children.get(name) ?? build(name, agent);
      childrenByParent.set(agent.tools, children.set(name, child));
      return child;
    }

    const task: TaskTool = defineTool({
      name: "task",
      strict: true,
      description: toolDescription([...roster.values()]),
      schema: z.object({
        description: z.string().regex(/\S/, "Say what the task is").describe(DESCRIPTION_ARGUMENT),
        subagent_type: z.enum([...roster.keys()]),
      }),
      // A task sees what the calls before it wrote, and runs beside other tasks.
      access: () => ({ reads: ["/"] }),
      run({ description, subagent_type: subagent }, runtime, call) {
        const child = childOf(subagent, runtime);
        return slotsFor(runtime)(() => runTask(child, { ...call, subagent, description }, runtime));
      },
      async onAbandoned({ description, subagent_type: subagent }, runtime, call) {
        const role = roster.get(subagent);
        // Only our own loop can be closed. Any other graph would go on with its work.
        if (role && "runnable" in role && !isDeepAgent(role.runnable)) return undefined;
        return abandonTask(childOf(subagent, runtime), { ...call, description }, runtime);
      },
    });

    return defineMiddleware({
      name: "subagents",
      inherit: false,
      tools: [task],
      streamTransformers: [() => createSubAgentTransformer()],
      onBuild(agent, warn) {
        if (ancestors.length > 0) return;
        for (const name of roster.keys()) {
          build(name, agent, { warn: (message) => warn(`Subagent "${name}": ${message}`) });
        }
      },
      wrapModelCall(request, handler) {
        const isOffered = request.tools.some(({ name }) => name === task.name);
        return handler(isOffered ? appendSystemPrompt(request, systemPrompt) : request);
      },
    });
  }

  // `task` takes no name but those of the roster.
  return middlewareUnder([]) as SubAgentMiddleware<never>;
}
