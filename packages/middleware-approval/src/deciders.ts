import { errorMessage, isControlFlow, type Runtime } from "@deep/core";
import { fieldsOf, withTimeLimit } from "@deep/core/kit";
import { interrupt, task } from "@langchain/langgraph";
import { z } from "zod";
import { decisionSchema, resumeSchema } from "./decision-schema.js";
import type { Callback, Gate } from "./gate.js";
import { ASK_FAILED, NO_ANSWER } from "./prompt.js";
import { isRemembered, remember } from "./remember/grants.js";
import type { ApprovalInterrupt, ApprovalRequest, Decision } from "./types.js";

export interface Asking {
  gate: Gate;
  runtime: Runtime;
  /** Whether to ask even about a call that a remembered approval covers. */
  ignoresRemembered?: boolean;
}

/** Gets one valid decision for each request, in order, and remembers those that ask for it. */
export function decide(requests: ApprovalRequest[], asking: Asking): Promise<Decision[]> {
  const { callback } = asking.gate;
  return callback ? decideByCallback(callback, requests, asking) : decideByInterrupt(requests, asking);
}

async function decideByInterrupt(requests: ApprovalRequest[], { gate, runtime }: Asking): Promise<Decision[]> {
  const value: ApprovalInterrupt = {
    actionRequests: requests.map(({ allowedDecisions: _allowed, argsSchema: _schema, ...action }) => action),
    reviewConfigs: requests.map(({ name, allowedDecisions, argsSchema }) => {
      return { actionName: name, allowedDecisions, ...(argsSchema && { argsSchema }) };
    }),
  };
  const { decisions }: { decisions: Decision[] } = interrupt(value, {
    responseSchema: resumeSchema(requests, runtime),
  });
  for (const [index, request] of requests.entries()) await remember(gate, request, decisions[index], runtime);
  return decisions;
}

async function decideByCallback(callback: Callback, requests: ApprovalRequest[], asking: Asking): Promise<Decision[]> {
  const { gate, runtime, ignoresRemembered } = asking;
  const decisions: Decision[] = [];
  for (const request of requests) {
    // LangGraph saves the result of a task, so a step that runs again does not ask again.
    const decision = await task("approval_decision", async (): Promise<Decision> => {
      const isSpared = !ignoresRemembered && (await isRemembered(gate, request, runtime));
      return isSpared ? { type: "approve" } : askOrReject(callback, request, asking);
    })();
    await remember(gate, request, decision, runtime);
    decisions.push(decision);
  }
  return decisions;
}

async function askOrReject(callback: Callback, request: ApprovalRequest, { gate, runtime }: Asking): Promise<Decision> {
  const { ask, timeoutMs } = callback;
  try {
    const answer = await withTimeLimit({ timeoutMs, signal: runtime.signal }, async (signal) =>
      ask(structuredClone(request), { signal, runtime }),
    );
    const spelled = typeof answer === "boolean" ? (answer ? "approve" : "reject") : answer;
    const given = typeof spelled === "string" ? { type: spelled } : spelled;
    // Anything else would end in a rejection too.
    const allowedDecisions = [...new Set([...request.allowedDecisions, "reject" as const])];
    const { data, error } = decisionSchema({ ...request, allowedDecisions }, runtime).safeParse(given);
    if (error) throw new Error(`The answer is not a valid decision:\n${z.prettifyError(error)}`);
    return data;
  } catch (error) {
    if (isControlFlow(error, runtime.signal)) throw error;
    runtime.emit({
      type: "warning",
      source: gate.name,
      message: `A call to ${request.name} was rejected. ${errorMessage(error)}`,
    });
    return { type: "reject", message: fieldsOf(error).name === "TimeoutError" ? NO_ANSWER : ASK_FAILED };
  }
}
