export { type ClearResultsOptions, createClearResultsMiddleware } from "./clear-results-middleware.js";
