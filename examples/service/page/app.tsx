import { Waves } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import useSWR from "swr";
import type { Session } from "../src/routes/types.js";
import { describeError, SignedOut, takeToken } from "./api.js";
import { Conversation } from "./conversation.js";
import { ThreadList } from "./thread-list.js";
import { Toasts } from "./toasts.js";

/** On a narrow screen, the side that is pulled out. */
export type Drawer = "threads" | "panel" | undefined;

export function App(): ReactNode {
  const { data: session, error } = useSWR<Session, unknown>("/api/session");
  const threadId = useThreadId();
  const [drawer, setDrawer] = useState<Drawer>();

  if (error instanceof SignedOut) return <SignIn />;
  if (!session) return <p className="centered muted">{error ? describeError(error) : "Loading…"}</p>;
  return (
    <Toasts>
      <div className="app" data-drawer={drawer} onKeyDown={({ key }) => key === "Escape" && setDrawer(undefined)}>
        <ThreadList session={session} openId={threadId} onChoose={() => setDrawer(undefined)} />
        <Conversation key={threadId} threadId={threadId} session={session} onDrawer={setDrawer} />
        <button className="scrim" aria-label="Close" onClick={() => setDrawer(undefined)} />
      </div>
    </Toasts>
  );
}

/** The thread is in the address, so a reload comes back to it. An empty address gets a new one. */
function useThreadId(): string {
  const [threadId, setThreadId] = useState(readThreadId);
  useEffect(() => {
    const follow = (): void => (takeToken() ? location.reload() : setThreadId(readThreadId()));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return threadId;
}

function readThreadId(): string {
  if (!/^#[\w-]{1,64}$/.test(location.hash)) history.replaceState(null, "", `#${crypto.randomUUID()}`);
  return location.hash.slice(1);
}

function SignIn(): ReactNode {
  const signIn = (form: FormData): void => {
    const token = form.get("token");
    if (typeof token === "string") location.hash = `token=${token.trim()}`;
  };
  return (
    <main className="centered welcome">
      <Waves className="logo" />
      <h1>Sign in</h1>
      <p className="muted">
        Open the link that the service printed when it started, or paste a token that is still valid.
      </p>
      <form className="row" action={signIn}>
        <input
          name="token"
          aria-label="Token"
          placeholder="Token"
          pattern="\s*[\w.\-]+\s*"
          required
          autoComplete="off"
        />
        <button className="button primary">Sign in</button>
      </form>
    </main>
  );
}
