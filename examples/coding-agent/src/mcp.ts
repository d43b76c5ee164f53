import { readFile } from "node:fs/promises";
import { DeepError, errorMessage } from "@deep/core";
import type { StructuredToolInterface } from "@langchain/core/tools";
import { MultiServerMCPClient } from "@langchain/mcp-adapters";
import { z } from "zod";

const server = z.object({
  command: z.string(),
  args: z.array(z.string()).default([]),
  env: z.record(z.string(), z.string()).optional(),
});
const configFile = z.object({ mcpServers: z.record(z.string(), server) });

export type McpServers = z.infer<typeof configFile>["mcpServers"];

export interface McpConnection {
  tools: StructuredToolInterface[];
  /** The tools that their server says change nothing. */
  readOnlyNames: string[];
  close(): Promise<void>;
}

export async function readMcpConfig(path: string): Promise<McpServers> {
  try {
    return configFile.parse(JSON.parse((await readFile(path, "utf8")).trim())).mcpServers;
  } catch (cause) {
    const problem = cause instanceof z.ZodError ? z.prettifyError(cause) : errorMessage(cause);
    throw new DeepError(
      "invalid_options",
      `${path} must hold { "mcpServers": { NAME: { "command", "args" } } }. ${problem}`,
    );
  }
}

/** Starts each server, and speaks to it over stdio. */
export async function connectMcp(mcpServers: McpServers): Promise<McpConnection> {
  if (Object.keys(mcpServers).length === 0) return { tools: [], readOnlyNames: [], close: async () => {} };
  const client = new MultiServerMCPClient({ mcpServers, prefixToolNameWithServerName: true });
  const tools = await client.getTools();
  const readOnly = tools.filter(({ metadata }) => Reflect.get(Object(metadata?.annotations), "readOnlyHint") === true);
  return { tools, readOnlyNames: readOnly.map(({ name }) => name), close: () => client.close() };
}
