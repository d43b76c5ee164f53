import { StateBackend } from "@deep/backend-state";
import { type Agent, type AgentOptions, createAgent, type Exactly } from "@deep/core";
import type { createApprovalMiddleware } from "@deep/middleware-approval";
import type { RemoteSubAgent, createAsyncSubAgentMiddleware } from "@deep/middleware-async-subagents";
import type { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import type { createMemoryMiddleware } from "@deep/middleware-memory";
import type { createSkillsMiddleware } from "@deep/middleware-skills";
import type { SubAgentMiddleware } from "@deep/middleware-subagents";
import type { createTodoListMiddleware } from "@deep/middleware-todo";
import { SystemMessage } from "@langchain/core/messages";
import { toModel } from "./load-model.js";
import { checkDeepOptions, type DeepAgentOptions, withoutPresetOptions } from "./options.js";
import { buildStack } from "./stack.js";

type Option<Options, Key> = Key extends keyof Options ? Options[Key] : undefined;
type Item<List> = List extends readonly (infer Each)[] ? Each : never;
type Unless<Value, Off, Factory extends (...args: never[]) => unknown> = [Value] extends [Off]
  ? never
  : ReturnType<Factory>;

type Listed<Subagents> = Item<Subagents> | Item<Option<Subagents, "subagents">>;
type Background<Options> =
  | Extract<Listed<Option<Options, "subagents">>, RemoteSubAgent>
  | Option<Options, "asyncSubagents">;
type RoleNames<Subagents> =
  | Extract<Option<Extract<Exclude<Listed<Subagents>, RemoteSubAgent>, object>, "name">, string>
  | (Subagents extends { generalPurposeAgent: false } ? never : "general-purpose");

/** `interruptOn`, unless approval is off or has an `ask`, which decides without an interrupt. */
type Gated<Options> =
  Option<Options, "approval"> extends false | { ask: unknown } ? undefined : Option<Options, "interruptOn">;

/** The built-in middleware that add to the agent's type, of those that the options turn on. */
type BuiltIn<Options> =
  | Unless<Option<Options, "todo">, false, typeof createTodoListMiddleware>
  | Unless<Option<Options, "filesystem">, false, typeof createFilesystemMiddleware>
  | Unless<Option<Options, "skills">, false | undefined, typeof createSkillsMiddleware>
  | Unless<Option<Options, "memory">, false | undefined, typeof createMemoryMiddleware>
  | Unless<Gated<Options>, undefined, typeof createApprovalMiddleware>
  | Unless<Background<Options>, false | undefined, typeof createAsyncSubAgentMiddleware>
  | Unless<Option<Options, "subagents">, false, () => SubAgentMiddleware<RoleNames<Option<Options, "subagents">>>>;

/** A type that is written by hand, such as a bare `DeepAgent`, stands for agents with any tools unless it lists them. */
type OpenTools<Options> = "model" extends keyof Options ? {} : Pick<AgentOptions, Exclude<"tools", keyof Options>>;

export type DeepAgent<Options = {}> = Agent<
  Omit<Options, "middleware"> &
    OpenTools<Options> & { middleware: (Item<Option<Options, "middleware">> | BuiltIn<Options>)[] }
>;

/**
 * Builds an agent that plans, uses files, delegates, and stays inside its window. It is `createAgent` with the default
 * list of middleware, and files in the thread's state unless you give a backend.
 */
export function createDeepAgent<const Options extends DeepAgentOptions>(
  options: Exactly<Options, DeepAgentOptions>,
): DeepAgent<Options> {
  checkDeepOptions(options);
  const { model, systemPrompt, backend = new StateBackend() } = options;
  const agent = createAgent<AgentOptions>({
    ...withoutPresetOptions(options),
    model: toModel(model),
    systemPrompt: joinPrompt(systemPrompt),
    middleware: buildStack(options),
    backend,
  });
  // The stack is chosen at run time; `DeepAgent` makes the same choice from the options' types.
  return agent as unknown as DeepAgent<Options>;
}

function joinPrompt(prompt: DeepAgentOptions["systemPrompt"]): AgentOptions["systemPrompt"] {
  if (typeof prompt !== "object" || SystemMessage.isInstance(prompt)) return prompt;
  return [prompt.prefix, prompt.base, prompt.suffix].filter(Boolean).join("\n\n");
}
