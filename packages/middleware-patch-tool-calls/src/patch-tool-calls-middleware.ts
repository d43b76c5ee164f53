import { defineMiddleware, type Middleware } from "@deep/core";
import { pairToolCalls } from "@deep/core/kit";

/** Mends, in each request, a history that a provider would refuse. The thread's log stays as it is. */
export function createPatchToolCallsMiddleware(): Middleware {
  return defineMiddleware({
    name: "patch-tool-calls",
    wrapModelCall: (request, handler) => handler({ ...request, messages: pairToolCalls(request.messages) }),
  });
}
