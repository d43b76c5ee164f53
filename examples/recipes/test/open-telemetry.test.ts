// The instrumentation patches LangChain and marks globalThis, so this file needs a process of its own.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { createDeepAgent } from "@deep/agent";
import { scriptedModel } from "@deep/testing";
import { awaitAllCallbacks } from "@langchain/core/callbacks/promises";
import { expect, test } from "vitest";
import { startTracing } from "../src/open-telemetry.js";
import { listen } from "./harness.js";

test("a run reaches a collector as one trace, with its calls, subagents and tokens, and none of its text", async () => {
  const spans: any[] = [];
  const collector = createServer((request, response) => {
    void json(request).then(({ resourceSpans }: any) => {
      spans.push(...resourceSpans[0].scopeSpans[0].spans);
      response.end("{}");
    });
  });
  const tracing = startTracing(`${await listen(collector)}/v1/traces`);
  const model = scriptedModel([
    { call: "task", args: { description: "PRIVATE task", subagent_type: "general-purpose" } },
    { call: "write_file", args: { file_path: "/a.md", content: "PRIVATE file" } },
    "PRIVATE result",
    { text: "PRIVATE answer", usage: { inputTokens: 70, outputTokens: 7 } },
  ]);

  await createDeepAgent({ model }).invoke({ messages: "PRIVATE question" });
  await awaitAllCallbacks();
  await tracing.shutdown();

  const attribute = (span: any, name: string) => span.attributes.find(({ key }: any) => key === name)?.value;
  const ofKind = (kind: string) =>
    spans.filter((span) => attribute(span, "openinference.span.kind").stringValue === kind);
  expect(new Set(spans.map(({ traceId }) => traceId)).size).toBe(1);
  expect(ofKind("TOOL").map(({ name }) => name)).toEqual(["write_file", "task"]);
  expect(ofKind("LLM")).toHaveLength(4);
  expect(attribute(ofKind("LLM").at(-1), "llm.token_count.prompt")).toEqual({ intValue: 70 });
  expect(JSON.stringify(spans)).not.toContain("PRIVATE");
});
