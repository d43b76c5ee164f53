import type { AgentOptions } from "../agent/types.js";
import type { AgentInfo, Middleware, Tool } from "../middleware/types.js";

/** `runtime.agent`, or what `onBuild` gets. */
export interface Parent extends Pick<
  AgentInfo,
  "middleware" | "backend" | "tools" | "wholeCheckpoints" | "saveTimeoutMs"
> {
  model?: AgentOptions["model"];
  depth?: number;
}

export interface ChildOptions extends Partial<Omit<AgentOptions, "name" | "tools">> {
  name: string;
  /** The tool that starts it. Its own `middleware` go where this tool's middleware stands in the parent's list. */
  startedBy?: Tool;
  /**
   * Tools alone replace the parent's own, and those of middleware stay. A list that has a name in it, or is empty, is
   * all that it may use, the tools of middleware included.
   */
  tools?: readonly (Tool | string)[];
  /** Middleware that go inside all the others. */
  innermost?: readonly Middleware[];
  /** Changes the list of middleware that it inherits. */
  adaptInherited?: (inherited: Middleware[]) => Middleware[];
  /** Set it in `onBuild`, where a subagent is built only to find its faults. It gets its own middleware's warnings. */
  trial?: { warn: (message: string) => void };
}
