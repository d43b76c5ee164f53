import { createLocalLock, DeepError } from "@deep/core";
import { withTimeLimit } from "@deep/core/kit";
import { checkOrigin, corsHeaders } from "./guards/cross-origin.js";
import { Quotas } from "./guards/quotas.js";
import { readBody } from "./guards/read-body.js";
import { type HandlerOptions, type Settings, settingsOf } from "./options.js";
import { Refusal, refusalOf } from "./refusal.js";
import { findRoute } from "./routes/find-route.js";

/** For `authenticate`, and again for the route. A stream has to begin within it. */
const TIMEOUT_MS = 60_000;

/**
 * Serves `runs` in LangGraph's protocol, which `useStream` speaks. Mount it under any path that has no `threads` in it.
 * The handler never throws: a fault goes to `onError`, and the client gets a 500 that says nothing of it.
 */
export function createHandler(options: HandlerOptions): (request: Request) => Promise<Response> {
  const settings = settingsOf(options);
  const { runs, events, allowedOrigins, limits } = settings;
  const quotas = new Quotas(limits);
  const commandLock = createLocalLock();

  async function answer(request: Request, reportError: (error: unknown) => void): Promise<Response> {
    checkOrigin(request, allowedOrigins);
    // A browser asks this before a request to another origin, and sends no credentials with it.
    if (request.method === "OPTIONS") return new Response(null, { status: 204 });

    const userId = await userOf(request, settings);
    quotas.countRequest(userId);
    const { route, threadId } = findRoute(request);
    const body = await readBody(request, limits.maxBodyBytes);
    const where = { userId, threadId };
    const call = { runs, events, where, body, signal: request.signal, quotas, commandLock, reportError };
    return withTimeLimit({ timeoutMs: TIMEOUT_MS }, () => route(call));
  }

  return async (request) => {
    const reportError = (error: unknown): void => void report(error, request, settings);
    const response = await answer(request, reportError).catch((error: unknown) => {
      const refusal = refusalOf(error);
      if (!refusal) reportError(error);
      return (refusal ?? new Refusal(500, "The server failed to handle the request.")).toResponse();
    });
    const headers = {
      "cache-control": "no-store, no-transform",
      "x-content-type-options": "nosniff",
      ...corsHeaders(request, allowedOrigins),
    };
    for (const [name, value] of Object.entries(headers)) response.headers.set(name, value);
    return response;
  };
}

async function userOf(request: Request, { authenticate }: Settings): Promise<string> {
  const userId: unknown = await withTimeLimit({ timeoutMs: TIMEOUT_MS }, async () => authenticate(request));
  if (!userId) throw new Refusal(401, "Sign in first.");
  if (typeof userId === "string") return userId;
  throw new DeepError(
    "invalid_options",
    `authenticate must give the user's id as a string, but gave: ${typeof userId}.`,
  );
}

async function report(error: unknown, request: Request, { onError }: Settings): Promise<void> {
  try {
    await onError(error, request);
  } catch (second) {
    console.error("[deep] server: onError threw", second, "while it was told of", error);
  }
}
