import { checkOptions, optionKinds } from "@deep/core";
import type { Runs } from "@deep/runs";
import { z } from "zod";

export interface HandlerOptions {
  /** What `createRuns` gave. */
  runs: Runs;
  /**
   * Runs for every request, and gives the id of the user who sent it. With no id, the request gets a 401. It must leave
   * the body unread. If it throws, the request gets a 500 and `onError` gets the error.
   */
  authenticate: (request: Request) => string | null | undefined | Promise<string | null | undefined>;
  /** Other origins whose pages may call the handler, with their cookies, such as "https://app.example.com". Default none. */
  allowedOrigins?: readonly string[];
  /** The types of the agent's events that clients get, such as "command_output". Default none, since many hold error texts. */
  events?: readonly string[];
  /** Each is counted in this process. */
  limits?: Partial<Limits>;
  /** Gets each fault of the server's own, of which a client learns only that it happened. Default: prints it. */
  onError?: (error: unknown, request: Request) => unknown;
}

export interface Limits {
  /** Default 8 MiB. */
  maxBodyBytes: number;
  /** For each user. Default 600. */
  maxRequestsPerMinute: number;
  /** A page keeps two open. Default 32. */
  maxStreamsPerUser: number;
  /** For all users together. Default 10,000. */
  maxStreams: number;
}

export type Settings = Required<HandlerOptions> & { limits: Limits };

const limit = z.int().positive().optional();
const callback = z.custom((value) => typeof value === "function", "Expected a function");
const origin = z
  .string()
  .refine(
    (text) => URL.canParse(text) && new URL(text).origin === text,
    'Expected an origin, as "https://example.com"',
  );

const optionsSchema = z.strictObject({
  runs: optionKinds.having("watch", "what `await createRuns(…)` gives"),
  authenticate: callback,
  allowedOrigins: z.array(origin).optional(),
  events: z.array(z.string()).optional(),
  limits: z
    .strictObject({ maxBodyBytes: limit, maxRequestsPerMinute: limit, maxStreamsPerUser: limit, maxStreams: limit })
    .optional(),
  onError: callback.optional(),
});

export function settingsOf(options: HandlerOptions): Settings {
  checkOptions("createHandler", optionsSchema, options);
  const { runs, authenticate, allowedOrigins = [], events = [], onError = printError } = options;
  const {
    maxBodyBytes = 8 * 1024 * 1024,
    maxRequestsPerMinute = 600,
    maxStreamsPerUser = 32,
    maxStreams = 10_000,
  } = options.limits ?? {};
  const limits = { maxBodyBytes, maxRequestsPerMinute, maxStreamsPerUser, maxStreams };
  return { runs, authenticate, allowedOrigins, events, limits, onError };
}

function printError(error: unknown): void {
  console.error("[deep] server:", error);
}
