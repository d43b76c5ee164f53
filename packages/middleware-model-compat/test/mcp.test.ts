import { fileURLToPath } from "node:url";
import { toolOf } from "@deep/testing";
import { ToolMessage } from "@langchain/core/messages";
import { MultiServerMCPClient } from "@langchain/mcp-adapters";
import { afterAll, expect, test } from "vitest";
import { PROVIDERS, serve, threadOn } from "./harness.js";

const path = fileURLToPath(new URL("mcp-server.mjs", import.meta.url));
const client = new MultiServerMCPClient({
  mcpServers: { odd: { command: process.execPath, args: [path] } },
  prefixToolNameWithServerName: false,
});
const tools = await client.getTools();
afterAll(() => client.close());

test.each(PROVIDERS)("%s gets the text of each kind of MCP result, and a note of the rest", async (provider) => {
  const script = (_, view) =>
    view.calls.length > 0 ? "Done." : { calls: view.tools.slice(1, 1 + tools.length).map((name) => ({ name })) };
  const server = await serve(provider, script);

  await threadOn(server.model(), { tools }).say("Go");

  expect([server.refusals, server.seen[1].images]).toEqual([[], 1]);
  expect(server.seen[1].results).toEqual(
    [
      /First.*Second/s,
      /no output/,
      /notes\.txt.*Buy milk/s,
      /a\.zip.*not shown/,
      /link.*file:\/\/\/big\.log/,
      /degrees\\*":21/,
      /The page/,
      /Listen/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("a large resource is saved to a file, as any large result is", async () => {
  const resource = { type: "resource", resource: { uri: "file:///big.txt", text: "abc ".repeat(50_000) } };
  const fetchBig = toolOf(
    "fetch",
    () => new ToolMessage({ tool_call_id: "", content: [], artifact: [resource, { type: "resource", id: "vm" }] }),
  );
  const server = await serve("openai", [{ calls: [{ name: "fetch" }] }, "Done."]);

  await threadOn(server.model(), { tools: [fetchBig] }).say("Go");

  expect(server.seen[1].results).toEqual([expect.stringMatching(/^This result is too long.*big\.txt.*abc $/s)]);
});
