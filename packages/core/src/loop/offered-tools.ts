import { Runnable } from "@langchain/core/runnables";
import { isLangChainTool } from "@langchain/core/tools";
import type { Tool } from "../middleware/types.js";
import type { RunRecord } from "../state/built-in.js";
import type { Plan } from "./run.js";

type Offer = Pick<RunRecord, "hiddenTools" | "shownTools" | "addedTools">;

/** What to save of a request's tools. A bare description of one of the agent's tools offers that tool too. */
export function offerOf(tools: readonly Tool[], { clientTools }: Plan): Offer {
  const names = new Set(tools.filter(isLangChainTool).map(({ name }) => String(name)));
  const own = [...clientTools.keys()];
  const [shown, hidden] = [own.filter((name) => names.has(name)), own.filter((name) => !names.has(name))];
  const addedTools = [...addedIn(tools, clientTools).keys()];
  // It is saved with every turn, and a request may offer five tools of five hundred.
  return shown.length < hidden.length
    ? { shownTools: shown, hiddenTools: [], addedTools }
    : { shownTools: undefined, hiddenTools: hidden, addedTools };
}

/** The tools that middleware put into a request, by name. */
export function addedIn(tools: readonly Tool[], own: Plan["clientTools"]): Map<string, Tool> {
  const added = tools.filter((tool) => Runnable.isRunnable(tool) && !own.has(String(tool.name)));
  return new Map(added.map((tool) => [String(tool.name), tool]));
}

export function isOffered(
  name: string,
  { hiddenTools, shownTools, addedTools }: Offer,
  { clientTools }: Plan,
): boolean {
  if (!clientTools.has(name)) return addedTools.includes(name);
  return shownTools ? shownTools.includes(name) : !hiddenTools.includes(name);
}
