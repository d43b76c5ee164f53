import { isSupportedChannel } from "@langchain/langgraph/stream";
import type { Channel } from "@langchain/protocol";
import { z } from "zod";
import type { Call } from "../call.js";
import { parseOrRefuse } from "../refusal.js";
import { serverSentEvents } from "../stream/server-sent-events.js";
import { subscribe } from "../stream/subscribe.js";

const channel = z.custom<Channel>((name) => typeof name === "string" && isSupportedChannel(name), "Unknown channel");

const filterBody = z.strictObject({
  channels: z.array(channel).min(1).max(100),
  namespaces: z
    .array(z.array(z.string().max(256)).max(32))
    .max(1000)
    .optional(),
  depth: z.int().min(0).optional(),
  since: z.int().min(0).optional(),
});

/** The thread need not exist yet: the stream waits for it. */
export async function streamEvents(call: Call): Promise<Response> {
  const { runs, where, signal, quotas, reportError } = call;
  const filter = parseOrRefuse(filterBody, call.body);
  const life = new AbortController();
  quotas.countStream(where.userId, life.signal);
  try {
    const events = subscribe(call, await runs.get(where), filter, life.signal);
    const response = serverSentEvents(events, { life, onError: reportError });
    // Some servers tell of a client that has left in this way, and others by cancelling the body.
    signal.addEventListener("abort", () => life.abort(), { signal: life.signal });
    if (signal.aborted) life.abort();
    return response;
  } catch (error) {
    life.abort();
    throw error;
  }
}
