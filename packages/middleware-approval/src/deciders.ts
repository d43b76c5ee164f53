import { errorMessage, isControlFlow, type Runtime } from "@deep/core";
import { fieldsOf, withTimeLimit } from "@deep/core/kit";
import { interrupt, task } from "@langchain/langgraph";
import { z } from "zod";
import { decisionSchema, resumeSchema } from "./decision-schema.js";
import { ASK_FAILED, NO_ANSWER } from "./prompt.js";
import type { ApprovalInterrupt, ApprovalRequest, Ask, Decision } from "./types.js";

/** Gets one valid decision for each request, in order. */
export type Decider = (requests: ApprovalRequest[], runtime: Runtime) => Promise<Decision[]>;

export const decideByInterrupt: Decider = async (requests, runtime) => {
  const value: ApprovalInterrupt = {
    actionRequests: requests.map(({ allowedDecisions: _allowed, argsSchema: _schema, ...action }) => action),
    reviewConfigs: requests.map(({ name, allowedDecisions, argsSchema }) => {
      return { actionName: name, allowedDecisions, ...(argsSchema && { argsSchema }) };
    }),
  };
  const { decisions }: { decisions: Decision[] } = interrupt(value, {
    responseSchema: resumeSchema(requests, runtime),
  });
  return decisions;
};

interface Callback {
  /** The middleware's name, for warnings. */
  source: string;
  ask: Ask;
  timeoutMs: number;
}

export function decideByCallback(callback: Callback): Decider {
  return async (requests, runtime) => {
    const decisions: Decision[] = [];
    for (const request of requests) {
      // LangGraph saves the result of a task, so a step that runs again does not ask again.
      decisions.push(await task("approval_decision", () => askOrReject(callback, request, runtime))());
    }
    return decisions;
  };
}

async function askOrReject(callback: Callback, request: ApprovalRequest, runtime: Runtime): Promise<Decision> {
  const { source, ask, timeoutMs } = callback;
  try {
    const answer = await withTimeLimit({ timeoutMs, signal: runtime.signal }, async (signal) =>
      ask(structuredClone(request), { signal, runtime }),
    );
    const given = typeof answer === "boolean" ? { type: answer ? "approve" : "reject" } : answer;
    // Anything else would end in a rejection too.
    const allowedDecisions = [...new Set([...request.allowedDecisions, "reject" as const])];
    const { data, error } = decisionSchema({ ...request, allowedDecisions }, runtime).safeParse(given);
    if (error) throw new Error(`The answer is not a valid decision:\n${z.prettifyError(error)}`);
    return data;
  } catch (error) {
    if (isControlFlow(error, runtime.signal)) throw error;
    runtime.emit({
      type: "warning",
      source,
      message: `A call to ${request.name} was rejected. ${errorMessage(error)}`,
    });
    return { type: "reject", message: fieldsOf(error).name === "TimeoutError" ? NO_ANSWER : ASK_FAILED };
  }
}
