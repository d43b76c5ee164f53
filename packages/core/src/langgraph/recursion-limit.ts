import { deliver } from "../loop/emit.js";
import type { Plan, Run } from "../loop/run.js";

/** LangChain fills this in on the way through `pipe`, `batch` and `streamEvents`, so it does not tell what a caller wants. */
const LANGCHAIN_DEFAULT = 25;

const warned = new WeakSet<Plan>();

/** Whether LangGraph's limit on steps bounds this run. A subagent does as the agents above it do. */
export function usesRecursionLimit({ plan, parent }: Run): boolean {
  return plan.usesRecursionLimit || (parent !== undefined && usesRecursionLimit(parent.run));
}

/** Says, once for each agent, that a limit which would have ended the run before `maxTurns` has no effect. */
export function warnOfIgnoredLimit(run: Run, limit: number | undefined): void {
  const { plan } = run;
  if (limit === undefined || limit === LANGCHAIN_DEFAULT || limit >= 2 * plan.maxTurns) return;
  if (usesRecursionLimit(run) || warned.has(plan)) return;
  warned.add(plan);
  const message =
    `recursionLimit: ${limit} has no effect, and a run may make ${plan.maxTurns} model calls. ` +
    "Give the agent `maxTurns`, or `useRecursionLimit: true`.";
  deliver({ type: "warning", source: "input", message, agent: run.agent.name }, run);
}
