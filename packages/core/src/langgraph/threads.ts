import type { BaseCheckpointSaver } from "@langchain/langgraph";
import type { Thread } from "../agent/thread-lock.js";
import { DeepError } from "../errors.js";
import { checkpointerIn } from "./engine.js";
import { unguarded } from "./guarded-saver.js";

type Graph = { checkpointer?: BaseCheckpointSaver | boolean };

/** What a call of the graph is saved through: the checkpointer that it is handed, or else its own. */
export function checkpointerOf(graph: Graph, configurable: Record<string, unknown>): BaseCheckpointSaver | undefined {
  const checkpointer = graph.checkpointer !== false && (checkpointerIn({ configurable }) ?? graph.checkpointer);
  return typeof checkpointer === "object" ? checkpointer : undefined;
}

/** `undefined` if the call is not saved. Throws `invalid_input` if it is, and names no thread. */
export function threadOf(graph: Graph, configurable: Record<string, unknown>): Thread | undefined {
  const checkpointer = unguarded(checkpointerOf(graph, configurable));
  if (!checkpointer) return undefined;
  const id = configurable.thread_id;
  if ((typeof id === "string" && id !== "") || typeof id === "number") return { id: String(id), checkpointer };
  const example = '{ configurable: { thread_id: "…" } }';
  throw new DeepError("invalid_input", `An agent with a checkpointer needs a thread. Pass ${example} after the input.`);
}
