import type { ToolCall } from "@langchain/core/messages";
import { isWithin, normalizePath } from "../backend/paths.js";
import type { Tool } from "../middleware/types.js";

/** The paths that a call reads and writes. A directory stands for all below it, so "/" is everything. */
export interface PathAccess {
  reads?: readonly string[];
  writes?: readonly string[];
}

const MAX_PARALLEL_CALLS = 64;

/** The longest run of calls, from the first on, in which no call writes what another reads or writes. */
export function firstWave(calls: readonly ToolCall[], toolNamed: (name: string) => Tool | undefined): ToolCall[] {
  const claimed: Required<PathAccess>[] = [];
  for (const call of calls.slice(0, MAX_PARALLEL_CALLS)) {
    const access = accessOf(call, toolNamed(call.name));
    if (claimed.some((other) => conflicts(access, other))) break;
    claimed.push(access);
  }
  return calls.slice(0, claimed.length);
}

/** Whether one of the `earlier` calls says that it writes a path which `call` reads or writes. */
export function dependsOnCalls(
  call: ToolCall,
  earlier: readonly ToolCall[],
  toolNamed: (name: string) => Tool | undefined,
): boolean {
  const { reads, writes } = accessOf(call, toolNamed(call.name));
  return earlier.some((other) => overlap(accessOf(other, toolNamed(other.name)).writes, [...reads, ...writes]));
}

function accessOf({ args }: ToolCall, tool: Tool | undefined): Required<PathAccess> {
  try {
    const declared = tool && "access" in tool && typeof tool.access === "function" ? tool.access(args) : {};
    const { reads = [], writes = [] }: PathAccess = declared;
    return { reads: reads.map(normalizePath), writes: writes.map(normalizePath) };
  } catch {
    // The arguments are bad. A wrapper may yet mend them, so the call runs alone.
    return { reads: [], writes: ["/"] };
  }
}

function conflicts(a: Required<PathAccess>, b: Required<PathAccess>): boolean {
  return overlap(a.writes, b.writes) || overlap(a.writes, b.reads) || overlap(a.reads, b.writes);
}

function overlap(some: readonly string[], others: readonly string[]): boolean {
  return some.some((one) => others.some((other) => isWithin(one, other) || isWithin(other, one)));
}
