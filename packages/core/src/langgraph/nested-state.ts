import type { Agent } from "../agent/types.js";
import type { Runtime } from "../middleware/types.js";
import { checkpointerIn, savingThrough } from "./engine.js";
import { joinNamespace } from "./namespaces.js";

/**
 * The state in which a subagent was last saved in this thread, with its private keys. `namespace` is what
 * `nextGraphNamespace` gave just before it started. `undefined` if it was never saved, or has been pruned.
 */
export async function savedStateOf(
  child: Agent,
  namespace: readonly string[],
  runtime: Pick<Runtime, "configurable">,
): Promise<Record<string, unknown> | undefined> {
  const checkpointer = checkpointerIn(runtime);
  if (!checkpointer) return undefined;
  const place = { thread_id: runtime.configurable.thread_id, checkpoint_ns: joinNamespace(namespace) };
  const { values, createdAt } = await child.getState({ configurable: { ...place, ...savingThrough(checkpointer) } });
  return createdAt === undefined ? undefined : { ...values };
}
