import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { fileURLToPath } from "node:url";
import { createDeepAgent } from "@deep/agent";
import { CompositeBackend } from "@deep/backend-composite";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { StateBackend } from "@deep/backend-state";
import { StoreBackend } from "@deep/backend-store";
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";
import type { Agent, ChatModel } from "@deep/core";
import type { Ask } from "@deep/middleware-approval";
import { createModelFallbackMiddleware } from "@deep/middleware-model-fallback";
import { openSqlite } from "@deep/sqlite";
import { INTERRUPT_ON } from "./approvals.js";
import { connectMcp, type McpServers } from "./mcp.js";
import { DOCUMENTS, roles, SCRATCH, SKILLS, SYSTEM_PROMPT } from "./prompt.js";

export interface CodingAgentOptions {
  /** The first does the work, and the others take over when it fails. */
  models: [ChatModel, ...ChatModel[]];
  projectDir: string;
  databasePath: string;
  mcpServers: McpServers;
  ask: Ask;
}

export interface CodingAgent {
  agent: Pick<Agent, "stream" | "getState">;
  /** The id of this project's latest thread. */
  lastThread(): Promise<string | undefined>;
  rememberThread(id: string): Promise<void>;
  close(): Promise<void>;
}

export async function openCodingAgent(options: CodingAgentOptions): Promise<CodingAgent> {
  const { projectDir, databasePath, mcpServers, ask } = options;
  const [model, ...models] = options.models;
  const project = createHash("sha256").update(projectDir).digest("hex");
  const { checkpointer, store, ...storage } = await openSqlite({ path: databasePath });
  const mcp = await connectMcp(mcpServers);
  const mcpNames = mcp.tools.map(({ name }) => name);

  const backend = new CompositeBackend({
    // Git and package managers look for their settings in the real home.
    default: new RestrictedSubprocessBackend({ rootDir: projectDir, env: { HOME: homedir() } }),
    routes: {
      [DOCUMENTS]: new StoreBackend({ store, namespace: ["documents", project] }),
      [SCRATCH]: new StateBackend(),
      [SKILLS]: new FilesystemBackend({ rootDir: fileURLToPath(new URL("../skills", import.meta.url)) }),
    },
  });

  const agent = createDeepAgent({
    model,
    systemPrompt: SYSTEM_PROMPT,
    tools: mcp.tools,
    backend,
    checkpointer,
    store,
    memory: ["/AGENTS.md"],
    skills: [SKILLS],
    subagents: { subagents: roles(mcp.readOnlyNames), generalPurposeAgent: false },
    middleware: [createModelFallbackMiddleware({ models })],
    permissions: [{ operations: ["write"], paths: [SKILLS], mode: "deny" }],
    interruptOn: {
      ...INTERRUPT_ON,
      ...Object.fromEntries(mcpNames.map((name) => [name, !mcp.readOnlyNames.includes(name)])),
    },
    approval: { ask },
  });

  return {
    agent,
    lastThread: async () => (await store.get(["last-thread"], project))?.value.id,
    rememberThread: (id) => store.put(["last-thread"], project, { id }),
    async close() {
      await Promise.all([backend.close?.(), mcp.close(), storage.close()]);
    },
  };
}
