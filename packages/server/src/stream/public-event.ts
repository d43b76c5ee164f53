import { fieldsOf, isRecord } from "@deep/core/kit";
import { type Fields, pick, publicValues } from "../public-values.js";
import { isRootLifecycle, type WireEvent } from "./wire-event.js";

const MESSAGE_FIELDS = ["event", "id", "role", "index", "content", "delta", "usage"];

/** The last step before the wire. Only what is named here gets out, so what LangGraph adds later stays in. */
export function publicEvent(event: WireEvent, shownTypes: readonly string[]): WireEvent | undefined {
  const data = publicData(event, shownTypes);
  return data && { ...event, params: { ...event.params, data } };
}

function publicData(event: WireEvent, shownTypes: readonly string[]): Fields | undefined {
  const { data } = event.params;
  switch (event.method) {
    case "values":
      return publicValues(data);
    case "messages":
      return data.event === "error" ? { event: "error", message: "The reply broke off." } : pick(data, MESSAGE_FIELDS);
    case "tools":
      return publicToolData(data);
    case "lifecycle":
      // The run's own error comes from its status, and is worded for the user. A subagent's is not.
      return pick(data, isRootLifecycle(event) ? ["event", "error"] : ["event", "graph_name", "cause"]);
    case "input.requested":
      return data;
    case "custom":
      return publicCustomData(data, shownTypes);
    default:
      return undefined;
  }
}

/**
 * These events have what the tool itself gave or threw, before middleware cut or redacted it, and it may be a change to
 * private state. The SDK fills in `output` from the log, which has the result that the model saw.
 */
function publicToolData(data: Fields): Fields | undefined {
  const { event, tool_call_id } = data;
  if (event === "tool-started") return pick(data, ["event", "tool_call_id", "tool_name", "input"]);
  if (event === "tool-finished") return { event, tool_call_id, output: null };
  return event === "tool-error" ? { event, tool_call_id, message: "The call did not finish." } : undefined;
}

function publicCustomData({ name, payload }: Fields, shownTypes: readonly string[]): Fields | undefined {
  const type = name ?? fieldsOf(payload).type;
  if (typeof type !== "string" || !shownTypes.includes(type)) return undefined;
  // This `threadId` is the checkpointer's, with the user's id in it.
  return { name, payload: isRecord(payload) ? { ...payload, threadId: undefined } : payload };
}
