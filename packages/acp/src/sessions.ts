import { stat } from "node:fs/promises";
import { isAbsolute } from "node:path";
import type { AgentContext, ClientCapabilities, McpServer } from "@agentclientprotocol/sdk";
import { type Backend, createLocalLock, DeepError, errorMessage, isDeepAgent } from "@deep/core";
import { withTimeLimit } from "@deep/core/kit";
import { MemorySaver } from "@langchain/langgraph";
import { Buffers } from "./buffers/buffers.js";
import { withBuffers } from "./buffers/with-buffers.js";
import { Editor } from "./editor.js";
import { backendOf, fitAgent } from "./fit-agent.js";
import { connectMcpServers } from "./mcp-servers.js";
import { Project } from "./project.js";
import { Session, sessionNotFound } from "./session.js";
import type { AcpOptions } from "./types.js";

const MAX_SESSIONS = 256;
const BUILD_TIMEOUT_MS = 300_000;
const CLOSE_TIMEOUT_MS = 30_000;
const LOCK_TIMEOUT_MS = 600_000;

type Closer = () => unknown;

interface OpenRequest {
  sessionId: string;
  cwd: string;
  mcpServers?: McpServer[];
  client: AgentContext;
  capabilities: ClientCapabilities;
  signal: AbortSignal;
}

interface Entry {
  /** Unset while it is being opened. */
  session?: Session;
  /** In the order in which their things were opened. */
  closers: Closer[];
}

/** The sessions that are open on one connection. */
export class Sessions {
  readonly #agent: AcpOptions["agent"];
  readonly #entries = new Map<string, Entry>();
  readonly #lock = createLocalLock();
  /** For an agent with no checkpointer, which would otherwise forget each message and could ask for no approval. */
  readonly #memory = new MemorySaver();

  constructor(agent: AcpOptions["agent"]) {
    this.#agent = agent;
  }

  get(sessionId: string): Session {
    const session = this.#entries.get(sessionId)?.session;
    if (session) return session;
    throw sessionNotFound(sessionId, "It is not open. Load it, or start a new one.");
  }

  cancel(sessionId: string): void {
    this.#entries.get(sessionId)?.session?.cancel();
  }

  /** One that is open already is closed first, since its folder or its MCP servers may have changed. */
  open(request: OpenRequest, start: (session: Session) => Promise<void>): Promise<void> {
    const { sessionId } = request;
    return this.#alone(sessionId, async () => {
      await this.#close(sessionId);
      if (this.#entries.size >= MAX_SESSIONS) {
        throw new DeepError("too_many_sessions", `${MAX_SESSIONS} sessions are open. Close one, or restart the agent.`);
      }
      const entry: Entry = { closers: [] };
      this.#entries.set(sessionId, entry);
      const onClose = (closer: Closer): void => {
        // A build that took too long may go on after its session has closed.
        if (this.#entries.get(sessionId) === entry) entry.closers.push(closer);
        else void runCloser(closer, sessionId);
      };
      try {
        const session = await this.#build(request, onClose);
        await start(session);
        request.signal.throwIfAborted();
        entry.session = session;
      } catch (error) {
        await this.#close(sessionId);
        throw error;
      }
    });
  }

  close(sessionId: string): Promise<void> {
    return this.#alone(sessionId, () => this.#close(sessionId));
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#entries.keys()].map((sessionId) => this.close(sessionId)));
  }

  async #build(request: OpenRequest, onClose: (closer: Closer) => void): Promise<Session> {
    const { sessionId: id, cwd, mcpServers = [], client, capabilities, signal } = request;
    if (!isAbsolute(cwd) || !(await stat(cwd).catch(() => undefined))?.isDirectory()) {
      throw new DeepError("invalid_input", `cwd must be the absolute path of a folder, and ${cwd} is not.`);
    }
    const editor = new Editor(client, capabilities, id);
    const project = await Project.open(cwd);
    const buffers = new Buffers(editor, project);
    const { tools: mcpTools, problems } = await connectMcpServers(mcpServers, { cwd, signal, onClose });
    const session = { id, cwd, mcpTools, onClose, withBuffers: (backend: Backend) => withBuffers(backend, buffers) };
    const given = await withTimeLimit({ timeoutMs: BUILD_TIMEOUT_MS, signal }, async () =>
      typeof this.#agent === "function" ? this.#agent(session) : this.#agent,
    );
    if (!isDeepAgent(given)) {
      throw new DeepError("invalid_options", "`agent` must return what createAgent or createDeepAgent gives.");
    }
    const agent = fitAgent(given, { mcpTools, buffers, fallbackSaver: this.#memory });
    return new Session({ agent, editor, problems, files: project.seenThrough(await backendOf(agent, id)) });
  }

  async #close(sessionId: string): Promise<void> {
    const entry = this.#entries.get(sessionId);
    if (!entry) return;
    const { session, closers } = entry;
    entry.session = undefined;
    closers.push(() => session?.stop());
    for (let closer = closers.pop(); closer; closer = closers.pop()) await runCloser(closer, sessionId);
    this.#entries.delete(sessionId);
  }

  async #alone(sessionId: string, work: () => Promise<void>): Promise<void> {
    const lease = await this.#lock.acquire(sessionId, { timeoutMs: LOCK_TIMEOUT_MS });
    if (!lease) throw new DeepError("thread_busy", `Session ${sessionId} is still being opened.`);
    await work().finally(() => lease.release());
  }
}

async function runCloser(closer: Closer, sessionId: string): Promise<void> {
  await withTimeLimit({ timeoutMs: CLOSE_TIMEOUT_MS }, async () => closer()).catch((error: unknown) =>
    console.warn(`[deep] acp: A part of session ${sessionId} did not close. ${errorMessage(error)}`),
  );
}
