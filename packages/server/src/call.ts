import type { Lock } from "@deep/core";
import type { Where } from "@deep/runs";
import type { Quotas } from "./guards/quotas.js";
import type { Settings } from "./options.js";

/** A request that has passed the guards, with all that a route needs to answer it. */
export interface Call extends Pick<Settings, "runs" | "events"> {
  /** The user is the one that `authenticate` named. The thread's id is empty if the path has none. */
  where: Where;
  body: unknown;
  /** Aborts when the client has left. */
  signal: AbortSignal;
  quotas: Quotas;
  /** Keeps the commands that this process gets for one thread in the order in which they came. */
  commandLock: Lock;
  reportError: (error: unknown) => void;
}
