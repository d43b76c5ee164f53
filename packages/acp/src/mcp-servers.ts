import type { McpServer } from "@agentclientprotocol/sdk";
import { DeepError, errorMessage } from "@deep/core";
import { withTimeLimit } from "@deep/core/kit";
import type { StructuredToolInterface } from "@langchain/core/tools";
import { sha256 } from "@langchain/core/utils/hash";
import type { Connection } from "@langchain/mcp-adapters";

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
        setting.signal.throwIfAborted();
        problems.push(
          `The MCP server "${server.name}" did not start, so its tools are missing. ${errorMessage(error)}`,
        );
        return [];
      });
      return tools.map((tool) => ({ tool, server: server.name }));
    }),
  );

  const taken = new Set<string>();
  for (const { tool, server } of toolsets.flat()) {
    tool.name = freeName(`mcp_${server}_${tool.name}`, taken);
    taken.add(tool.name);
  }
  return { tools: toolsets.flat().map(({ tool }) => tool), problems };
}

async function connect(server: McpServer, { cwd, signal, onClose }: Setting): Promise<StructuredToolInterface[]> {
  // It is slow to load, and most sessions have no server.
  const { MCPAdapter } = await import("@langchain/mcp-adapters");
  const adapter = new MCPAdapter({
    servers: { [server.name]: toConnection(server, cwd) },
    prefixToolNameWithServerName: false,
    defaultToolTimeout: CALL_TIMEOUT_MS,
  });
  onClose(() => adapter.close());
  return withTimeLimit({ timeoutMs: START_TIMEOUT_MS, signal }, () => adapter.listTools());
}

function toConnection(server: McpServer, cwd: string): Connection {
  if ("command" in server) {
    return { command: server.command, args: server.args, env: byName(server.env), cwd, elicitation: false };
  }
  const address = { url: server.url, headers: byName(server.headers) };
  return server.type === "sse" ? { ...address, transport: "sse" } : { ...address, elicitation: false };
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
