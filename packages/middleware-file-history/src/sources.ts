import { backendFor, type BackendOption, type Runtime } from "@deep/core";
import type { Files } from "./contents.js";
import { STATE, stateFiles } from "./state-files.js";

/** For a backend that only a subagent or a tool knows of, so that nothing can reach it between runs. */
export const UNREACHABLE = "unreachable";

/** An agent's backends, by the names under which its history knows them. */
export function backendsOf({ agent }: Runtime): Map<string, BackendOption> {
  const backends = new Map(agent.backend ? [["agent", agent.backend]] : []);
  for (const { name, ownBackend } of agent.middleware) if (ownBackend) backends.set(`middleware ${name}`, ownBackend);
  return backends;
}

export function sourceOf(top: Runtime, option: BackendOption): string {
  return [...backendsOf(top)].find(([, each]) => each === option)?.[0] ?? UNREACHABLE;
}

/** `undefined` if the agent has no such backend. */
export function openSource(top: Runtime, source: string): Files | undefined {
  if (source === STATE) return stateFiles(top);
  const option = backendsOf(top).get(source);
  return option && backendFor(top, option);
}
