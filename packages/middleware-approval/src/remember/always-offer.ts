import type { Runtime, ToolCallRequest } from "@deep/core";
import { clip } from "@deep/core/kit";
import { type Gate, ruleFor } from "../gate.js";
import type { AlwaysOffer, RememberScope } from "../types.js";

const MAX_QUOTED_LENGTH = 500;

/** What may be remembered of an approval of this call. `undefined` if its rule allows no plain approval. */
export function alwaysOffer(gate: Gate, request: ToolCallRequest): AlwaysOffer | undefined {
  const { allowedDecisions = ["approve"], when } = ruleFor(gate, request) ?? {};
  if (!allowedDecisions.includes("approve")) return undefined;
  const { name, args } = request.toolCall;
  const scopes = scopesIn(request.runtime);
  if (name === "execute" && typeof args.command === "string") {
    const folder = args.cwd === undefined ? "" : ` in the folder ${quote(args.cwd)}`;
    const description = `the command ${quote(args.command)}${folder}${args.background ? " as a background job" : ""}`;
    return { covers: "command", description, scopes };
  }
  // A rule with `when` picks out the risky calls. To allow one of them says nothing of the others.
  if (when || name === "execute") {
    return { covers: "arguments", description: `calls to ${name} with exactly these arguments`, scopes };
  }
  return { covers: "tool", description: `every call to ${name}`, scopes };
}

export function scopesIn({ store, userId }: Runtime): RememberScope[] {
  return store && userId ? ["thread", "user"] : ["thread"];
}

function quote(value: unknown): string {
  return clip(JSON.stringify(value), MAX_QUOTED_LENGTH);
}
