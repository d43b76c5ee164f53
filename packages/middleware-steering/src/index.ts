export { createInbox, type InboxOptions } from "./inbox.js";
export { createSteeringMiddleware, type SteeringOptions } from "./steering-middleware.js";
export type { Inbox, InboxMessage } from "./types.js";
