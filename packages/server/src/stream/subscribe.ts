import { DeepError } from "@deep/core";
import type { RunEvent, ThreadInfo } from "@deep/runs";
import { matchesSubscription } from "@langchain/langgraph/stream";
import type { EventStreamRequest } from "@langchain/protocol";
import type { Call } from "../call.js";
import { readValues } from "../public-values.js";
import { Backlog } from "./backlog.js";
import { publicEvent } from "./public-event.js";
import { SubagentFilter } from "./subagent-filter.js";
import { Translator } from "./translator.js";
import type { WireEvent } from "./wire-event.js";

/**
 * The events that one client asked for: those of the latest run, then live ones. The SDK never says what it has seen.
 * It expects a replay on each connection and drops the doubles, but it would take an earlier run's end for this one's.
 */
export async function* subscribe(
  call: Call,
  info: ThreadInfo | undefined,
  filter: EventStreamRequest,
  signal: AbortSignal,
): AsyncGenerator<WireEvent, void> {
  const { runAfter = 0, lastSeq = 0 } = info ?? {};
  const after = filter.since ?? runAfter;
  const translator = new Translator();
  const subagents = new SubagentFilter(filter.namespaces ?? []);
  const backlog = new Backlog(lastSeq);

  // The translator must see a run from its start, and a subagent that is asked for may belong to an earlier run.
  const watchAfter = subagents.isEmpty ? Math.min(after, runAfter) : undefined;
  for await (const stored of untilDeleted(call, lastSeq, watch(call, info, watchAfter, signal))) {
    const wanted = translator
      .translate(stored)
      .flatMap((event) => subagents.withAlias(event))
      .filter((event) => event.seq > after || subagents.includes(event))
      .filter((event) => matchesSubscription(event, filter));
    for (const event of backlog.take(stored, wanted)) {
      const shown = publicEvent(event, call.events);
      if (shown) yield shown;
    }
  }
}

/** A page whose thread is deleted elsewhere would otherwise wait for the end of its run for good. */
async function* untilDeleted(
  { runs, where }: Call,
  lastSeq: number,
  events: AsyncIterable<RunEvent>,
): AsyncGenerator<RunEvent, void> {
  let seq = lastSeq;
  for await (const event of events) {
    seq = Math.max(seq, event.seq);
    yield event;
  }
  // A watch also ends when its runs are closed, and then `get` throws.
  const isThere = await runs.get(where).then(Boolean, () => true);
  if (isThere || seq === 0) return;
  const error = { code: "thread_deleted", message: "This thread was deleted." };
  yield { type: "status", seq: seq + 1, timestamp: Date.now(), status: "failed", interrupts: [], error };
}

async function* watch(
  call: Call,
  info: ThreadInfo | undefined,
  after: number | undefined,
  signal: AbortSignal,
): AsyncGenerator<RunEvent, void> {
  const { runs, where } = call;
  let hasBegun = false;
  try {
    for await (const event of runs.watch(where, { after, signal })) {
      hasBegun = true;
      yield event;
    }
  } catch (error) {
    if (!(error instanceof DeepError && error.code === "events_expired")) throw error;
    // A client that has fallen this far behind connects again, and starts afresh.
    if (hasBegun || !info) return;
    const isGoing = info.status === "queued" || info.status === "running";
    if (!isGoing) yield* await endingOf(call, info);
    yield* runs.watch(where, { after: isGoing ? undefined : info.lastSeq, signal });
  }
}

/** What a client that was away needs of a run whose events are gone. */
async function endingOf(call: Call, { lastSeq: seq, status, interrupts, error }: ThreadInfo): Promise<RunEvent[]> {
  const timestamp = Date.now();
  return [
    { type: "event", seq, method: "values", params: { namespace: [], timestamp, data: await readValues(call) } },
    { type: "status", seq, timestamp, status, interrupts, error },
  ];
}
