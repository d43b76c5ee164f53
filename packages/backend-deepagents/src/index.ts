export { DeepAgentsBackend, type DeepAgentsBackendOptions } from "./deepagents-backend.js";
export type { DeepAgentsProtocol } from "./protocol.js";
