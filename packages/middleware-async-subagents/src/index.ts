export { createAsyncSubAgentMiddleware } from "./async-subagent-middleware.js";
export { type AsyncTasks, asyncTasksOf } from "./async-tasks-of.js";
export type { AsyncSubAgentOptions, InProcessSubAgent, RemoteSubAgent } from "./options.js";
export type { AsyncTask } from "./state.js";
