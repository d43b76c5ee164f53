import { CHANGING_TASKS } from "./changing.js";
import { GUIDED_TASKS } from "./guided.js";
import { READING_TASKS } from "./reading.js";
import type { Task } from "./task.js";

export const TASKS: Task[] = [...READING_TASKS, ...CHANGING_TASKS, ...GUIDED_TASKS];
