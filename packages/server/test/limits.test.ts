import type { Runs } from "@deep/runs";
import { createHandler } from "@deep/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve, until } from "./serve.js";

const FILTER = { channels: ["lifecycle"] };
const HEADERS = { "x-user": "ann", "content-type": "application/json" };

function useFakeClock(): void {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
}

/** A request for a handler that is called with no server in between. */
function requestOf(path: string, body: unknown, init: RequestInit = {}): Request {
  const text = body instanceof ReadableStream ? body : JSON.stringify(body);
  return new Request(`http://127.0.0.1${path}`, {
    method: "POST",
    headers: HEADERS,
    body: text,
    duplex: "half",
    ...init,
  });
}

/** The real runs, which also count the watches that have not ended. */
function countingWatches(runs: Runs) {
  const counted = { open: 0 };
  async function* watch(...args: Parameters<Runs["watch"]>) {
    counted.open += 1;
    try {
      yield* runs.watch(...args);
    } finally {
      counted.open -= 1;
    }
  }
  return Object.assign(counted, { runs: { watch, get: (where) => runs.get(where) } as Runs });
}

test("a body over the limit is refused, whether or not it states its length", async () => {
  const app = await serve([], { handler: { limits: { maxBodyBytes: 1000 } } });
  const message = "The body is larger than the limit of 1000 bytes.";
  const text = JSON.stringify({ padding: "x".repeat(2000) });

  const stated = await app.post("/threads", text);
  const body = new Blob([text]).stream();
  const streamed = await fetch(`${app.apiUrl}/threads`, { method: "POST", headers: HEADERS, body, duplex: "half" });
  const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(100).fill(32)) });

  for (const response of [stated, streamed, await app.handler(requestOf("/threads", endless))]) {
    expect([response.status, await response.json()]).toMatchObject([413, { message }]);
  }
});

test("a body that never ends is given up on", async () => {
  const app = await serve([]);
  useFakeClock();

  const answer = app.handler(requestOf("/threads", new ReadableStream()));
  await vi.advanceTimersByTimeAsync(121_000);

  expect(await (await answer).json()).toMatchObject({ message: expect.stringContaining("within 120 s") });
});

test("a bad request is told what is wrong with it, and is no fault of the server's", async () => {
  const app = await serve([]);
  const refusalOf = async (path: string, body: unknown) => {
    const response = await app.post(path, body);
    return `${response.status} ${(await response.json()).message}`;
  };

  expect(await refusalOf("/threads", "{")).toBe("400 The body is not valid JSON.");
  expect(await refusalOf("/threads", "[".repeat(50_000) + "]".repeat(50_000))).toMatch(/^400 .*nested/);
  expect(await refusalOf("/threads/t/commands", null)).toMatch(/^400 .*expected object/s);
  expect(await refusalOf("/threads/t/stream/events", { channels: ["debug"] })).toMatch(/^400 .*Unknown channel/s);
  expect(await refusalOf(`/threads/${"x".repeat(200)}/history`, {})).toMatch(/^400 .*up to 128/s);
  expect(await refusalOf("/store/items", {})).toBe("404 There is no such route.");
  expect((await refusalOf("/threads", { ["k".repeat(100_000)]: 1 })).length).toBeLessThan(1100);
  expect(app.onError).not.toHaveBeenCalled();
});

test("a user who asks too often waits for the next minute, and others do not", async () => {
  const { runs } = await serve([]);
  useFakeClock();
  const authenticate = (request: Request) => request.headers.get("x-user");
  const handler = createHandler({ runs, authenticate, limits: { maxRequestsPerMinute: 2 } });
  const ask = (user: string) => handler(requestOf("/threads/search", {}, { headers: { ...HEADERS, "x-user": user } }));

  const answers = [await ask("ann"), await ask("ann"), await ask("ann"), await ask("bob")];
  vi.advanceTimersByTime(60_000);

  expect(answers.map(({ status }) => status)).toEqual([200, 200, 429, 200]);
  expect(answers[2]!.headers.get("retry-after")).toBe("60");
  expect((await ask("ann")).status).toBe(200);
});

test("a full queue and a shutdown tell the client to try again", async () => {
  const app = await serve([], { runs: { limits: { maxRunning: 0, maxQueuedPerUser: 1 } } });
  const send = async () => {
    const command = { id: 1, method: "run.start", params: { input: { messages: "Hi" } } };
    const { status, headers } = await app.post("/threads/t/commands", command);
    return [status, headers.get("retry-after")];
  };

  expect(await send()).toEqual([200, null]);
  expect(await send()).toEqual([429, "5"]);
  await app.runs.close();
  expect(await send()).toEqual([503, "5"]);
});

test("open streams are limited, and a client that hangs up frees its place", async () => {
  const app = await serve([], { handler: { limits: { maxStreamsPerUser: 1, maxStreams: 2 } } });
  const open = (user: string) => app.post("/threads/t/stream/events", FILTER, { "x-user": user });

  const answers = [await open("ann"), await open("ann"), await open("bob"), await open("cy")];
  expect(answers.map(({ status }) => status)).toEqual([200, 429, 200, 503]);
  await answers[0]!.body!.cancel();

  await until(async () => (await open("ann")).status).toBe(200);
  expect(app.onError).not.toHaveBeenCalled();
});

test.each(["cancels the body", "aborts the request", "has stopped reading"])(
  "a client that %s holds no watch, timer or place",
  async (how) => {
    const app = await serve(["One two three"]);
    if (how === "has stopped reading") await app.say("Hi").then(() => app.reaches("done"));
    const watches = countingWatches(app.runs);
    const handler = createHandler({ runs: watches.runs, authenticate: () => "ann", limits: { maxStreams: 1 } });
    const left = new AbortController();
    useFakeClock();
    const response = await handler(requestOf("/threads/t/stream/events", FILTER, { signal: left.signal }));
    const reader = response.body!.getReader();
    await reader.read();
    await until(() => watches.open).toBe(1);

    if (how === "cancels the body") await reader.cancel();
    else if (how === "aborts the request") left.abort();
    else await vi.advanceTimersByTimeAsync(3_600_000);

    await until(() => watches.open).toBe(0);
    expect(vi.getTimerCount()).toBe(0);
    const next = await handler(requestOf("/threads/t/stream/events", FILTER));
    expect(next.status).toBe(200);
    await next.body!.cancel();
  },
);

test("an idle stream is kept alive, and ends when its runs are closed", async () => {
  const app = await serve([]);
  useFakeClock();
  const response = await app.handler(requestOf("/threads/t/stream/events", FILTER));
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  await reader.read();

  await vi.advanceTimersByTimeAsync(5000);
  expect(await reader.read()).toMatchObject({ value: ": keep-alive\n\n" });
  await app.runs.close();

  expect(await reader.read()).toMatchObject({ done: true });
  expect(app.onError).not.toHaveBeenCalled();
});
