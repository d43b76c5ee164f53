import { resolve } from "node:path";
import { fieldsOf } from "@deep/core/kit";
import type { StructuredToolInterface } from "@langchain/core/tools";
import { MultiServerMCPClient } from "@langchain/mcp-adapters";
import { z } from "zod";
import { readJsonFile } from "./json-file.js";

const SHAPE = '{ "mcpServers": { NAME: { "command", "args" } or { "url" } } }';

const texts = z.record(z.string(), z.string());
// Other programs read the same file, so keys that mean nothing here are let through.
const server = z
  .object({
    command: z.string().optional(),
    args: z.array(z.string()).optional(),
    env: texts.optional(),
    cwd: z.string().optional(),
    url: z.url({ protocol: /^https?$/ }).optional(),
    headers: texts.optional(),
    type: z.string().optional(),
    disabled: z.boolean().optional(),
  })
  .refine(({ command, url }) => !command !== !url, 'Expected either "command" or "url"');
const configFile = z.object({ mcpServers: z.record(z.string(), server) });

export type McpServers = z.infer<typeof configFile>["mcpServers"];

export interface McpConnection {
  tools: StructuredToolInterface[];
  close(): Promise<void>;
}

export async function readMcpConfig(path: string): Promise<McpServers> {
  return (await readJsonFile(path, configFile, SHAPE)).mcpServers;
}

/** Reaches each server that is not disabled. One with a command is started in the project's folder. */
export async function connectMcp(servers: McpServers, projectDir: string): Promise<McpConnection> {
  const wanted = Object.entries(servers).filter(([, { disabled }]) => !disabled);
  if (wanted.length === 0) return { tools: [], close: async () => {} };
  const connections = wanted.map(([name, { command, args = [], env, cwd = ".", url, headers, type }]) => [
    name,
    command
      ? { command, args, env, cwd: resolve(projectDir, cwd) }
      : { url, headers, transport: type === "sse" ? "sse" : "http" },
  ]);
  const mcpServers = Object.fromEntries(connections);
  const client = new MultiServerMCPClient({ mcpServers, prefixToolNameWithServerName: true });
  try {
    return { tools: await client.getTools(), close: () => client.close() };
  } catch (error) {
    // The servers that did start would keep the program from ending.
    await client.close();
    throw error;
  }
}

/** Whether the tool's server says that it changes nothing. */
export function isReadOnly(tool: StructuredToolInterface): boolean {
  return fieldsOf(fieldsOf(fieldsOf(tool).metadata).annotations).readOnlyHint === true;
}
