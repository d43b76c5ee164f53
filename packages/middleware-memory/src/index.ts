export { createMemoryMiddleware, type MemoryOptions } from "./memory-middleware.js";
export type { MemoryLoader } from "./sources.js";
