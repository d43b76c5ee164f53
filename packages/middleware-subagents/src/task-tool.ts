import { type DefinedTool, defineTool, errorResult, type Invocation, type Runtime } from "@deep/core";
import pLimit, { type LimitFunction } from "p-limit";
import { z } from "zod";
import type { Child } from "./build-child.js";
import type { CompiledSubAgent, SubAgent } from "./options.js";
import { DESCRIPTION_ARGUMENT, RESUME_ARGUMENT, toolDescription } from "./prompt.js";
import { findTask } from "./resume/find-task.js";
import { abandonTask, runTask, type TaskCall } from "./run-task.js";

type TaskInput = { description: string; subagent_type: string; resume?: string };

export type TaskTool = DefinedTool<"task", TaskInput>;

export interface TaskToolParts {
  roster: ReadonlyMap<string, SubAgent | CompiledSubAgent>;
  childOf: (subagent: string, runtime: Runtime) => Child;
  slotsFor: (runtime: Runtime) => LimitFunction;
}

/** Each level has slots of its own, so a task never waits for one that its ancestors hold. */
export function createSlots(maxParallelTasks: number): TaskToolParts["slotsFor"] {
  const slots = new WeakMap<Invocation, LimitFunction[]>();
  return ({ invocation, agent }) => {
    const levels = slots.get(invocation) ?? [];
    slots.set(invocation, levels);
    return (levels[agent.depth] ??= pLimit(maxParallelTasks));
  };
}

export function createTaskTool({ roster, childOf, slotsFor }: TaskToolParts): TaskTool {
  /** The call with the task that it resumes, or the reason why it cannot run. */
  async function resolve(
    { description, subagent_type: subagent, resume }: TaskInput,
    runtime: Runtime,
    given: Pick<TaskCall, "id" | "state">,
  ): Promise<TaskCall | string> {
    const call = { ...given, subagent, description };
    if (resume === undefined) return call;
    const childNamed = (name: string): Child | undefined => (roster.has(name) ? childOf(name, runtime) : undefined);
    const resumed = await findTask(resume, call, { runtime, childNamed });
    return typeof resumed === "string" ? resumed : { ...call, resumed };
  }

  return defineTool({
    name: "task",
    strict: true,
    description: toolDescription([...roster.values()]),
    schema: z.object({
      description: z.string().regex(/\S/, "Say what the task is").describe(DESCRIPTION_ARGUMENT),
      subagent_type: z.enum([...roster.keys()]),
      resume: z.string().min(1).optional().describe(RESUME_ARGUMENT),
    }),
    // A task sees what the calls before it wrote, and runs beside other tasks.
    access: () => ({ reads: ["/"] }),
    async run(args, runtime, given) {
      const child = childOf(args.subagent_type, runtime);
      const call = await resolve(args, runtime, given);
      if (typeof call === "string") return errorResult({ id: given.id, name: "task" }, call);
      return slotsFor(runtime)(() => runTask(child, call, runtime));
    },
    async onAbandoned(args, runtime, given) {
      const child = childOf(args.subagent_type, runtime);
      // Only our own loop can be closed. Any other graph would go on with its work.
      if (!child.agent) return undefined;
      const call = await resolve(args, runtime, given);
      return typeof call === "string" ? undefined : abandonTask(child, call, runtime);
    },
  });
}
