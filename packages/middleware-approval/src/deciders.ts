import { errorMessage, isControlFlow, type Runtime } from "@deep/core";
import { fieldsOf, namedInterrupt, withTimeLimit } from "@deep/core/kit";
import { interrupt, task } from "@langchain/langgraph";
import { z } from "zod";
import { decisionSchema, resumeSchema } from "./decision-schema.js";
import type { Callback, Gate } from "./gate.js";
import { ASK_FAILED, NO_ANSWER } from "./prompt.js";
import { isRemembered, remember } from "./remember/grants.js";
import type { ApprovalInterrupt, ApprovalRequest, Decision } from "./types.js";

interface Asking {
  gate: Gate;
  runtime: Runtime;
}

/** Gets one valid decision for each request, in order, and remembers those that ask for it. */
export async function decide(requests: ApprovalRequest[], asking: Asking): Promise<Decision[]> {
  const { gate, runtime } = asking;
  if (gate.callback) return decideByCallback(gate.callback, requests, asking);
  const { decisions }: { decisions: Decision[] } = interrupt(toInterrupt(requests), {
    responseSchema: resumeSchema(requests, runtime),
  });
  for (const [index, request] of requests.entries()) await remember(gate, request, decisions[index], runtime);
  return decisions;
}

/**
 * Gets a decision inside a tool call, whose tool may have interrupts and tasks of its own. `occasion` tells the question
 * from earlier ones about that call. The caller must save the decision.
 */
export async function decideInCall(request: ApprovalRequest, occasion: string, asking: Asking): Promise<Decision> {
  const { gate, runtime } = asking;
  const name = `${gate.name}:${occasion}`;
  const [decision = { type: "reject" }] = gate.callback
    ? [await askOrReject(gate.callback, request, asking)]
    : namedInterrupt(name, toInterrupt([request]), resumeSchema([request], runtime)).decisions;
  await remember(gate, request, decision, runtime);
  return decision;
}

function toInterrupt(requests: ApprovalRequest[]): ApprovalInterrupt {
  return {
    actionRequests: requests.map(({ allowedDecisions: _allowed, argsSchema: _schema, ...action }) => action),
    reviewConfigs: requests.map(({ name, allowedDecisions, argsSchema }) => {
      return { actionName: name, allowedDecisions, ...(argsSchema && { argsSchema }) };
    }),
  };
}

async function decideByCallback(callback: Callback, requests: ApprovalRequest[], asking: Asking): Promise<Decision[]> {
  const { gate, runtime } = asking;
  const decisions: Decision[] = [];
  for (const request of requests) {
    // LangGraph saves the result of a task, so a step that runs again does not ask again.
    const decision = await task("approval_decision", async (): Promise<Decision> => {
      // The answer to the last question may have been "always".
      return (await isRemembered(gate, request, runtime))
        ? { type: "approve" }
        : askOrReject(callback, request, asking);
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
