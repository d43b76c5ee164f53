import type { ToolCall } from "@langchain/core/messages";
import { isWithin, normalizePath } from "../backend/paths.js";
import type { Tool } from "../middleware/types.js";

/** The paths that a call reads and writes. A directory stands for all below it, so "/" is everything. */
export interface PathAccess {
  reads?: readonly string[];
  writes?: readonly string[];
}

const MAX_PARALLEL_CALLS = 64;

/** Splits calls, in order, into the longest waves in which no call writes what another reads or writes. */
export function scheduleCalls(calls: readonly ToolCall[], toolNamed: (name: string) => Tool | undefined): ToolCall[][] {
  const waves: ToolCall[][] = [];
  let claimed: Required<PathAccess>[] = [];
  for (const call of calls) {
    const access = accessOf(call, toolNamed(call.name));
    const wave = waves.at(-1);
    if (wave && wave.length < MAX_PARALLEL_CALLS && !claimed.some((other) => conflicts(access, other))) {
      wave.push(call);
      claimed.push(access);
    } else {
      waves.push([call]);
      claimed = [access];
    }
  }
  return waves;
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
