import { type Agent, type AgentOptions, type Backend, type BackendOption, createAgent, withThread } from "@deep/core";
import type { StructuredToolInterface } from "@langchain/core/tools";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import type { Buffers } from "./buffers/buffers.js";
import { createSearchNoteMiddleware } from "./buffers/search-note.js";
import { withBuffers } from "./buffers/with-buffers.js";

interface Additions {
  mcpTools: StructuredToolInterface[];
  buffers: Buffers;
  fallbackSaver: BaseCheckpointSaver;
}

export function hasCheckpointer({ checkpointer }: Agent): boolean {
  return typeof checkpointer === "object";
}

/** Builds the agent again for one session. The editor's tools become its own, so that each of its guards sees them. */
export function fitAgent(agent: Agent, { mcpTools, buffers, fallbackSaver }: Additions): Agent {
  const { tools = [], middleware = [], backend } = agent.options;
  const taken = new Set([...tools, ...middleware.flatMap((each) => each.tools ?? [])].map(({ name }) => name));
  const fitted = createAgent<AgentOptions>({
    ...agent.options,
    tools: [...tools, ...mcpTools.filter(({ name }) => !taken.has(name))],
    middleware: [createSearchNoteMiddleware(buffers), ...middleware],
    backend: backend && throughEditor(backend, buffers),
    checkpointer: hasCheckpointer(agent) ? agent.checkpointer : fallbackSaver,
    store: agent.store,
  });
  return agent.config ? fitted.withConfig(agent.config) : fitted;
}

function throughEditor(backend: BackendOption, buffers: Buffers): BackendOption {
  if (typeof backend === "function") return (runtime) => withBuffers(backend(runtime), buffers);
  return withBuffers(backend, buffers);
}

/** The agent's backend, to ask it where files lie. If it cannot be had, the first run says why. */
export async function backendOf(agent: Agent, threadId: string): Promise<Backend | undefined> {
  const { backend } = agent.options;
  if (typeof backend !== "function") return backend;
  const config = { configurable: { thread_id: threadId } };
  return withThread(agent, config, (runtime) => runtime.backend, { dryRun: true }).catch(() => undefined);
}
