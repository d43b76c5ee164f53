import { connectManyTools } from "#support/many-tools.js";
import type { Middleware } from "@deep/core";
import { scriptedModel } from "@deep/testing";
import { promptTokensOf } from "../prompt-tokens.js";
import { goal, shown, table } from "../report.js";

const TARGET_TOKENS = 2500;

/** The default agent's prompt with the tools of an MCP server, with and without the search. */
export async function manyTools(): Promise<string> {
  const { createDeepAgent } = await import("@deep/agent");
  const { createToolSearchMiddleware } = await import("@deep/middleware-tool-search");
  const tools = await connectManyTools();
  const measure = async (middleware: Middleware[]): Promise<number> => {
    const model = scriptedModel(["Done."]);
    await createDeepAgent({ model, tools, middleware }).invoke({ messages: "Go" });
    return promptTokensOf(model);
  };
  const [all, searched] = [await measure([]), await measure([createToolSearchMiddleware()])];
  const target = goal(searched <= TARGET_TOKENS, `≤ ${shown(TARGET_TOKENS, "tokens")}`);
  return table(
    ["Work", "Every tool defined", "With the search", "Target"],
    [[`The prompt with ${tools.length} MCP tools`, shown(all, "tokens"), shown(searched, "tokens"), target]],
  );
}
