import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PassThrough, Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { type AcpOptions, serveAcp } from "@deep/acp";
import { onTestFinished } from "vitest";

export const WITH_FILES = { fs: { readTextFile: true, writeTextFile: true } };

export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "deep-acp-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const never = (): Promise<never> => new Promise(() => {});

/** The SDK's own client, with a person and buffers that a test controls. */
export class TestEditor {
  readonly updates: acp.SessionUpdate[] = [];
  readonly permissions: acp.RequestPermissionRequest[] = [];
  readonly forms: acp.CreateElicitationRequest[] = [];
  /** By host path. A file that has none is loaded whenever it is asked for. */
  readonly buffers = new Map<string, string>();
  readonly asked: string[] = [];
  readonly written: string[] = [];
  readonly agent: acp.ClientContext;
  sessionId = "";
  savesWrites = true;
  /** Gives an option's id, or `undefined` to cancel. */
  choose: (request: acp.RequestPermissionRequest) => string | undefined | Promise<string> = () => "allow_once";
  fill: () => acp.CreateElicitationResponse | Promise<never> = () => ({ action: "cancel" });
  onFile: (action: "read" | "write") => void = () => {};

  constructor(toAgent: Writable, fromAgent: Readable) {
    const stream = acp.ndJsonStream(Writable.toWeb(toAgent), Readable.toWeb(fromAgent));
    this.agent = acp
      .client()
      .onNotification("session/update", ({ params }) => void this.updates.push(params.update))
      .onRequest("session/request_permission", async ({ params }) => {
        this.permissions.push(params);
        const optionId = await this.choose(params);
        return { outcome: optionId ? { outcome: "selected", optionId } : { outcome: "cancelled" } };
      })
      .onRequest("elicitation/create", ({ params }) => {
        this.forms.push(params);
        return this.fill();
      })
      .onRequest("fs/read_text_file", ({ params: { path } }) => {
        this.asked.push(path);
        this.onFile("read");
        return { content: this.buffers.get(path) ?? load(path) };
      })
      .onRequest("fs/write_text_file", ({ params: { path, content } }) => {
        this.onFile("write");
        this.written.push(path);
        this.buffers.set(path, content);
        if (this.savesWrites) writeFileSync(path, content);
      })
      .connect(stream).agent;
  }

  initialize(clientCapabilities: acp.ClientCapabilities = {}): Promise<acp.InitializeResponse> {
    return this.agent.request("initialize", { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities });
  }

  async open(cwd: string, mcpServers: acp.McpServer[] = []): Promise<void> {
    ({ sessionId: this.sessionId } = await this.agent.request("session/new", { cwd, mcpServers }));
  }

  async load(sessionId: string, cwd: string): Promise<void> {
    this.sessionId = sessionId;
    await this.agent.request("session/load", { sessionId, cwd, mcpServers: [] });
  }

  async prompt(...parts: (string | acp.ContentBlock)[]): Promise<acp.StopReason> {
    const prompt = parts.map((part) => (typeof part === "string" ? { type: "text" as const, text: part } : part));
    return (await this.agent.request("session/prompt", { sessionId: this.sessionId, prompt })).stopReason;
  }

  cancel(): Promise<void> {
    return this.agent.notify("session/cancel", { sessionId: this.sessionId });
  }

  text(kind: `${"agent_message" | "agent_thought" | "user_message"}_chunk` = "agent_message_chunk"): string {
    const contents = this.updates.flatMap((update) => (update.sessionUpdate === kind ? update.content : []));
    return contents.map((content) => (content.type === "text" ? content.text : `<${content.type}>`)).join("");
  }

  /** Each call as the editor would show it now. An update of a call that was never announced has no title. */
  calls(): acp.ToolCallUpdate[] {
    const calls = new Map<string, acp.ToolCallUpdate>();
    for (const update of this.updates) {
      if (update.sessionUpdate !== "tool_call" && update.sessionUpdate !== "tool_call_update") continue;
      calls.set(update.toolCallId, { ...calls.get(update.toolCallId), ...update });
    }
    return [...calls.values()];
  }

  statuses(): string[] {
    return this.calls().map(({ title, status }) => `${title}: ${status}`);
  }
}

/** As Zed does, it drops the byte order mark and the carriage returns. */
function load(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path)).replaceAll("\r\n", "\n");
  } catch {
    throw acp.RequestError.resourceNotFound(path);
  }
}

/** Serves an agent in this process, until the test ends. */
export function connect(agent: AcpOptions["agent"]): TestEditor {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = serveAcp({ agent, input, output });
  onTestFinished(() => {
    input.end();
    return served;
  });
  return new TestEditor(input, output);
}

export async function openSession(
  agent: AcpOptions["agent"],
  { cwd = tmpdir(), capabilities = {}, mcpServers = [] }: Setting = {},
): Promise<TestEditor> {
  const editor = connect(agent);
  await editor.initialize(capabilities);
  await editor.open(cwd, mcpServers);
  return editor;
}

interface Setting {
  cwd?: string;
  capabilities?: acp.ClientCapabilities;
  mcpServers?: acp.McpServer[];
}
