import type { McpServer } from "@agentclientprotocol/sdk";
import { DeepError, errorMessage } from "@deep/core";
import { withTimeLimit } from "@deep/core/kit";
import type { StructuredToolInterface } from "@langchain/core/tools";
import { sha256 } from "@langchain/core/utils/hash";
import type { Transport } from "@modelcontextprotocol/client";

const MAX_SERVERS = 100;
const START_TIMEOUT_MS = 60_000;
const CALL_TIMEOUT_MS = 600_000;
/** The longest that every provider takes. */
const MAX_NAME_LENGTH = 64;
const HASH_LENGTH = 8;

interface Setting {
  cwd: string;
  signal: AbortSignal;
  onClose: (closer: () => unknown) => void;
}

/** Starts the editor's servers. The editor gives every agent the same ones, so a broken one is reported and left out. */
export async function connectMcpServers(
  servers: McpServer[],
  setting: Setting,
): Promise<{ tools: StructuredToolInterface[]; problems: string[] }> {
  if (servers.length > MAX_SERVERS) {
    throw new DeepError("invalid_input", `${servers.length} MCP servers were given. The limit is ${MAX_SERVERS}.`);
  }
  const problems: string[] = [];
  const toolsets = await Promise.all(
    servers.map(async (server) => {
      const tools = await connect(server, setting).catch((error: unknown) => {
        problems.push(
          `The MCP server "${server.name}" did not start, so its tools are missing. ${errorMessage(error)}`,
        );
        return [];
      });
      return tools.map((tool) => ({ tool, server: server.name }));
    }),
  );
  setting.signal.throwIfAborted();

  const taken = new Set<string>();
  for (const { tool, server } of toolsets.flat()) {
    tool.name = freeName(`mcp_${server}_${tool.name}`, taken);
    taken.add(tool.name);
  }
  return { tools: toolsets.flat().map(({ tool }) => tool), problems };
}

/** The adapters' own client cannot be closed while a server is starting, so one that hangs would keep the process alive. */
async function connect(server: McpServer, { cwd, signal, onClose }: Setting): Promise<StructuredToolInterface[]> {
  // These are slow to load, and most sessions have no server.
  const { Client } = await import("@modelcontextprotocol/client");
  const { loadMcpTools } = await import("@langchain/mcp-adapters");
  const client = new Client({ name: "deep", version: "1" });
  const transport = await transportTo(server, cwd);
  try {
    const tools = await withTimeLimit({ timeoutMs: START_TIMEOUT_MS, signal }, async () => {
      await client.connect(transport);
      return loadMcpTools(server.name, client, { defaultToolTimeout: CALL_TIMEOUT_MS, elicitation: false });
    });
    onClose(() => client.close());
    return tools;
  } catch (error) {
    await transport.close();
    throw error;
  }
}

async function transportTo(server: McpServer, cwd: string): Promise<Transport> {
  if ("command" in server) {
    const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
    return new StdioClientTransport({ command: server.command, args: server.args, env: byName(server.env), cwd });
  }
  const { SSEClientTransport, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const HttpTransport = server.type === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
  return new HttpTransport(new URL(server.url), { requestInit: { headers: byName(server.headers) } });
}

function byName(pairs: { name: string; value: string }[]): Record<string, string> {
  return Object.fromEntries(pairs.map(({ name, value }) => [name, value]));
}

/** A name that providers take, and that is the same whenever the session is loaded with the same servers. */
function freeName(wanted: string, taken: Set<string>): string {
  const plain = wanted.replace(/[^\w-]/g, "_");
  let name = plain;
  for (let attempt = 0; name.length > MAX_NAME_LENGTH || taken.has(name); attempt++) {
    name = `${plain.slice(0, MAX_NAME_LENGTH - HASH_LENGTH - 1)}_${sha256(wanted + attempt).slice(0, HASH_LENGTH)}`;
  }
  return name;
}
