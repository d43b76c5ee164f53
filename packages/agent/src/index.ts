export { createDeepAgent, type DeepAgent } from "./create-deep-agent.js";
export type { DeepAgentOptions, SubAgent } from "./options.js";
export { type RewindOptions, rewindThread } from "./rewind-thread.js";

export { StateBackend } from "@deep/backend-state";
export { type AgentEvent, DeepError, defineMiddleware, defineTool, type Runtime } from "@deep/core";
export { createTerminalAsk, unlessAllowed } from "@deep/middleware-approval";
export { asyncTasksOf } from "@deep/middleware-async-subagents";
