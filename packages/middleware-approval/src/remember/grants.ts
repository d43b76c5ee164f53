import { createHash } from "node:crypto";
import type { Runtime, ToolCallRequest } from "@deep/core";
import { type Gate, warn } from "../gate.js";
import type { AlwaysOffer, ApprovalRequest, Decision } from "../types.js";
import { canonicalJson } from "../verdicts.js";
import { alwaysOffer } from "./always-offer.js";
import { addThreadGrant, hasThreadGrant } from "./thread-grants.js";
import { addUserGrant, hasUserGrant } from "./user-grants.js";

// A grant is an approval that is remembered. It is known by a digest of all that it covers.

type Offered = Pick<ApprovalRequest, "name" | "args" | "always">;

export function isAlwaysAllowed(gate: Gate, request: ToolCallRequest): Promise<boolean> {
  return isRemembered(gate, { ...request.toolCall, always: alwaysOffer(gate, request) }, request.runtime);
}

/** Whether "always" was once the answer to the offer that comes with this call. */
export async function isRemembered(gate: Gate, call: Offered, runtime: Runtime): Promise<boolean> {
  if (!call.always) return false;
  const key = keyOf(gate, call, call.always);
  try {
    return hasThreadGrant(runtime, key) || (await hasUserGrant(runtime, key));
  } catch (error) {
    warn(gate, runtime, `The user's remembered approvals could not be read, so ${call.name} needs approval`, error);
    return false;
  }
}

/** Keeps what the request offered, if the decision asks for that. */
export async function remember(
  gate: Gate,
  request: ApprovalRequest,
  decision: Decision | undefined,
  runtime: Runtime,
): Promise<void> {
  const { name: tool, always } = request;
  if (decision?.type !== "approve" || !decision.remember || !always) return;
  const key = keyOf(gate, request, always);
  if (decision.remember === "thread") return addThreadGrant(runtime, key);
  const { covers, description } = always;
  try {
    await addUserGrant(runtime, key, { agent: ownerOf(gate), gate: gate.name, tool, covers, description });
  } catch (error) {
    warn(gate, runtime, `This call to ${tool} is approved, but that could not be remembered`, error);
  }
}

function keyOf(gate: Gate, { name, args }: Offered, { covers }: AlwaysOffer): string {
  // Models give the same command different time limits, and may spell out that it is no job.
  const { timeout: _timeout, background, ...command } = args;
  const covered = { tool: {}, command: { ...command, background: background ?? false }, arguments: args }[covers];
  const grant = canonicalJson([name, { agent: ownerOf(gate), gate: gate.name, covers, covered }]);
  // The key is stored for good. LangChain 1.5's `sha256` does not give the standard digest, so its result may change.
  return createHash("sha256").update(grant).digest("hex");
}

/** LangChain's `createAgent` has no `onBuild`, and tells no hook its name. */
function ownerOf({ owner = "agent" }: Gate): string {
  return owner;
}
