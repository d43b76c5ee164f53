// A real MCP server, over stdio.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "test", version: "1.0.0" });
for (const name of ["where", "a.b", "a_b", "long".repeat(20)]) {
  server.registerTool(name, { description: "Says where it runs." }, () => ({
    content: [{ type: "text", text: `${name} ${process.env.GREETING} ${process.cwd()}` }],
  }));
}
await server.connect(new StdioServerTransport());
