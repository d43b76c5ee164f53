import type { Readable, Writable } from "node:stream";
import type { Agent, Backend } from "@deep/core";
import type { StructuredToolInterface } from "@langchain/core/tools";

/** What `createAgent` or `createDeepAgent` gives. */
export type ServedAgent = Pick<Agent, "options">;

/** One conversation in the editor. */
export interface EditorSession {
  /** It is also the thread's id. */
  readonly id: string;
  /** The project's folder, as an absolute path. */
  readonly cwd: string;
  /** The tools of the editor's MCP servers, named `mcp_SERVER_TOOL`. Those that the agent lacks are added to it. */
  readonly mcpTools: StructuredToolInterface[];
  /**
   * Makes a backend read and write through the editor's buffers. The agent's own backend needs no such call: it is for
   * one that a middleware has for itself.
   */
  readonly withBuffers: (backend: Backend) => Backend;
  /** Runs `listener` when the session ends, after its run has stopped. A throw is printed. */
  readonly onClose: (listener: () => unknown) => void;
}

export interface AcpOptions {
  /** An agent for all sessions, or a function that builds one each time that the editor opens or loads a session. */
  agent: ServedAgent | ((session: EditorSession) => ServedAgent | Promise<ServedAgent>);
  /** Where the editor's messages come from. Default `process.stdin`. */
  input?: Readable;
  /** Where those for the editor go. Default `process.stdout`, and all else that is printed there then goes to stderr. */
  output?: Writable;
}
