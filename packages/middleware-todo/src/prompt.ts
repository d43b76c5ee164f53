export const SYSTEM_PROMPT =
  "For work of three or more steps, keep a plan with write_todos. Mark a step in_progress when you start it and " +
  "completed as soon as it is done, and revise the plan as you learn. The plan is not your answer: end with one.";

export const TOOL_DESCRIPTION = "Replace your plan. Always send the whole list.";

export const PLAN_SAVED = "Plan saved.";
