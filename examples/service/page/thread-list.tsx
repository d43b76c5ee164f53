import type { Thread } from "@langchain/langgraph-sdk";
import { SquarePen, Trash2, Waves } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import type { Session } from "../src/routes/types.js";
import { client } from "./api.js";
import { useAct } from "./toasts.js";

const PAGE_SIZE = 50;
const MAX_THREADS = 1000;
const POLL_MS = 5000;
const STATUS_LABELS: Record<string, string> = { busy: "Working", interrupted: "Waiting for you", error: "Failed" };

interface Props {
  session: Session;
  openId: string;
  onChoose: () => void;
}

export function ThreadList({ session, openId, onChoose }: Props): ReactNode {
  const act = useAct();
  const [limit, setLimit] = useState(PAGE_SIZE);
  const { data: threads, error } = useSWR<Thread[], unknown>(
    ["threads", limit],
    () => client.threads.search({ limit }),
    {
      refreshInterval: POLL_MS,
      keepPreviousData: true,
    },
  );

  function remove(thread: Thread): void {
    if (!confirm(`Delete “${titleOf(thread)}”? Your files stay.`)) return;
    act(async () => {
      await client.threads.delete(thread.thread_id);
      if (thread.thread_id === openId) location.hash = "";
    });
  }

  return (
    <nav className="threads" aria-label="Threads">
      <div className="brand">
        <Waves className="logo" /> Deep Notes
      </div>
      <a className="button" href="#" onClick={onChoose}>
        <SquarePen /> New thread
      </a>
      <h2>Threads</h2>
      <ul>
        {threads?.map((thread) => (
          <li key={thread.thread_id} aria-current={thread.thread_id === openId}>
            <a href={`#${thread.thread_id}`} onClick={onChoose}>
              {titleOf(thread)}
            </a>
            {thread.status in STATUS_LABELS && (
              <span className={`dot ${thread.status}`} role="img" aria-label={STATUS_LABELS[thread.status]} />
            )}
            <button className="icon-button" aria-label={`Delete ${titleOf(thread)}`} onClick={() => remove(thread)}>
              <Trash2 />
            </button>
          </li>
        ))}
        {!threads && <li className="hint">{error ? "The threads did not load." : "Loading…"}</li>}
        {threads?.length === 0 && <li className="hint">No threads yet.</li>}
      </ul>
      {threads?.length === limit && limit < MAX_THREADS && (
        <button className="button quiet" onClick={() => setLimit(limit + PAGE_SIZE)}>
          Show older
        </button>
      )}
      <footer>
        <span className="avatar" aria-hidden>
          {Array.from(session.userId)[0]}
        </span>
        <span className="clipped">{session.userId}</span>
      </footer>
    </nav>
  );
}

function titleOf({ metadata }: Thread): string {
  return typeof metadata?.title === "string" && metadata.title ? metadata.title : "Untitled";
}
