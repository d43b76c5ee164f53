import { createAgent } from "@deep/core";
import { scriptedModel } from "@deep/testing";
import { Document } from "@langchain/core/documents";
import { tool } from "@langchain/core/tools";
import { MemorySaver } from "@langchain/langgraph";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { resultsIn, thread } from "./helpers.js";

const anyObject = z.looseObject({});

/** The thread as a new process would load it. */
async function reloaded(script, options) {
  const checkpointer = new MemorySaver();
  await createAgent({ model: scriptedModel(script), checkpointer, ...options }).invoke({ messages: "Go" }, thread());
  return (await createAgent({ model: scriptedModel([]), checkpointer, ...options }).getState(thread())).values;
}

async function resultOf(output, fields = {}) {
  const query = tool(() => output, { name: "query", description: "Queries.", schema: anyObject, ...fields });
  return resultsIn(await reloaded([{ call: "query" }, "Done."], { tools: [query] }))[0];
}

const artifactOf = async (artifact) =>
  (await resultOf(["One row.", artifact], { responseFormat: "content_and_artifact" })).artifact;

test("a BigInt in an artifact is stored as text", async () => {
  expect(await artifactOf({ id: 1n })).toEqual({ id: "1" });
});

test("an artifact keeps its documents, and data that only has an `lc` key", async () => {
  const artifact = [new Document({ pageContent: "Page" }), { lc: 1, type: "tiger" }];

  expect(await artifactOf(artifact)).toMatchObject([{ pageContent: "Page" }, { lc: 1, type: "tiger" }]);
});

describe.each([
  { lc: 1, type: "constructor", id: ["no", "such", "Class"], kwargs: {} },
  { lc: 2, type: "constructor", id: ["Set"], args: [[1]] },
  { lc: 2, type: "undefined" },
])("data that looks like a saver's own record: $lc $type", (record) => {
  test("in a call's arguments, it is refused, and the other calls run", async () => {
    const run = vi.fn(() => "Saved.");
    const save = tool(run, { name: "save", description: "Saves.", schema: anyObject });
    const calls = [
      { call: "save", args: { rows: [record] } },
      { call: "save", args: { rows: JSON.stringify([record]) } },
    ];

    expect(resultsIn(await reloaded([calls, "Done."], { tools: [save] }))).toMatchObject([
      { status: "error", content: expect.stringContaining("as a JSON string") },
      { status: "success" },
    ]);
    expect(run).toHaveBeenCalledOnce();
  });

  test("in a result or an artifact, it is stored as JSON text", async () => {
    expect(JSON.parse((await resultOf([record])).content)).toEqual([record]);
    expect(JSON.parse(await artifactOf({ record }))).toEqual({ record });
  });

  test("in a structured answer, it is asked for again", async () => {
    const script = [JSON.stringify({ record }), JSON.stringify({ record: "plain" })];

    expect((await reloaded(script, { responseFormat: anyObject })).structuredResponse).toEqual({ record: "plain" });
  });
});
