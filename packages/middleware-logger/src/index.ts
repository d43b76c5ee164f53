export { createLoggerMiddleware, type LoggerOptions } from "./logger-middleware.js";
export type { LogRecord } from "./record.js";
