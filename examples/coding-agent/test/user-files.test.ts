import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { bundle } from "#support/bundle.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { readSettings } from "../src/settings.js";
import { project, SLOW } from "./program.js";

const HANDBOOK = await bundle(new URL("../src/tour/handbook-server.ts", import.meta.url));

async function settingsIn(content: string | Buffer) {
  const path = join((await project([])).home, "settings.json");
  writeFileSync(path, content);
  return readSettings(path);
}

test.each(["utf8", "utf16le"] as const)("settings are read as Windows saves them, in %s", async (encoding) => {
  const bytes = Buffer.from('\ufeff{\r\n  "allow": ["ls café"]\r\n}\r\n', encoding);

  expect(await settingsIn(bytes)).toEqual({ allow: ["ls café"], prices: {} });
});

test("an empty file has no settings, and a wrong one is refused with its name and the cause", async () => {
  expect(await settingsIn("\n")).toEqual({ allow: [], prices: {} });
  await expect(settingsIn('{ "alow": [] }')).rejects.toThrow(/settings\.json[^]*Unrecognized key: "alow"/);
  await expect(settingsIn('{ "allow": ["npm\u00a0test"] }')).rejects.toThrow("no-break space");
  await expect(settingsIn(" ".repeat(1_000_001))).rejects.toThrow("larger than 1 MB");
});

/** An MCP server over HTTP, whose one tool is not marked read-only. */
async function startShop() {
  const shop = { url: "", orders: 0, keys: new Set() };
  async function handle(request, response) {
    shop.keys.add(request.headers["x-key"]);
    const server = new McpServer({ name: "shop", version: "1" });
    server.registerTool("order", {}, () => ({ content: [{ type: "text", text: `Order ${++shop.orders}` }] }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  }
  const http = createServer((request, response) => void handle(request, response)).listen(0, "127.0.0.1");
  onTestFinished(() => void http.close().closeAllConnections());
  await once(http, "listening");
  return Object.assign(shop, { url: `http://127.0.0.1:${http.address().port}/mcp` });
}

test("MCP servers come by command or by URL, and only their read-only tools run unasked", SLOW, async () => {
  const calls = [
    { name: "handbook_rule", args: { topic: "rounding" } },
    { name: "shop_order", args: {} },
  ];
  const { home, dir, run, sent } = await project([{ calls }, "Done.", { calls }, "Done."]);
  const shop = await startShop();
  mkdirSync(join(dir, "tools"));
  writeFileSync(join(dir, "tools/server.js"), `import ${JSON.stringify(HANDBOOK)};`);
  const mcpServers = {
    handbook: { command: process.execPath, args: ["tools/server.js"] },
    shop: { type: "http", url: shop.url, headers: { "x-key": "secret" } },
    old: { command: "no-such-program", disabled: true },
  };
  const path = join(home, "mcp.json");
  writeFileSync(path, JSON.stringify({ mcpServers }));

  expect((await run("--mcp", path).finish("Go\n")).code).toBe(0);
  expect(sent("tool")).toEqual([expect.stringContaining("Round a price"), expect.stringContaining("no terminal")]);
  expect([shop.orders, ...shop.keys]).toEqual([0, "secret"]);

  await run("--mcp", path, "--yes").finish("Go\n");
  expect(shop.orders).toBe(1);
});

test("an MCP server that does not start is named, and the program ends although another did", SLOW, async () => {
  const { home, run } = await project([]);
  const mcpServers = {
    handbook: { command: process.execPath, args: [HANDBOOK] },
    gone: { command: "no-such-program" },
  };
  writeFileSync(join(home, "mcp.json"), JSON.stringify({ mcpServers }));

  const ended = await run("--mcp", join(home, "mcp.json")).finish();

  expect(ended).toEqual({ code: 1, output: expect.stringMatching(/gone.*ENOENT/) });
});
