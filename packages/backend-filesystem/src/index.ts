export { FilesystemBackend, type FilesystemBackendOptions } from "./filesystem-backend.js";
