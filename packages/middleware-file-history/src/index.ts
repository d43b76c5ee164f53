export { createFileHistoryMiddleware, type FileHistoryOptions } from "./file-history-middleware.js";
export { changedFiles, rewindFiles, type RewindFilesOptions } from "./rewind-files.js";
export type { RewoundFiles } from "./restore.js";
