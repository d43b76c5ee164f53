import {
  appendSystemPrompt,
  checkOptions,
  type DefinedTool,
  defineMiddleware,
  defineTool,
  type Middleware,
  type Tool,
} from "@deep/core";
import { z } from "zod";
import { PLAN_SAVED, SYSTEM_PROMPT, TOOL_DESCRIPTION } from "./prompt.js";

const MAX_TODOS = 200;
const MAX_TODO_LENGTH = 2000;

const todo = z.object({ content: z.string(), status: z.enum(["pending", "in_progress", "completed"]) });
const stateSchema = z.object({ todos: z.array(todo).default([]) });

export type Todo = z.infer<typeof todo>;

export interface TodoListOptions {
  /** Replaces the guidance on when to plan. "" adds none. */
  systemPrompt?: string;
  toolDescription?: string;
}

const optionsSchema = z.strictObject({ systemPrompt: z.string().optional(), toolDescription: z.string().optional() });

/** Lets the model keep a plan with `write_todos`. The plan is `todos` in state, and outlasts a summary. */
export function createTodoListMiddleware(
  options: TodoListOptions = {},
): Middleware<
  typeof stateSchema,
  Middleware["contextSchema"],
  readonly (Tool | DefinedTool<"write_todos", { todos: Todo[] }>)[]
> {
  checkOptions("createTodoListMiddleware", optionsSchema, options);
  const { systemPrompt = SYSTEM_PROMPT, toolDescription = TOOL_DESCRIPTION } = options;

  const writeTodos = defineTool({
    name: "write_todos",
    strict: true,
    description: toolDescription,
    schema: z.object({
      todos: z.array(todo.extend({ content: z.string().min(1).max(MAX_TODO_LENGTH) })).max(MAX_TODOS),
    }),
    run({ todos }, runtime) {
      runtime.updateState({ todos });
      return PLAN_SAVED;
    },
  });

  return defineMiddleware({
    name: "todo",
    replaceable: true,
    stateSchema,
    tools: [writeTodos],
    wrapModelCall(request, handler) {
      const isOffered = request.tools.some(({ name }) => name === writeTodos.name);
      return handler(isOffered ? appendSystemPrompt(request, systemPrompt) : request);
    },
  });
}
