import type { ContentBlock, HumanMessage } from "@langchain/core/messages";

/** "next" enters before the next model call, and "end" when the agent would stop. */
export type When = "next" | "end";

export interface InboxMessage {
  /** Also its id in the thread's log. */
  id: string;
  content: string | ContentBlock[];
  when: When;
  /** An ISO time. */
  sentAt: string;
}

export interface SendOptions {
  /** Default "next". */
  when?: When;
  /** Default: the message's own, or a new one. A message that is sent twice under one id arrives once. */
  id?: string;
}

/** Holds a person's messages for a thread until its agent takes them. */
export interface Inbox {
  /** Resolves once the message is stored. Throws `inbox_full` if the thread has no room for it. */
  send(threadId: string, message: InboxMessage["content"] | HumanMessage, options?: SendOptions): Promise<InboxMessage>;
  /** The messages that still wait, oldest first. */
  list(threadId: string): Promise<InboxMessage[]>;
  /** Takes a message back. Returns `false` if the agent has taken it already, or if there is none with that id. */
  cancel(threadId: string, id: string): Promise<boolean>;
  /** Erases all that the inbox holds for a thread. Call it when you delete the thread. */
  clear(threadId: string): Promise<void>;
}
