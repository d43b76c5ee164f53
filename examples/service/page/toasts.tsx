import { X } from "lucide-react";
import { createContext, type ReactNode, use, useCallback, useState } from "react";
import { describeError, refresh } from "./api.js";

/** Does what the user asked for, and tells them the text that it gives, or why it failed. */
type Act = (action: () => Promise<string | void>) => void;

const SHOWN_MS = 6000;

const ActContext = createContext<Act>(() => {});

export const useAct = (): Act => use(ActContext);

export function Toasts({ children }: { children: ReactNode }): ReactNode {
  const [toast, setToast] = useState<{ text: string; isError?: boolean }>();
  const act = useCallback<Act>((action) => {
    function inform(text: string | void): void {
      const shown = text ? { text } : undefined;
      setToast(shown);
      setTimeout(() => setToast((now) => (now === shown ? undefined : now)), SHOWN_MS);
    }
    void action()
      .then(inform, (error: unknown) => setToast({ text: describeError(error), isError: true }))
      .finally(refresh);
  }, []);

  return (
    <ActContext value={act}>
      {children}
      {toast && (
        <div className="toast" role={toast.isError ? "alert" : "status"}>
          <span>{toast.text}</span>
          <button className="icon-button" aria-label="Dismiss" onClick={() => setToast(undefined)}>
            <X />
          </button>
        </div>
      )}
    </ActContext>
  );
}
