import type { WireEvent } from "./wire-event.js";

/** Under the idle limits of proxies. The SDK also learns this pace, and reconnects when three beats are missing. */
const KEEP_ALIVE_MS = 5000;
/** The SDK then reconnects by itself, and is authenticated again. It also frees a client that has stopped reading. */
const MAX_STREAM_MS = 3_600_000;

interface StreamOptions {
  /** Aborted here when the stream ends for any reason. Aborting it elsewhere ends the stream. */
  life: AbortController;
  onError: (error: unknown) => void;
}

/** Takes the next event only when the client has taken the last, so nothing piles up for one that is slow. */
export function serverSentEvents(events: AsyncGenerator<WireEvent, void>, { life, onError }: StreamOptions): Response {
  const encoder = new TextEncoder();
  let isCancelled = false;

  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      const beat = (): void => {
        if (controller.desiredSize) controller.enqueue(encoder.encode(": keep-alive\n\n"));
      };
      const keepAlive = setInterval(beat, KEEP_ALIVE_MS);
      const expiry = setTimeout(() => life.abort(), MAX_STREAM_MS);
      life.signal.addEventListener("abort", () => {
        clearInterval(keepAlive);
        clearTimeout(expiry);
        events.return().catch(onError);
        if (!isCancelled) controller.close();
      });
      // Some servers hold the headers back until the body begins.
      beat();
    },
    async pull(controller) {
      try {
        const { done, value } = await events.next();
        if (done || life.signal.aborted) return life.abort();
        const frame = `id: ${value.event_id}\nevent: ${value.method}\ndata: ${JSON.stringify(value)}\n\n`;
        controller.enqueue(encoder.encode(frame));
      } catch (error) {
        if (!life.signal.aborted) onError(error);
        life.abort();
      }
    },
    cancel() {
      isCancelled = true;
      life.abort();
    },
  });

  // The second header keeps nginx from holding events back.
  return new Response(body, { headers: { "content-type": "text/event-stream", "x-accel-buffering": "no" } });
}
