import type { Call } from "../call.js";
import { parseOrRefuse, Refusal } from "../refusal.js";
import { runCommand } from "./commands.js";
import { streamEvents } from "./events.js";
import * as threads from "./threads.js";

type Route = (call: Call) => Promise<Response>;

/** A path's group is the thread's id. */
const ROUTES: [method: string, path: RegExp, route: Route][] = [
  ["POST", /^\/threads$/, threads.create],
  ["POST", /^\/threads\/search$/, threads.search],
  ["GET", /^\/threads\/([^/]+)$/, threads.get],
  ["DELETE", /^\/threads\/([^/]+)$/, threads.remove],
  ["GET", /^\/threads\/([^/]+)\/state$/, threads.getState],
  ["POST", /^\/threads\/([^/]+)\/history$/, threads.getHistory],
  ["POST", /^\/threads\/([^/]+)\/runs\/[^/]+\/cancel$/, threads.stop],
  ["POST", /^\/threads\/([^/]+)\/commands$/, runCommand],
  ["POST", /^\/threads\/([^/]+)\/stream\/events$/, streamEvents],
];

export function findRoute({ method, url }: Request): { route: Route; threadId: string } {
  // What comes before `/threads` is where the handler is mounted.
  const [path = ""] = /\/threads(?:\/.*)?$/.exec(new URL(url).pathname) ?? [];
  for (const [routeMethod, pattern, route] of ROUTES) {
    const match = routeMethod === method && pattern.exec(path);
    if (match) return { route, threadId: match[1] ? parseOrRefuse(threads.threadId, match[1]) : "" };
  }
  const isKnown = ROUTES.some(([, pattern]) => pattern.test(path));
  throw isKnown
    ? new Refusal(405, `${method} is not allowed on this path.`)
    : new Refusal(404, "There is no such route.");
}
