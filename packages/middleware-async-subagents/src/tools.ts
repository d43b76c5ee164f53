import { type DefinedTool, defineTool } from "@deep/core";
import { z } from "zod";
import type { AsyncSubAgentOptions } from "./options.js";
import * as prompt from "./prompt.js";
import { isLive, STATUSES } from "./state.js";
import { findTask, type Runners, TaskBoard } from "./task-board.js";

export type TaskTool =
  | DefinedTool<"start_async_task", { description: string; agentName: string }>
  | DefinedTool<"check_async_task", { taskId: string }>
  | DefinedTool<"update_async_task", { taskId: string; message: string }>
  | DefinedTool<"cancel_async_task", { taskId: string }>
  | DefinedTool<"list_async_tasks", { statusFilter?: "all" | (typeof STATUSES)[number] }>;

const text = z.string().regex(/\S/, "Expected some text");
const aliases = { task_id: "taskId" } as const;

/** Puts the calls of one turn that are about the same task in the model's order. */
const access = ({ taskId }: { taskId: string }): { writes: string[] } => ({ writes: [`/.deep/tasks/${taskId}`] });

export function createTools({ subagents }: AsyncSubAgentOptions, runners: Runners): TaskTool[] {
  const start = defineTool({
    name: "start_async_task",
    strict: true,
    description: prompt.startDescription(subagents),
    schema: z.object({ description: text, agentName: z.enum([...runners.keys()]) }),
    aliases: { agent_name: "agentName", subagent_type: "agentName" },
    // A task sees what the calls before it wrote.
    access: () => ({ reads: ["/"] }),
    async run({ agentName, description }, runtime) {
      return prompt.started((await new TaskBoard(runners, runtime).start(agentName, description)).taskId);
    },
    async onAbandoned({ agentName, description }, runtime) {
      const task = await new TaskBoard(runners, runtime).adopt(agentName, description);
      return task && prompt.started(task.taskId);
    },
  });

  const check = defineTool({
    name: "check_async_task",
    strict: true,
    description: prompt.CHECK_DESCRIPTION,
    schema: z.object({ taskId: z.string() }),
    aliases,
    access,
    async run({ taskId }, runtime) {
      const board = new TaskBoard(runners, runtime);
      const { task, progress, notes } = await board.look(findTask(board.tasks, taskId));
      return prompt.checked(task, progress, notes);
    },
  });

  const update = defineTool({
    name: "update_async_task",
    strict: true,
    description: prompt.UPDATE_DESCRIPTION,
    schema: z.object({ taskId: z.string(), message: text }),
    aliases,
    access,
    async run({ taskId, message }, runtime) {
      const board = new TaskBoard(runners, runtime);
      await board.update(findTask(board.tasks, taskId), message);
      return prompt.updated(taskId);
    },
    async onAbandoned({ taskId }, runtime) {
      const board = new TaskBoard(runners, runtime);
      const known = board.tasks.find((task) => task.taskId === taskId.trim());
      return known && (await board.adoptUpdate(known)) && prompt.updated(taskId);
    },
  });

  const cancel = defineTool({
    name: "cancel_async_task",
    strict: true,
    description: prompt.CANCEL_DESCRIPTION,
    schema: z.object({ taskId: z.string() }),
    aliases,
    access,
    async run({ taskId }, runtime) {
      const board = new TaskBoard(runners, runtime);
      const before = await board.look(findTask(board.tasks, taskId));
      if (!isLive(before.task.status)) return [prompt.alreadyEnded(before.task), ...before.notes].join("\n");
      await board.cancel(before.task);
      return [prompt.cancelled(taskId), ...(await board.look(before.task)).notes].join("\n");
    },
  });

  const list = defineTool({
    name: "list_async_tasks",
    strict: true,
    description: prompt.LIST_DESCRIPTION,
    schema: z.object({ statusFilter: z.enum(["all", ...STATUSES]).optional() }),
    aliases: { status_filter: "statusFilter" },
    async run({ statusFilter = "all" }, runtime) {
      const board = new TaskBoard(runners, runtime);
      const looks = await board.lookAround();
      // News counts as heard once it has been looked at, so it is listed whatever the filter.
      const news = new Set(looks.filter(({ isNews }) => isNews).map(({ task }) => task.taskId));
      const tasks = board.tasks.filter(
        ({ taskId, status }) => [status, "all"].includes(statusFilter) || news.has(taskId),
      );
      return prompt.listed(
        tasks,
        looks.flatMap(({ notes }) => notes),
      );
    },
  });

  return [start, check, update, cancel, list];
}
