import type { BaseStore } from "@langchain/langgraph";

/** What is remembered of one thread. */
export interface RecallEntry {
  threadId: string;
  title: string;
  summary: string;
  /** An ISO time. */
  updatedAt: string;
}

/** What an index may know of the run that calls it. */
export interface IndexCall {
  signal?: AbortSignal;
  /** The agent's store. */
  store?: BaseStore;
}

/** Keeps each user's entries. No call for one user may see or change another's. */
export interface RecallIndex {
  /** Replaces the user's entry for that thread, if there is one. */
  save(userId: string, entry: RecallEntry, options?: IndexCall): Promise<void>;
  /** The most relevant first. `query` is any text. */
  search(userId: string, query: string, options: IndexCall & { limit: number }): Promise<RecallEntry[]>;
  /** Does nothing if there is no such entry. */
  forgetThread(userId: string, threadId: string, options?: IndexCall): Promise<void>;
  forgetUser(userId: string, options?: IndexCall): Promise<void>;
}
