import assert from "node:assert/strict";
import type { ScriptedModel } from "@deep/testing";
import { getEncoding } from "js-tiktoken";

/** The o200k tokens of the system text and the tool schemas in the first request that a deep agent sent to `model`. */
export function promptTokensOf(model: ScriptedModel): number {
  const { system = "", tools = [] } = model.requests[0] ?? {};
  assert.ok(tools.some(({ name }) => name === "task"));
  const schemas = tools.map((each) => ({ type: "function", function: each }));
  return getEncoding("o200k_base").encode(system + JSON.stringify(schemas)).length;
}
