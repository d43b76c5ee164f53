export { type CompactOptions, type CompactResult, compactThread } from "./compact-thread.js";
export type { ContextSize, SummarizationOptions } from "./options.js";
export { createSummarizationMiddleware } from "./summarization-middleware.js";
