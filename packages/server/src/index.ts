export { createHandler } from "./create-handler.js";
export type { HandlerOptions } from "./options.js";
