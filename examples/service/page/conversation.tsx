import { CircleAlert, CirclePause, LoaderCircle, Menu, PanelRight, Waves, WifiOff } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { Session } from "../src/routes/types.js";
import type { Drawer } from "./app.js";
import { Composer } from "./composer.js";
import { Panel } from "./panel.js";
import { QuestionCard } from "./questions.js";
import { Transcript } from "./transcript.js";
import { type Thread, useThread } from "./use-thread.js";

const TOUR = { text: "Plan a weekend in Lisbon", shows: "A plan, a question, a subagent and changes to approve" };
const SCRIPTED_IDEAS = [
  TOUR,
  { text: "Count to 500", shows: "Time to stop it, reload the page or restart the server" },
  { text: "Buy milk", shows: "Any other message is saved as a note" },
];
const REAL_IDEAS = [TOUR, { text: "Sum up my notes", shows: "It reads your files, uploads too" }];

interface Props {
  threadId: string;
  session: Session;
  onDrawer: (drawer: Drawer) => void;
}

export function Conversation({ threadId, session, onDrawer }: Props): ReactNode {
  const thread = useThread(threadId);
  const { stream, details } = thread;
  const isEmpty = stream.messages.length === 0 && !details?.pending.length;
  const scroller = useRef<HTMLDivElement>(null);
  const lastSent = stream.messages.findLast(({ type }) => type === "human")?.id;
  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [lastSent]);

  return (
    <>
      <main className="conversation">
        <header>
          <button className="icon-button opens-threads" aria-label="Show threads" onClick={() => onDrawer("threads")}>
            <Menu />
          </button>
          <h1 className="clipped">{details?.title || "New thread"}</h1>
          <span className={session.model ? "badge" : "badge scripted"}>{session.model ?? "Scripted model"}</span>
          <button
            className="icon-button opens-panel"
            aria-label="Show plan and files"
            onClick={() => onDrawer("panel")}
          >
            <PanelRight />
          </button>
        </header>
        <div className="scroller" ref={scroller}>
          <div className="column" role="log" aria-busy={stream.isLoading}>
            {isEmpty && stream.isThreadLoading && <p className="centered muted">Loading…</p>}
            {isEmpty && !stream.isThreadLoading && !thread.error && (
              <Welcome session={session} onChoose={thread.send} />
            )}
            <Transcript stream={stream} messages={stream.messages} pending={details?.pending} />
            {thread.questions.map(({ id, value }) => (
              <QuestionCard
                // A tool that asks twice uses one id for both questions.
                key={JSON.stringify([id, value])}
                question={value}
                onAnswer={(answer) => stream.respond(answer, { interruptId: id })}
              />
            ))}
            <Status thread={thread} />
          </div>
        </div>
        <Composer thread={thread} />
      </main>
      <Panel threadId={threadId} thread={thread} session={session} />
    </>
  );
}

function Welcome({ session, onChoose }: { session: Session; onChoose: (text: string) => void }): ReactNode {
  return (
    <section className="centered welcome">
      <Waves className="logo" />
      <h2>What shall we work on?</h2>
      <p className="muted">
        {session.model
          ? "The agent keeps your notes as files, and asks before it changes one."
          : "No key is set, so a script plays the model. Everything around it is real."}
      </p>
      <div className="ideas">
        {(session.model ? REAL_IDEAS : SCRIPTED_IDEAS).map(({ text, shows }) => (
          <button key={text} onClick={() => onChoose(text)}>
            <strong>{text}</strong>
            <span className="muted">{shows}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

function Status({ thread: { stream, details, isOffline, error, retry } }: { thread: Thread }): ReactNode {
  if (error) {
    return (
      <p className="notice error" role="alert">
        <CircleAlert /> <span>{error}</span>
        <button className="button" onClick={retry}>
          Try again
        </button>
      </p>
    );
  }
  if (isOffline) {
    return (
      <p className="notice">
        <WifiOff /> <span>The connection is lost. Your work is saved, and goes on when the server is back.</span>
      </p>
    );
  }
  if (stream.isLoading) {
    return (
      <p className="working">
        <LoaderCircle className="spin" />
        {stream.values.todos?.find(({ status }) => status === "in_progress")?.content ?? "Working"}…
      </p>
    );
  }
  return (
    details?.status === "stopped" && (
      <p className="notice">
        <CirclePause /> <span>You stopped this run.</span>
        <button className="button" onClick={retry}>
          Continue
        </button>
      </p>
    )
  );
}
