import type { StructuredToolInterface } from "@langchain/core/tools";
import { loadMcpTools } from "@langchain/mcp-adapters";
import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";

const RECORDS = {
  crm: ["contact", "company", "deal", "meeting", "campaign"],
  billing: ["invoice", "refund", "subscription", "coupon", "payout"],
  support: ["ticket", "article", "macro", "survey", "escalation"],
  stock: ["shipment", "product", "supplier", "location", "transfer"],
};
const VERBS = ["get", "list", "create", "update", "archive", "delete"];

/** The 120 tools of a real MCP server in this process. Each answers with its name and its arguments. */
export async function connectManyTools(): Promise<StructuredToolInterface[]> {
  const server = new McpServer({ name: "office", version: "1.0.0" });
  for (const [system, records] of Object.entries(RECORDS)) {
    for (const record of records) for (const verb of VERBS) addTool(server, system, verb, record);
  }
  const client = new Client({ name: "agent", version: "1.0.0" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  return loadMcpTools("office", client);
}

function addTool(server: McpServer, system: string, verb: string, record: string): void {
  const name = `${system}_${verb}_${record}`;
  const description = `Asks the ${system} system to ${verb} a ${record}, and returns the result with its audit trail.`;
  const inputSchema = {
    id: z.string().describe(`The id of the ${record}`),
    note: z.string().optional().describe("A note for the audit trail"),
    limit: z.number().optional().describe("The most rows to return"),
  };
  server.registerTool(name, { description, inputSchema }, (args) => ({
    content: [{ type: "text", text: `${name}: ${JSON.stringify(args)}` }],
  }));
}
