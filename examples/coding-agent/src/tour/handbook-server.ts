// A real MCP server, over stdio, with one tool.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const RULES = {
  rounding: "Round a price once, at the end, to the nearest cent.",
  discounts: "A discount is a percentage of the whole cart.",
};

const server = new McpServer({ name: "handbook", version: "1.0.0" });
server.registerTool(
  "rule",
  {
    description: "Looks up one of the shop's pricing rules.",
    inputSchema: { topic: z.enum(["rounding", "discounts"]) },
    annotations: { readOnlyHint: true },
  },
  ({ topic }) => ({ content: [{ type: "text", text: RULES[topic] }] }),
);
await server.connect(new StdioServerTransport());
