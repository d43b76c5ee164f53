export { serveAcp } from "./serve-acp.js";
export type { AcpOptions, EditorSession } from "./types.js";
