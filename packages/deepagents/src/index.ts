// The backends, types, errors and middleware factories are that library's own, so `instanceof` and stored records hold.
export * from "deepagents";
export { createDeepAgent } from "./create-deep-agent.js";
