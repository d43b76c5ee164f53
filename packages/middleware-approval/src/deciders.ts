import { errorMessage, isControlFlow, type Runtime } from "@deep/core";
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
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(new Error(`No answer came within ${timeoutMs} ms.`)), timeoutMs);
  const signal = AbortSignal.any([deadline.signal, runtime.signal].filter((each) => each !== undefined));
  try {
    const answer = await untilAborted(signal, async () => ask(structuredClone(request), { signal, runtime }));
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
    return { type: "reject", message: deadline.signal.aborted ? NO_ANSWER : ASK_FAILED };
  } finally {
    clearTimeout(timer);
  }
}

function untilAborted<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    void work()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}
