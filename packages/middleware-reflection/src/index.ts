export { createReflectionMiddleware, type ReflectionOptions } from "./reflection-middleware.js";
