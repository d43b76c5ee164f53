export { createToolErrorsMiddleware, type ToolErrorsOptions } from "./tool-errors-middleware.js";
