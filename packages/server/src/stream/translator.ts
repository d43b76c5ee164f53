import { fieldsOf } from "@deep/core/kit";
import type { RunEvent, StatusEvent } from "@deep/runs";
import type { LifecycleData } from "@langchain/protocol";
import { type Fields, messagesOf } from "../public-values.js";
import { ReplyBlocks } from "./reply-blocks.js";
import { keyOf, type Moment, type WireEvent, wireEvent } from "./wire-event.js";

/** Turns a thread's stored events, in order, into those that keep a client's view true. */
export class Translator {
  /** The newest state of the top agent, and of each subagent that is at work. */
  readonly #states = new Map<string, Fields>();
  /** The ids of the top agent's replies that were streamed since its last state. */
  readonly #streamed = new Set<unknown>();
  /** The reply that is streaming in each namespace. */
  readonly #replying = new Map<string, ReplyBlocks>();
  /** The namespace of each tool call that has begun and not ended. */
  readonly #openCalls = new Map<unknown, string[]>();

  translate(stored: RunEvent): WireEvent[] {
    if (stored.type === "status") return this.#onStatus(stored);
    const { seq, method, params } = stored;
    const moment = { seq, timestamp: params.timestamp };
    const event = wireEvent(moment, "event", { ...params, method, data: fieldsOf(params.data) });
    switch (method) {
      case "values":
        return this.#onValues(event, moment);
      case "messages":
        return this.#onMessage(event);
      case "tools":
        return this.#onTool(event);
      case "lifecycle":
        if (params.namespace.length > 0 && event.params.data.event === "completed") {
          this.#states.delete(keyOf(params.namespace));
        }
        return [event];
      default:
        return [event];
    }
  }

  #onStatus(status: StatusEvent): WireEvent[] {
    const lifecycle = wireEvent(status, "status", { method: "lifecycle", data: { ...lifecycleOf(status) } });
    if (status.status === "queued" || status.status === "running") return [lifecycle];

    const state = this.#states.get("") ?? {};
    const withdrawal = this.#withdraw(state, status);
    if (withdrawal.length > 0) withdrawal.push(wireEvent(status, "values", { method: "values", data: state }));
    const cutShort = status.status === "waiting" ? [] : this.#endOpenCalls(status);
    const questions = status.interrupts.map(({ id, value }) =>
      wireEvent(status, `input.${id}`, { method: "input.requested", data: { interrupt_id: id, payload: value } }),
    );
    this.#states.clear();
    this.#replying.clear();
    return [...withdrawal, ...cutShort, ...questions, lifecycle];
  }

  #onValues(event: WireEvent, moment: Moment): WireEvent[] {
    const { namespace, data } = event.params;
    // An interrupt comes as a state with no other key, which would blank the client's.
    if ("__interrupt__" in data && !("messages" in data)) return [];
    this.#states.set(keyOf(namespace), data);
    return namespace.length > 0 ? [event] : [...this.#withdraw(data, moment), event];
  }

  /**
   * A worker dies or the user stops it in the middle of a reply, which then never reaches the log. The SDK would show
   * that half for good: it takes a message back only if one state has it and the next does not. This is the first.
   */
  #withdraw(state: Fields, moment: Moment): WireEvent[] {
    if (this.#streamed.size === 0) return [];
    const messages = messagesOf(state);
    for (const { id } of messages) this.#streamed.delete(id);
    const lost = [...this.#streamed].map((id) => ({ type: "ai", id, content: "" }));
    this.#streamed.clear();
    if (lost.length === 0) return [];
    return [
      wireEvent(moment, "withdrawal", { method: "values", data: { ...state, messages: [...messages, ...lost] } }),
    ];
  }

  /** Only replies are streamed. Other messages come with the state, where a note to the model can be told apart. */
  #onMessage(event: WireEvent): WireEvent[] {
    const { namespace, data } = event.params;
    const key = keyOf(namespace);
    if (data.event === "message-start") {
      const isReply = (data.role ?? "ai") === "ai";
      if (isReply) this.#replying.set(key, new ReplyBlocks());
      else this.#replying.delete(key);
      if (isReply && namespace.length <= 1 && !key.startsWith("tools:")) this.#streamed.add(data.id);
    }
    const shown = this.#replying.get(key)?.translate(data);
    if (data.event === "message-finish") this.#replying.delete(key);
    return shown ? [{ ...event, params: { ...event.params, data: shown } }] : [];
  }

  /** Middleware may have added a secret to the arguments that the tool got, so they are taken from the log. */
  #onTool(event: WireEvent): WireEvent[] {
    const { namespace, data } = event.params;
    if (data.event !== "tool-started") {
      this.#openCalls.delete(data.tool_call_id);
      return [event];
    }
    this.#openCalls.set(data.tool_call_id, namespace);
    const reply = messagesOf(this.#states.get(keyOf(namespace.slice(0, -1)))).findLast(({ type }) => type === "ai");
    const calls = Array.isArray(reply?.tool_calls) ? reply.tool_calls.map(fieldsOf) : [];
    const input = calls.find(({ id }) => id === data.tool_call_id)?.args;
    return [{ ...event, params: { ...event.params, data: { ...data, input } } }];
  }

  /** A call that a stop cut short would otherwise be shown as running for good. */
  #endOpenCalls(moment: Moment): WireEvent[] {
    const events = [...this.#openCalls].map(([tool_call_id, namespace], index) =>
      wireEvent(moment, `call.${index}`, { method: "tools", namespace, data: { event: "tool-error", tool_call_id } }),
    );
    this.#openCalls.clear();
    return events;
  }
}

function lifecycleOf({ status, error }: StatusEvent): LifecycleData {
  if (status === "queued" || status === "running") return { event: "running" };
  // A thread whose answer was refused is waiting again, and only as a failure does the SDK show why.
  if (status === "failed" || error) return { event: "failed", error: error?.message };
  return { event: status === "done" ? "completed" : "interrupted" };
}
