import {
  appendSystemPrompt,
  DeepError,
  defineMiddleware,
  errorMessage,
  type Middleware,
  type Runtime,
} from "@deep/core";
import { copyMiddleware } from "@deep/core/kit";
import type { AIMessage } from "@langchain/core/messages";
import { StateSchema } from "@langchain/langgraph";
import { buildChild, type Child, type Family } from "./build-child.js";
import { requestsField, saveRequest } from "./fork/saved-requests.js";
import { rosterOf, type SubAgent, type SubAgentOptions } from "./options.js";
import { SYSTEM_PROMPT, tasksReminder } from "./prompt.js";
import { ownRecords, recordsField } from "./resume/records.js";
import { withSubagentTypes, withTaskIds } from "./resume/tell-ids.js";
import { createSubAgentTransformer, type SubAgentTransformer } from "./subagent-stream.js";
import { createSlots, createTaskTool, type TaskTool } from "./task-tool.js";

const MAX_TASKS_IN_VIEW = 10;

/** The middleware, with the names that type `run.subagents`. */
export type SubAgentMiddleware<Name extends string = string> = Middleware<
  undefined,
  undefined,
  readonly [TaskTool],
  readonly [() => SubAgentTransformer<Name>]
>;

/** Lets the model hand work to subagents with `task`. Each has a context of its own, under the parent's guards. */
export function createSubAgentMiddleware<const Name extends string = never, HasGeneralPurpose extends boolean = true>(
  options: SubAgentOptions<Name, HasGeneralPurpose> = {},
): NoInfer<SubAgentMiddleware<Name | (HasGeneralPurpose extends true ? "general-purpose" : never)>> {
  const roster = rosterOf(options);
  const { maxDepth = 1, maxParallelTasks = 8, systemPrompt = SYSTEM_PROMPT } = options;
  const slotsFor = createSlots(maxParallelTasks);
  const hasForks = [...roster.values()].some(({ mode }) => mode === "fork");
  const stateSchema = new StateSchema({ _tasks: recordsField, ...(hasForks && { _forkRequests: requestsField }) });

  function delegation(lineage: SubAgent[]): Middleware[] {
    return lineage.length < maxDepth ? [middlewareUnder(lineage)] : [];
  }

  function middlewareUnder(ancestors: SubAgent[]): Middleware {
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

    const task = createTaskTool({ roster, childOf, slotsFor });

    return defineMiddleware({
      name: "subagents",
      inherit: false,
      stateSchema,
      tools: [task],
      streamTransformers: [() => createSubAgentTransformer()],
      onBuild(agent, warn) {
        if (ancestors.length > 0) return;
        for (const name of roster.keys()) {
          build(name, agent, { warn: (message) => warn(`Subagent "${name}": ${message}`) });
        }
      },
      async wrapModelCall(request, handler) {
        const isOffered = request.tools.some(({ name }) => name === task.name);
        const reply = await handler(isOffered ? appendSystemPrompt(request, systemPrompt) : request);
        return withSubagentTypes(reply, ownRecords(request.state, request.runtime), [...roster.keys()]);
      },
      async wrapProviderCall(request, handler) {
        const reply = await handler(await withTaskIds(request));
        if (hasForks && request.runtime.agent.loop === "deep" && callsTask(reply)) await saveRequest(request);
        return reply;
      },
      keepInView(runtime) {
        const records = ownRecords({ _tasks: runtime.readState("_tasks") }, runtime);
        const latest = records.filter(({ namespace }) => namespace).slice(-MAX_TASKS_IN_VIEW);
        return latest.length > 0 ? tasksReminder(latest.toReversed()) : undefined;
      },
      async onErase(owner) {
        const ofRoles = [...roster.values()].flatMap((role) => ("runnable" in role ? [] : (role.middleware ?? [])));
        for (const each of ofRoles) await copyMiddleware(each).onErase?.(owner);
      },
    });
  }

  // `task` takes no name but those of the roster, and the state is all private.
  return middlewareUnder([]) as SubAgentMiddleware<never>;
}

/** A malformed call may yet be mended, and a reviewer may change which subagent a call names. */
function callsTask({ tool_calls = [], invalid_tool_calls = [] }: AIMessage): boolean {
  return [...tool_calls, ...invalid_tool_calls].some(({ name }) => name === "task");
}
