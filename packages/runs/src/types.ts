import type { Agent, Lock, ModelUsage } from "@deep/core";
import type { ConnectWorker, Price } from "@deep/core/kit";
import type { MessageContent } from "@langchain/core/messages";
import type { BaseCheckpointSaver, BaseStore, ProtocolEvent } from "@langchain/langgraph";

/** A user's thread. One user's thread ids never meet another's. Each id has 1 to 256 characters. */
export interface Where {
  userId: string;
  threadId: string;
}

export type RunStatus = "queued" | "running" | "waiting" | "done" | "stopped" | "failed";

/** A question that a run waits on, such as a request for approval. */
export interface PendingInterrupt {
  id: string;
  value: unknown;
}

/** Why a run failed, or why an answer was refused (`invalid_answer`). It is safe to show to the user. */
export interface RunError {
  code: string;
  message: string;
}

export interface ThreadInfo {
  threadId: string;
  /** That of the thread's latest run. */
  status: RunStatus;
  /** The start of the first message. */
  title: string;
  /** ISO times. */
  createdAt: string;
  updatedAt: string;
  /** The questions that have no answer yet. */
  interrupts: PendingInterrupt[];
  /** Why a run that is `"done"` ended. */
  stopReason?: string;
  error?: RunError;
  /** What was thrown. It may hold your secrets, so it is not for the user. */
  errorDetail?: string;
  /** The number of the newest event. */
  lastSeq: number;
  /** The number of the last event before the latest run. Watch after it to see that run from its start. */
  runAfter: number;
}

/** A change of status. A run that is tried again, or goes to another worker, is `"queued"` in between. */
export interface StatusEvent extends Pick<ThreadInfo, "status" | "interrupts" | "stopReason" | "error"> {
  type: "status";
  seq: number;
  /** Milliseconds since 1970. */
  timestamp: number;
}

/** An event of LangGraph's protocol as plain JSON, or a change of status. `seq` counts a thread's events from 1. */
export type RunEvent = ProtocolEvent | StatusEvent;

export interface Message {
  id: string;
  content: MessageContent;
}

export interface SendOptions {
  /** The message's id in the log. A second message with the same id is ignored. Default: a new one. */
  id?: string;
  /** With `"end"`, the run that is going or waiting finishes first. Default `"next"`. */
  when?: "next" | "end";
}

export interface Receipt {
  /** Watch after this number to see all that follows from the call. */
  after: number;
}

export interface MessageReceipt extends Receipt {
  id: string;
  /** Whether the thread had a message with this id already, so that nothing was done. */
  isRepeat: boolean;
}

export interface WatchOptions {
  /** The `seq` of the last event that you have. Default: start at the oldest that is kept. */
  after?: number;
  /** Ends the watch, without an error. */
  signal?: AbortSignal;
}

export interface UsageQuery {
  userId: string;
  /** Default: all of the user's threads, deleted ones too. */
  threadId?: string;
  /** Counts from the start of this day, in UTC. */
  since?: Date;
}

export interface UserUsage {
  totalTokens: number;
  /** By the `prices` that held at each call. A model without a price adds nothing. */
  cost: number;
  byModel: Record<string, ModelUsage & { cost: number }>;
}

/** What `agent.getState`, `withThread` and the like take. */
export interface ThreadConfig {
  configurable: { thread_id: string; user_id: string; [key: string]: unknown };
  context?: Record<string, unknown>;
}

export interface Runs {
  /** Your agent, with the middleware that counts each user's usage. Use it with `configOf`. */
  readonly agent: Agent;
  /** The config of a thread, with a fresh `context`. */
  configOf(where: Where): Promise<ThreadConfig>;
  /** Makes an empty thread, unless it exists. `send` does this too. Throws `too_many_threads`. */
  create(where: Where): Promise<ThreadInfo>;
  /** Starts a run, or steers or follows the one that is going. Resolves once the message is stored. Throws `queue_full`. */
  send(where: Where, message: MessageContent, options?: SendOptions): Promise<MessageReceipt>;
  /** Answers one of the thread's `interrupts`. Throws `nothing_to_resume` if it does not wait on that one. */
  answer(where: Where, interruptId: string, value: unknown): Promise<Receipt>;
  /** Stops a run that is queued, running or waiting, and waits up to 10 seconds for its worker to let go. */
  stop(where: Where): Promise<void>;
  /** Goes on with a run that was stopped or has failed, and does nothing to any other. Throws `thread_not_found`. */
  resume(where: Where): Promise<Receipt>;
  get(where: Where): Promise<ThreadInfo | undefined>;
  /** The messages that were accepted and may not be in the log yet, oldest first. */
  unlogged(where: Where): Promise<Message[]>;
  /**
   * Gives the events that were missed, then live ones, through any number of runs. The thread need not exist yet. It ends
   * when you leave, the thread is deleted or this is closed. Throws `events_expired` if events after `after` are gone.
   */
  watch(where: Where, options?: WatchOptions): AsyncIterableIterator<RunEvent>;
  /** A user's threads, the latest first. `limit` is 100 by default, and 1,000 at most. */
  list(query: { userId: string; limit?: number; offset?: number }): Promise<ThreadInfo[]>;
  usage(query: UsageQuery): Promise<UserUsage>;
  /** Stops the thread's run and erases the thread. What it spent still counts for the user. Safe to repeat. */
  deleteThread(where: Where): Promise<void>;
  /** Stops the user's runs, and erases all that is stored of them. Safe to repeat. */
  deleteUser(userId: string): Promise<void>;
  /** Lets steps in flight finish, for `timeoutMs` at most (default 25,000), and hands the runs to other workers. */
  close(options?: { timeoutMs?: number }): Promise<void>;
}

export interface RunLimits {
  /** Runs at once on this worker. With 0 it only sends and watches. Default 50. */
  maxRunning?: number;
  /** Runs at once for one user, on all workers together. The rest stay queued. Default 5. */
  maxRunningPerUser?: number;
  /** Messages that wait for a run, of all users together. Default 10,000. */
  maxQueued?: number;
  /** Messages of one user that wait for a run. Default 100. */
  maxQueuedPerUser?: number;
  /** Default 10,000. */
  maxThreadsPerUser?: number;
  /** Tries in a row that save no step, after which a run has failed. Default 5. */
  maxAttempts?: number;
  /** For a message or an answer, as JSON. Default 16 MiB. */
  maxMessageBytes?: number;
}

/** What `openSqlite` and `openPostgres` give. */
export interface RunsStorage {
  checkpointer: BaseCheckpointSaver;
  store: BaseStore;
  lock: Lock;
  connectWorker: ConnectWorker;
}

/** What runs use of the inbox of `@deep/middleware-steering`. */
export interface RunsInbox {
  send(threadId: string, message: MessageContent, options: SendOptions): Promise<unknown>;
  cancel(threadId: string, id: string): Promise<unknown>;
  clear(threadId: string): Promise<unknown>;
}

export interface RunsOptions {
  /** An agent whose checkpointer is the storage's. */
  agent: Pick<Agent, "options" | "config">;
  storage: RunsStorage;
  /** The inbox of the agent's steering middleware. With it, a message reaches the run that is going. */
  inbox?: RunsInbox;
  /** Makes a run's `context`, for each start and takeover. It is never stored. */
  context?: (where: Where) => Record<string, unknown> | Promise<Record<string, unknown>>;
  limits?: RunLimits;
  /** By the model's name, with or without its date. "*" stands for any other model. */
  prices?: Record<string, Price>;
  /** How long events are kept after their run has ended or paused. Default one hour. */
  keepEventsMs?: number;
  /** Erases what you keep of a user elsewhere. It runs once their runs have stopped, and again if it throws. */
  onDeleteUser?: (userId: string) => void | Promise<void>;
  /** Gets each error of a run, or of the worker itself. By default it is printed. */
  onError?: (error: unknown, where: Where | undefined) => void;
}
