import { Overwrite } from "@langchain/langgraph";
import type { Runtime } from "../middleware/types.js";
import { LOOP_FIELDS } from "../state/fields.js";

/**
 * The update by which a subagent's `beforeAgent` takes on the state that an earlier task ended in. It leaves out what
 * belongs to one run, and the shared values, which the parent has given anew.
 */
export function carryOver(earlier: Readonly<Record<string, unknown>>, { agent }: Runtime): Record<string, unknown> {
  const isRenewed = (key: string): boolean => key in LOOP_FIELDS || key === "usageByModel" || key in agent.sharedState;
  const kept = Object.entries(earlier).filter(([key, value]) => value !== undefined && !isRenewed(key));
  return Object.fromEntries(kept.map(([key, value]) => [key, new Overwrite(value)]));
}
