import { readFile } from "node:fs/promises";
import { DeepError, errorMessage } from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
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
  if (Object.keys(mcpServers).length === 0) return { tools: [], close: async () => {} };
  const client = new MultiServerMCPClient({ mcpServers, prefixToolNameWithServerName: true });
  return { tools: await client.getTools(), close: () => client.close() };
}

/** Whether the tool's server says that it changes nothing. */
export function isReadOnly(tool: StructuredToolInterface): boolean {
  return fieldsOf(fieldsOf(fieldsOf(tool).metadata).annotations).readOnlyHint === true;
}
