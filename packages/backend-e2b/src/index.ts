export { E2BSandboxBackend } from "./e2b-backend.js";
export type { E2BSandboxOptions } from "./options.js";
