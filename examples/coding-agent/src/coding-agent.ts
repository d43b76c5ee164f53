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
import { type AskUser, createAskUserMiddleware } from "@deep/middleware-ask-user";
import { changedFiles, createFileHistoryMiddleware } from "@deep/middleware-file-history";
import { createModelFallbackMiddleware } from "@deep/middleware-model-fallback";
import { createInbox, createSteeringMiddleware, type Inbox } from "@deep/middleware-steering";
import { openSqlite } from "@deep/sqlite";
import type { StructuredToolInterface } from "@langchain/core/tools";
import { approvalRules, exceptScratch } from "./approvals.js";
import { createUsageMiddleware, type UsageByModel, usageOf } from "./cost.js";
import { createDiffTool } from "./diff-tool.js";
import { connectMcp, isReadOnly, type McpServers } from "./mcp.js";
import { DOCUMENTS, roles, SCRATCH, SKILLS, SYSTEM_PROMPT } from "./prompt.js";
import type { Settings } from "./settings.js";

/** A question that timed out would count as a refusal, and the agent would go on while the person is away. */
const ANSWER_TIMEOUT_MS = 7 * 24 * 3_600_000;

export interface CodingAgentOptions extends Partial<Settings> {
  /** The first does the work, and the others take over when it fails. */
  models: [ChatModel, ...ChatModel[]];
  projectDir: string;
  databasePath: string;
  mcpServers: McpServers;
  /** Tools of MCP servers that someone else has started. */
  tools?: StructuredToolInterface[];
  /** Decides on a call. Without it, the run pauses on an interrupt. */
  approve?: Ask;
  /** Answers `ask_user`. Without it, the run pauses on an interrupt. */
  answer?: AskUser;
}

export interface CodingAgent {
  agent: Pick<Agent, "stream" | "getState" | "options">;
  /** Takes messages for a run that is under way. */
  inbox: Inbox;
  projectDir: string;
  prices: Settings["prices"];
  usageOf(threadId: string): Promise<UsageByModel>;
  /** The id of this project's latest thread. */
  lastThread(): Promise<string | undefined>;
  rememberThread(id: string): Promise<void>;
  close(): Promise<void>;
}

export function projectKey(projectDir: string): string {
  return createHash("sha256").update(projectDir).digest("hex");
}

export async function openCodingAgent(options: CodingAgentOptions): Promise<CodingAgent> {
  const { projectDir, databasePath, mcpServers, allow = [], prices = {}, approve, answer } = options;
  const [model, ...models] = options.models;
  const project = projectKey(projectDir);
  // A bad rule throws here, before there is a server to stop.
  const rules = approvalRules(allow);
  const { checkpointer, store, ...storage } = await openSqlite({ path: databasePath });
  const mcp = await connectMcp(mcpServers, projectDir);
  const tools = [...mcp.tools, ...(options.tools ?? [])];
  const inbox = createInbox();
  const diff = createDiffTool(projectDir, (thread_id): Promise<string[]> =>
    changedFiles(agent, { configurable: { thread_id } }),
  );
  const lookups = tools.filter(isReadOnly).map(({ name }) => name);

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
    tools,
    backend,
    checkpointer,
    store,
    memory: ["/AGENTS.md"],
    skills: [SKILLS],
    subagents: { subagents: roles({ lookups, diff }), generalPurposeAgent: false },
    middleware: [
      createSteeringMiddleware({ inbox }),
      createFileHistoryMiddleware(),
      createAskUserMiddleware(answer && { ask: answer, timeoutMs: ANSWER_TIMEOUT_MS }),
      createModelFallbackMiddleware({ models }),
      createUsageMiddleware(store),
    ],
    permissions: [{ operations: ["write"], paths: [SKILLS], mode: "deny" }],
    interruptOn: { ...rules, ...Object.fromEntries(tools.map((tool) => [tool.name, !isReadOnly(tool)])) },
    approval: approve && { ask: exceptScratch(approve), timeoutMs: ANSWER_TIMEOUT_MS },
  });

  return {
    agent,
    inbox,
    projectDir,
    prices,
    usageOf: (threadId) => usageOf(store, threadId),
    lastThread: async () => (await store.get(["last-thread"], project))?.value.id,
    rememberThread: (id) => store.put(["last-thread"], project, { id }),
    async close() {
      await Promise.all([backend.close?.(), mcp.close(), storage.close()]);
    },
  };
}
