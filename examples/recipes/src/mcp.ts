import { createDeepAgent, type DeepAgentOptions } from "@deep/agent";
import { MCPAdapter } from "@langchain/mcp-adapters";

export async function createShopAgent(url: string, { model, checkpointer }: DeepAgentOptions) {
  const mcp = new MCPAdapter({ servers: { shop: { url } } });
  const tools = await mcp.listTools();
  const agent = createDeepAgent({ model, checkpointer, tools, interruptOn: { "shop_*": true, shop_status: false } });
  return { agent, close: () => mcp.close() };
}
