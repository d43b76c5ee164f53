export { createModelFallbackMiddleware, type ModelFallbackOptions } from "./model-fallback-middleware.js";
