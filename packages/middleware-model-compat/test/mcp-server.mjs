// A real MCP server, with a tool for each kind of result.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const text = (value) => ({ type: "text", text: value });

const RESULTS = {
  "two.texts": { content: [text("First"), text("Second")] },
  nothing: { content: [] },
  resource: { content: [{ type: "resource", resource: { uri: "file:///notes.txt", text: "Buy milk" } }] },
  blob: {
    content: [{ type: "resource", resource: { uri: "file:///a.zip", mimeType: "application/zip", blob: "AAAA" } }],
  },
  link: { content: [{ type: "resource_link", uri: "file:///big.log", name: "The log" }] },
  structured: { content: [], structuredContent: { degrees: 21 } },
  screenshot: { content: [text("The page"), { type: "image", mimeType: "image/png", data: PNG }] },
  recording: { content: [text("Listen"), { type: "audio", mimeType: "audio/wav", data: "AAAA" }] },
};

const server = new McpServer({ name: "odd", version: "1.0.0" });
for (const [name, result] of Object.entries(RESULTS)) server.registerTool(name, { description: name }, () => result);
await server.connect(new StdioServerTransport());
