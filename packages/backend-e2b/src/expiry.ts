import { BackendError, type BackendScope } from "@deep/core";
import { ReducedValue, StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import { EXPIRED } from "./prompt.js";
import type { Session } from "./session.js";

const ids = z.record(z.string(), z.string());

/** The sandboxes that the model believes it has. A thread keeps this across restarts. */
export const stateSchema = new StateSchema({
  _e2bSandboxes: new ReducedValue(ids.default({}), {
    inputSchema: ids,
    reducer: (old, added) => ({ ...old, ...added }),
  }),
});

interface Place {
  session: Session;
  scope: BackendScope | undefined;
  /** Tells this sandbox from the others that the thread may have. */
  slot: string;
}

/** Throws, once, if the sandbox is not the one that the model last worked in. */
export function reportExpiry(sandboxId: string, { session, scope, slot }: Place): void {
  const { data: saved } = ids.safeParse(scope?.readState("_e2bSandboxes"));
  const known = saved?.[slot] ?? session.knownId ?? sandboxId;
  // A hook's error never reaches the model, so the news waits for the next tool call.
  if (known !== sandboxId && scope && scope.toolCallId === undefined) return;
  session.knownId = sandboxId;
  if (saved && saved[slot] !== sandboxId) scope?.updateState({ _e2bSandboxes: { [slot]: sandboxId } });
  if (known !== sandboxId) throw new BackendError("unavailable", "/", { message: EXPIRED });
}
