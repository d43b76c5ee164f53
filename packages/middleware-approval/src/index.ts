export { type ApprovalOptions, createApprovalMiddleware } from "./approval-middleware.js";
export { createTerminalAsk, type TerminalAskOptions } from "./terminal-ask.js";
export { unlessAllowed } from "./shell/unless-allowed.js";
export type { ApprovalInterrupt, ApprovalRequest, ApprovalRule, Ask, Decision } from "./types.js";
