// What the page and the routes under /api agree on.
import type { Message, RunStatus } from "@deep/runs";

export const MAX_UPLOAD_MIB = 10;

export interface Session {
  userId: string;
  /** Unset if the replies are scripted. */
  model?: string;
}

/** What `useStream` does not say of a thread. */
export interface ThreadDetails {
  /** Unset before the first message. */
  status?: RunStatus;
  title?: string;
  error?: string;
  /** The ids of the questions that have no answer yet. */
  unanswered: string[];
  /** The messages that the agent has not taken yet. */
  pending: Message[];
  /** The files that an undo would put back. */
  undoable: string[];
  totalTokens: number;
  /** In dollars. */
  cost: number;
}

export interface StoredFile {
  path: string;
  size: number;
}
