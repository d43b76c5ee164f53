export type { ContextSize, SummarizationOptions } from "./options.js";
export { createSummarizationMiddleware } from "./summarization-middleware.js";
