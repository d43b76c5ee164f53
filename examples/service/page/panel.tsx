import type { RewoundFiles } from "@deep/middleware-file-history";
import type { Todo } from "@deep/middleware-todo";
import { Circle, CircleCheck, CircleDot, Download, FileText, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import type { Session, StoredFile } from "../src/routes/types.js";
import { download, request } from "./api.js";
import { useAct } from "./toasts.js";
import type { Thread } from "./use-thread.js";

const MARKS = { pending: Circle, in_progress: CircleDot, completed: CircleCheck };
const dollars = new Intl.NumberFormat("en", { style: "currency", currency: "USD", maximumFractionDigits: 4 });

export function Panel({
  threadId,
  thread,
  session,
}: {
  threadId: string;
  thread: Thread;
  session: Session;
}): ReactNode {
  const { undoable = [], totalTokens = 0, cost = 0 } = thread.details ?? {};
  const hasNoPrice = totalTokens > 0 && cost === 0;

  return (
    <aside className="panel">
      <Plan todos={thread.stream.values.todos ?? []} />
      <section className="files" aria-label="Files">
        <h2>Files</h2>
        <Files />
        {undoable.length > 0 && !thread.stream.isLoading && <Undo threadId={threadId} paths={undoable} />}
      </section>
      <section aria-label="Cost">
        <h2>Cost of this thread</h2>
        <p className="cost">
          {!hasNoPrice && <strong>{dollars.format(cost)}</strong>}
          <span className="muted">{totalTokens.toLocaleString("en")} tokens</span>
        </p>
        {hasNoPrice && <p className="hint">Set PRICES to see it in money.</p>}
        {!session.model && <p className="hint">At made-up prices. Nothing is billed.</p>}
      </section>
    </aside>
  );
}

function Plan({ todos }: { todos: Todo[] }): ReactNode {
  const done = todos.filter(({ status }) => status === "completed").length;
  return (
    <section aria-label="Plan">
      <h2>Plan {todos.length > 0 && <span>{`${done} of ${todos.length}`}</span>}</h2>
      {todos.length === 0 && <p className="hint">For a longer job, the steps appear here.</p>}
      <ol className="plan">
        {todos.map(({ content, status }, index) => {
          const Mark = MARKS[status];
          return (
            <li key={index} className={status}>
              <Mark aria-label={status.replace("_", " ")} /> {content}
            </li>
          );
        })}
      </ol>
    </section>
  );
}

function Files(): ReactNode {
  const act = useAct();
  const { data: files, error } = useSWR<StoredFile[], unknown>("/api/files");
  if (!files) return <p className="hint">{error ? "The files did not load." : "Loading…"}</p>;
  if (files.length === 0) return <p className="hint">Your uploads and the agent's notes appear here.</p>;
  return (
    <ul>
      {files.map(({ path, size }) => (
        <li key={path}>
          <button aria-label={`Download ${path}`} title={path} onClick={() => act(() => download(path))}>
            <FileText />
            <span className="clipped">{path.slice(1)}</span>
            <small>{size < 1000 ? `${size} B` : `${Math.round(size / 1000).toLocaleString("en")} kB`}</small>
            <Download />
          </button>
        </li>
      ))}
    </ul>
  );
}

function Undo({ threadId, paths }: { threadId: string; paths: string[] }): ReactNode {
  const act = useAct();
  // A second click would take back the turn before as well.
  const [isBusy, setBusy] = useState(false);

  async function undo(): Promise<string> {
    setBusy(true);
    const response = await request(`/api/threads/${threadId}/undo`, { method: "POST" }).finally(() => setBusy(false));
    const { restored, conflicts, notKept = [] }: RewoundFiles = await response.json();
    const left = [...conflicts, ...notKept];
    const undone = restored.length > 0 ? `Undid the changes to ${restored.join(", ")}.` : "Nothing was undone.";
    return left.length > 0
      ? `${undone} Left as they are, since they have changed or were not kept: ${left.join(", ")}.`
      : undone;
  }

  return (
    <button className="button" title={paths.join("\n")} disabled={isBusy} onClick={() => act(undo)}>
      <Undo2 /> Undo changes to {paths.length === 1 ? "1 file" : `${paths.length} files`}
    </button>
  );
}
