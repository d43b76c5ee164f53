export { createToolSearchMiddleware, type ToolSearchOptions } from "./tool-search-middleware.js";
