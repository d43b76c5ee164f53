import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { createAgent } from "@deep/core";
import { type ScriptedCall, scriptedModel } from "@deep/testing";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { bundle } from "../../../support/bundle.js";
import { anyProcessHas } from "../../../support/processes.js";
import { folderWith, never, openSession, TestEditor, WITH_FILES } from "./editor.js";

const AGENT = await bundle(new URL("programs/agent.ts", import.meta.url));
const MCP_SERVER = await bundle(new URL("programs/mcp-server.ts", import.meta.url));
const WAIT = { timeout: 30_000 };

const make = (call: ScriptedCall) => JSON.stringify(call);
const serverNamed = (name: string, mark = "") => ({
  name,
  command: process.execPath,
  args: [MCP_SERVER, mark],
  env: [{ name: "GREETING", value: "hello" }],
});

async function start(cwd: string) {
  const child = spawn(process.execPath, [AGENT, cwd]);
  const exited = once(child, "close");
  const kill = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  onTestFinished(kill);
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) child[name].on("data", (data) => (printed[name] += data));
  const editor = new TestEditor(child.stdin, child.stdout.pipe(new PassThrough()));
  await editor.initialize(WITH_FILES);
  return { editor, printed, kill, exited, closeInput: () => child.stdin.end() };
}

test("sessions outlive a kill: finished, waiting for a subagent's approval, or cut short", async () => {
  const cwd = folderWith();
  const first = await start(cwd);
  const write = make({ call: "write_file", args: { file_path: "/a.txt", content: "approved" } });
  const task = make({ call: "task", args: { subagent_type: "general-purpose", description: write } });
  first.editor.choose = never;
  const ids: string[] = [];
  for (const text of ["Hello", task, make({ call: "slow" })]) {
    await first.editor.open(cwd);
    ids.push(first.editor.sessionId);
    const turn = first.editor.prompt(text).catch(() => {});
    if (text === "Hello") await turn;
  }
  await expect.poll(() => first.editor.permissions.length === 1 && existsSync(join(cwd, "began")), WAIT).toBe(true);
  await first.kill();
  const [finished = "", waiting = "", cutShort = ""] = ids;
  const { editor } = await start(cwd);
  const load = (id: string) => {
    editor.updates.length = 0;
    return editor.load(id, cwd);
  };

  await load(finished);
  await editor.prompt("Again");
  expect([editor.text("user_message_chunk"), editor.text()]).toEqual(["Hello", "Heard: HelloHeard: Again"]);

  await load(waiting);
  expect(editor.text()).toContain("Send /continue");
  expect(existsSync(join(cwd, "a.txt"))).toBe(false);
  await editor.prompt("/continue");
  expect(editor.permissions.map(({ toolCall }) => toolCall)).toEqual([first.editor.permissions[0]?.toolCall]);
  expect(editor.calls()).toMatchObject([{ status: "completed" }, { status: "completed", kind: "edit" }]);
  expect(readFileSync(join(cwd, "a.txt"), "utf8")).toBe("approved");

  await load(cutShort);
  expect(editor.statuses()).toEqual(["slow: pending"]);
  await editor.prompt("/continue");
  expect([editor.statuses(), editor.text()]).toEqual([["slow: completed"], expect.stringMatching(/Heard: finished$/)]);
});

test("over stdio, a plan shows, an unsaved buffer is read, and cancel stops a call", async () => {
  const cwd = folderWith({ "a.txt": "saved" });
  const { editor } = await start(cwd);
  await editor.open(cwd);
  editor.buffers.set(join(cwd, "a.txt"), "unsaved");
  const todos = [{ content: "Read", status: "in_progress" }];

  await editor.prompt(make({ call: "write_todos", args: { todos } }));
  await editor.prompt(make({ call: "read_file", args: { file_path: "/a.txt" } }));
  const turn = editor.prompt(make({ call: "slow" }));
  await expect.poll(() => existsSync(join(cwd, "began")), WAIT).toBe(true);
  await editor.cancel();

  expect(await turn).toBe("cancelled");
  expect(editor.updates.find(({ sessionUpdate }) => sessionUpdate === "plan")).toMatchObject({ entries: todos });
  expect(editor.text()).toContain("unsaved");
  expect(editor.statuses().at(-1)).toBe("slow: failed");
});

test("MCP tools meet the agent's guards, stdout holds only the protocol, and closing stdin ends everything", async () => {
  const cwd = folderWith();
  const mark = crypto.randomUUID();
  const { editor, printed, exited, closeInput } = await start(cwd);
  await editor.open(cwd, [serverNamed("docs", mark)]);

  await editor.prompt(make({ call: "mcp_docs_where" }));
  expect([editor.permissions.length, editor.text()]).toEqual([1, `Heard: where hello ${cwd}`]);
  void editor.prompt(make({ call: "slow" })).catch(() => {});
  await expect.poll(() => existsSync(join(cwd, "began")), WAIT).toBe(true);
  expect(anyProcessHas(mark)).toBe(true);
  closeInput();

  expect(await exited).toEqual([0, null]);
  expect(anyProcessHas(mark)).toBe(false);
  expect(printed.stdout.split("\n").filter((line) => !line.startsWith('{"jsonrpc"'))).toEqual([""]);
  expect(printed.stderr).toContain("Noise on the console\nNoise on stdout\n");
});

test("MCP tools get names that providers take, and a broken server is reported and left out", async () => {
  const model = scriptedModel([{ call: "mcp_my_docs_a_b" }, ({ messages }) => messages.at(-1)?.text ?? ""]);
  const broken = { ...serverNamed("broken"), command: join(folderWith(), "missing") };
  const editor = await openSession(createAgent({ model }), { mcpServers: [broken, serverNamed("my docs")] });

  await editor.prompt("Go");

  const names = model.requests[0]?.tools.map(({ name }) => name);
  expect([...new Set(names)]).toEqual(Array(4).fill(expect.stringMatching(/^mcp_my_docs_\w{1,52}$/)));
  expect(editor.text()).toMatch(/"broken" did not start.*ENOENT[^]*a\.b hello/);
});

test("closing stdin also ends an MCP server that never finished starting", async () => {
  const cwd = folderWith();
  const mark = crypto.randomUUID();
  const { editor, exited, closeInput } = await start(cwd);
  const mute = { ...serverNamed("mute"), args: ["-e", "setTimeout(() => {}, 60_000)", mark] };
  void editor.open(cwd, [mute]).catch(() => {});
  await expect.poll(() => anyProcessHas(mark), WAIT).toBe(true);

  closeInput();

  expect(await exited).toEqual([0, null]);
  expect(anyProcessHas(mark)).toBe(false);
});

test.each(["http", "sse"] as const)("an MCP server over %s gets the editor's headers", async (type) => {
  let events: SSEServerTransport | undefined;
  async function handle(request: IncomingMessage, response: ServerResponse) {
    if (events) return events.handlePostMessage(request, response);
    const server = new McpServer({ name: "web", version: "1.0.0" });
    server.registerTool("who", {}, () => ({ content: [{ type: "text", text: `${request.headers.authorization}` }] }));
    if (type === "sse") return server.connect((events = new SSEServerTransport("/", response)));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  }
  const http = createServer((request, response) => void handle(request, response));
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => http.close().closeAllConnections());
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}/`;
  const mcpServers = [{ type, name: "web", url, headers: [{ name: "Authorization", value: "Bearer ada" }] }];
  const model = scriptedModel([{ call: "mcp_web_who" }, ({ messages }) => messages.at(-1)?.text ?? ""]);
  const editor = await openSession(createAgent({ model }), { mcpServers });

  await editor.prompt("Go");

  expect(editor.text()).toBe("Bearer ada");
});
