export { createFilesystemMiddleware } from "./filesystem-middleware.js";
export type { FilesystemOptions } from "./options.js";
export type { FilesystemPermission } from "./permissions.js";
