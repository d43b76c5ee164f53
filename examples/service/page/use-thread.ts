import type { ApprovalInterrupt } from "@deep/middleware-approval";
import type { UserQuestion } from "@deep/middleware-ask-user";
import type { Todo } from "@deep/middleware-todo";
import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { useStream, type UseStreamReturn } from "@langchain/react";
import { useEffect, useRef, useState } from "react";
import useSWR from "swr";
import type { ThreadDetails } from "../src/routes/types.js";
import { client, connection, describeError, refresh } from "./api.js";

const RECONNECT_MS = 1000;

interface State {
  messages: BaseMessage[];
  todos?: Todo[];
}

export type Question = ApprovalInterrupt | UserQuestion;
export type Stream = UseStreamReturn<State, Question>;

export interface Thread {
  stream: Stream;
  /** Unset until it has loaded. */
  details: ThreadDetails | undefined;
  /** Those that are still open. The stream also keeps one that was answered in another tab. */
  questions: Stream["interrupts"];
  isOffline: boolean;
  /** Why the last message or the run has failed. */
  error: string | undefined;
  send: (text: string) => void;
  stop: () => Promise<void>;
  /** Sends a message again that did not arrive, or goes on with a run that was stopped or has failed. */
  retry: () => void;
}

export function useThread(threadId: string): Thread {
  const [isOffline, setOffline] = useState(false);
  const [unsent, setUnsent] = useState<HumanMessage>();
  const { data: details } = useSWR<ThreadDetails>(`/api/threads/${threadId}`);
  const stream = useStream<State, Question>({
    ...connection,
    assistantId: "agent",
    threadId,
    maxReconnectAttempts: Infinity,
    reconnectDelayMs: () => RECONNECT_MS,
    onReconnect: () => setOffline(true),
    onConnected: () => setOffline(false),
    onCreated() {
      setUnsent(undefined);
      refresh();
    },
  });
  const askedIds = stream.interrupts.map(({ id }) => id).join();
  useEffect(refresh, [stream.messages.length, stream.isLoading, askedIds, isOffline]);
  useLeaveWhenDeleted(details);

  function submit(message: HumanMessage): void {
    setUnsent(message);
    void stream.submit({ messages: [message] });
  }

  function retry(): void {
    // The message keeps its id, so it runs once even if it did arrive.
    if (unsent) submit(unsent);
    else if (details?.status === "stopped" || details?.status === "failed") void stream.submit(null);
    else location.reload();
  }

  const failure = details?.status === "failed" && !stream.isLoading ? details.error : undefined;
  return {
    stream,
    details,
    questions: stream.interrupts.filter(({ id = "" }) => details?.unanswered.includes(id)),
    isOffline,
    error: stream.error ? describeError(stream.error) : failure,
    send: (content) => submit(new HumanMessage({ id: crypto.randomUUID(), content })),
    // The hook's own `stop` does nothing to a run that it did not start. The server needs no id for the run.
    stop: () => client.runs.cancel(threadId, "current"),
    retry,
  };
}

/** Goes to a new thread when another tab has deleted this one. */
function useLeaveWhenDeleted(details: ThreadDetails | undefined): void {
  const exists = details?.status !== undefined;
  const existed = useRef(false);
  useEffect(() => {
    if (existed.current && !exists) location.hash = "";
    existed.current = exists;
  }, [exists]);
}
