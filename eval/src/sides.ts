import { connectManyTools } from "#support/many-tools.js";
import { createDeepAgent, type DeepAgentOptions } from "@deep/agent";
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";
import { createToolSearchMiddleware } from "@deep/middleware-tool-search";
import type { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";
import * as deepagents from "deepagents";
import { todoListMiddleware } from "langchain";

export const SIDE_NAMES = ["deep", "deep-no-clearing", "deep-tool-search", "deepagents"] as const;
export type SideName = (typeof SIDE_NAMES)[number];

interface Setup {
  model: BaseChatModel;
  rootDir: string;
  memory?: string[];
  skills?: string[];
}

/** Runs one library's default agent on a prompt, with a shell in `rootDir`. */
type Side = (
  setup: Setup,
  prompt: string,
  config: { callbacks: BaseCallbackHandler[]; signal: AbortSignal },
) => Promise<{ messages: BaseMessage[] }>;

/** The libraries count steps differently, so their own limits are put out of reach, and the tally applies one to both. */
const MAX_STEPS = 100_000;

function deep(variant: () => Promise<Pick<DeepAgentOptions, "clearResults" | "tools" | "middleware">>): Side {
  return async ({ rootDir, ...setup }, prompt, config) => {
    const backend = new RestrictedSubprocessBackend({ rootDir });
    const agent = createDeepAgent({ ...setup, ...(await variant()), backend, maxTurns: MAX_STEPS });
    return agent.invoke({ messages: prompt }, config).finally(() => backend.close());
  };
}

export const SIDES: Record<SideName, Side> = {
  deep: deep(async () => ({})),
  "deep-no-clearing": deep(async () => ({ clearResults: false })),
  // No task needs any of these tools.
  "deep-tool-search": deep(async () => ({
    tools: await connectManyTools(),
    middleware: [createToolSearchMiddleware()],
  })),

  async deepagents({ rootDir, ...setup }, prompt, config) {
    // Deep's shell has these two variables by default, and its agent has the to-do list.
    const env = { PATH: process.env.PATH ?? "", HOME: rootDir };
    const backend = new deepagents.LocalShellBackend({ rootDir, virtualMode: true, env });
    const agent = deepagents.createDeepAgent({ ...setup, backend, middleware: [todoListMiddleware()] });
    return agent
      .invoke({ messages: [{ role: "user", content: prompt }] }, { ...config, recursionLimit: MAX_STEPS })
      .finally(() => backend.close());
  },
};
