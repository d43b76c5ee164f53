export type { CompiledSubAgent, SubAgent, SubAgentOptions } from "./options.js";
export { createSubAgentMiddleware, type SubAgentMiddleware } from "./subagent-middleware.js";
export type { SubAgentRunStream } from "./subagent-stream.js";
