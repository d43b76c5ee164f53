export { type AskUserOptions, createAskUserMiddleware } from "./ask-user-middleware.js";
export type { AskUser, UserQuestion } from "./types.js";
