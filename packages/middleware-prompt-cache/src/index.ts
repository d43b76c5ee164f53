export { createPromptCacheMiddleware, type PromptCacheOptions } from "./prompt-cache-middleware.js";
