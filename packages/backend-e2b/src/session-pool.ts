import { createHash, randomUUID } from "node:crypto";
import { BackendError } from "@deep/core";
import type { Settings } from "./options.js";
import { CLOSED } from "./prompt.js";
import { Session } from "./session.js";

/** A session whose sandbox ended this long ago is forgotten. Its owner can still find a paused sandbox again. */
const FORGET_AFTER_MS = 86_400_000;

export interface Owner {
  threadId?: string;
  userId?: string;
  mount?: string;
}

/** The sessions of one backend, which all its views for runs and threads share. */
export class SessionPool {
  readonly settings: Settings;
  readonly #sessions = new Map<string, Session>();
  readonly #closing = new AbortController();
  /** Stands in for a missing thread id, so that no two programs meet in one sandbox. */
  readonly #instanceId = randomUUID();

  constructor(settings: Settings) {
    this.settings = settings;
  }

  /** Aborts on `close`. */
  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  sessionOf({ threadId = this.#instanceId, userId, mount = "/" }: Owner): { session: Session; slot: string } {
    this.signal.throwIfAborted();
    const { namespace, template, allowNetwork } = this.settings;
    const slot = hashOf([namespace, template, userId, threadId, mount]);
    // A sandbox keeps the network rules that it was created with, so other rules need another sandbox.
    const key = hashOf([slot, typeof allowNetwork === "boolean" ? allowNetwork : allowNetwork.toSorted()]);
    const known = this.#sessions.get(key);
    if (known) return { session: known, slot };

    for (const [other, { idleMs }] of this.#sessions) if (idleMs > FORGET_AFTER_MS) this.#sessions.delete(other);
    const session = new Session(this.settings, key);
    this.#sessions.set(key, session);
    return { session, slot };
  }

  async close(): Promise<void> {
    this.#closing.abort(new BackendError("unavailable", "/", { message: CLOSED }));
    const outcomes = await Promise.allSettled([...this.#sessions.values()].map((session) => session.close()));
    const failures = outcomes.filter((outcome) => outcome.status === "rejected");
    if (failures.length === 0) return;
    const message = `${failures.length} of the sandboxes could not be closed. Try again, or let their lifetime end.`;
    throw new BackendError("unavailable", "/", { message, cause: failures[0]?.reason });
  }
}

function hashOf(parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);
}
