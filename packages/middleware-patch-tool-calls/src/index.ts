export { createPatchToolCallsMiddleware } from "./patch-tool-calls-middleware.js";
