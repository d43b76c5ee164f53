import { createServer } from "node:http";
import { scriptedModel } from "@deep/testing";
import { Command, MemorySaver } from "@langchain/langgraph";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { createShopAgent } from "../src/mcp.js";
import { listen } from "./harness.js";

function shopServer(refunded: string[]): McpServer {
  const server = new McpServer({ name: "shop", version: "1.0.0" });
  const inputSchema = { order: z.string() };
  server.registerTool("status", { inputSchema }, ({ order }) => {
    if (order !== "A1") throw new Error(`There is no order ${order}.`);
    return { content: [{ type: "text", text: "Lost in the post" }] };
  });
  server.registerTool("refund", { inputSchema }, ({ order }) => {
    refunded.push(order);
    return { content: [{ type: "text", text: "Refunded" }] };
  });
  return server;
}

test("an MCP server's tools run over HTTP, an error is a result, and a refund waits for approval", async () => {
  const refunded: string[] = [];
  const url = await listen(
    createServer((request, response) => {
      const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
      void shopServer(refunded)
        .connect(transport)
        .then(() => transport.handleRequest(request, response));
    }),
  );
  const status = (order: string) => ({ call: "shop_status", args: { order } });
  const model = scriptedModel([[status("B2"), status("A1")], { call: "shop_refund", args: { order: "A1" } }, "Done"]);
  const { agent, close } = await createShopAgent(url, { model, checkpointer: new MemorySaver() });
  onTestFinished(close);
  const config = { configurable: { thread_id: "1" } };

  await agent.invoke({ messages: "Where is my order?" }, config);
  expect(refunded).toEqual([]);
  const { messages } = await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), config);

  expect(refunded).toEqual(["A1"]);
  expect(messages.filter(({ type }) => type === "tool")).toMatchObject([
    { status: "error", text: expect.stringContaining("There is no order B2.") },
    { text: "Lost in the post" },
    { text: "Refunded" },
  ]);
});
