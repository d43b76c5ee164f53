import { isPrefixMatch } from "@langchain/langgraph/stream";
import type { WireEvent } from "./wire-event.js";

/**
 * The subagents that a client asked for by name. LangGraph names one `tools:` and the id of its task. A page that was
 * loaded after it ran knows only its tool call, and asks for `tools:` and the id of that.
 */
export class SubagentFilter {
  readonly #namespaces: string[][];
  /** The name that was asked for, by LangGraph's. */
  readonly #aliases = new Map<string | undefined, string>();

  constructor(namespaces: string[][]) {
    this.#namespaces = namespaces.filter((namespace) => namespace.length > 0);
  }

  get isEmpty(): boolean {
    return this.#namespaces.length === 0;
  }

  includes({ params }: WireEvent): boolean {
    return this.#namespaces.some((namespace) => isPrefixMatch(params.namespace, namespace));
  }

  /** The event, and a copy under the name that was asked for, if it has one. */
  withAlias(event: WireEvent): WireEvent[] {
    const { namespace, data } = event.params;
    const [first, ...rest] = namespace;
    if (event.method === "tools" && namespace.length === 1) {
      const name = `tools:${String(data.tool_call_id)}`;
      if (this.#namespaces.some(([asked]) => asked === name)) this.#aliases.set(first, name);
      // The call itself is the parent's, which must not be told of it twice.
      return [event];
    }
    const alias = this.#aliases.get(first);
    if (alias === undefined) return [event];
    const params = { ...event.params, namespace: [alias, ...rest] };
    return [event, { ...event, event_id: `alias.${event.event_id}`, params }];
  }
}
