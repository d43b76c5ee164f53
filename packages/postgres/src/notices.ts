import { sleep, withTimeLimit } from "@deep/core/kit";
import type { Database } from "./database.js";

const POLL_MS = 250;
const RECONNECT_MS = 500;
const HEARTBEAT_MS = 5000;

interface Listening {
  channel: string;
  /** Gets `undefined` when notices may have been missed. */
  onNotice: (topic: string | undefined) => void;
  signal: AbortSignal;
}

/** Listens until the signal aborts, on one connection at a time. Never rejects. */
export async function listen(database: Database, listening: Listening): Promise<void> {
  const { onNotice, signal } = listening;
  while (!signal.aborted) {
    // A pooler that shares connections passes no notice on.
    if (!database.transactionPooling) await listenUntilLost(database, listening).catch(() => {});
    await sleep(database.transactionPooling ? POLL_MS : RECONNECT_MS, signal).catch(() => {});
    onNotice(undefined);
  }
}

async function listenUntilLost(database: Database, { channel, onNotice, signal }: Listening): Promise<never> {
  const lost = new AbortController();
  const ended = AbortSignal.any([signal, lost.signal]);
  const { query, onNotification, release } = await database.connect((error) => lost.abort(error));
  const ask = (sql: string): Promise<unknown> =>
    withTimeLimit({ timeoutMs: HEARTBEAT_MS, signal: ended }, () => query(sql));
  try {
    onNotification(onNotice);
    await ask(`listen ${channel}`);
    onNotice(undefined);
    // A connection that only listens would never learn that the network has dropped it.
    for (;;) {
      await sleep(HEARTBEAT_MS, ended);
      await ask("select");
    }
  } finally {
    release(true);
  }
}
