export type { ResourceLimits } from "./launcher.js";
export { RestrictedSubprocessBackend, type RestrictedSubprocessOptions } from "./subprocess-backend.js";
