export { createToolFilterMiddleware, type ToolFilterOptions } from "./tool-filter-middleware.js";
