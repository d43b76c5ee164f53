import type { ChatModel, Tool } from "@deep/core";
import type { BaseMessage } from "@langchain/core/messages";
import type { BaseCheckpointSaver, BaseStore } from "@langchain/langgraph";

export type SideName = "ours" | "deepagents";

export interface AgentSetup {
  model: ChatModel;
  tools?: Tool[];
  checkpointer?: BaseCheckpointSaver;
  backend?: unknown;
  skills?: string[];
  memory?: string[];
}

export interface Runner {
  invoke(
    input: { messages: { role: "user"; content: string }[] },
    config?: object,
  ): Promise<{ messages: BaseMessage[]; files?: object }>;
}

/** One library, behind the calls that the scenarios need. Each is loaded only in its own process. */
export interface Side {
  agent(setup: AgentSetup): Runner;
  disk(rootDir: string): unknown;
  shell(rootDir: string): unknown;
  store(store: BaseStore): { backend: unknown; write(path: string, text: string): Promise<unknown> };
}

const MAX_STEPS = 100_000;
const NAMESPACE = ["bench"];

// The casts below hand each library the backend that it made itself.
export const SIDES: Record<SideName, () => Promise<Side>> = {
  async ours() {
    const { createDeepAgent } = await import("@deep/agent");
    const { FilesystemBackend } = await import("@deep/backend-filesystem");
    const { StoreBackend } = await import("@deep/backend-store");
    const { RestrictedSubprocessBackend } = await import("@deep/backend-subprocess");
    return {
      agent: (setup) => createDeepAgent({ ...setup, backend: setup.backend as undefined, maxTurns: MAX_STEPS }),
      disk: (rootDir) => new FilesystemBackend({ rootDir }),
      shell: (rootDir) => new RestrictedSubprocessBackend({ rootDir }),
      store(store) {
        const backend = new StoreBackend({ store, namespace: NAMESPACE });
        return { backend, write: (path, text) => backend.write(path, Buffer.from(text)) };
      },
    };
  },

  async deepagents() {
    const { createDeepAgent, FilesystemBackend, LocalShellBackend, StoreBackend } = await import("deepagents");
    const { todoListMiddleware } = await import("langchain");
    return {
      agent(setup) {
        const agent = createDeepAgent({ ...(setup as object), middleware: [todoListMiddleware()] });
        return { invoke: (input, config) => agent.invoke(input, { ...config, recursionLimit: MAX_STEPS }) };
      },
      disk: (rootDir) => new FilesystemBackend({ rootDir, virtualMode: true }),
      shell: (rootDir) => new LocalShellBackend({ rootDir, virtualMode: true }),
      store(store) {
        const backend = new StoreBackend({ store, namespace: NAMESPACE });
        return { backend, write: (path, text) => backend.write(path, text) };
      },
    };
  },
};
