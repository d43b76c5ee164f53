import type { Limits } from "../options.js";
import { Refusal } from "../refusal.js";

const MINUTE_MS = 60_000;
const STREAM_RETRY_SECONDS = 5;

/** Counts each user's requests and open streams. A user who has gone leaves nothing behind. */
export class Quotas {
  readonly #limits: Limits;
  readonly #requests = new Map<string, number>();
  #minuteEndsAt = 0;
  readonly #streams = new Map<string, number>();
  #allStreams = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  countRequest(userId: string): void {
    const now = performance.now();
    if (now >= this.#minuteEndsAt) {
      this.#requests.clear();
      this.#minuteEndsAt = now + MINUTE_MS;
    }
    const { maxRequestsPerMinute } = this.#limits;
    const count = this.#requests.get(userId) ?? 0;
    if (count >= maxRequestsPerMinute) {
      const retryAfterSeconds = Math.ceil((this.#minuteEndsAt - now) / 1000);
      const message = `A user may make ${maxRequestsPerMinute} requests a minute. Try again in ${retryAfterSeconds} s.`;
      throw new Refusal(429, message, { retryAfterSeconds });
    }
    this.#requests.set(userId, count + 1);
  }

  /** Counts a stream as open until `closed` aborts. */
  countStream(userId: string, closed: AbortSignal): void {
    const { maxStreamsPerUser, maxStreams } = this.#limits;
    const retry = { retryAfterSeconds: STREAM_RETRY_SECONDS };
    if ((this.#streams.get(userId) ?? 0) >= maxStreamsPerUser) {
      throw new Refusal(429, `A user may have ${maxStreamsPerUser} streams open. Close another page first.`, retry);
    }
    if (this.#allStreams >= maxStreams) throw new Refusal(503, "The server has too many streams open.", retry);
    this.#addStreams(userId, 1);
    closed.addEventListener("abort", () => this.#addStreams(userId, -1));
  }

  #addStreams(userId: string, change: number): void {
    this.#allStreams += change;
    const count = (this.#streams.get(userId) ?? 0) + change;
    if (count === 0) this.#streams.delete(userId);
    else this.#streams.set(userId, count);
  }
}
