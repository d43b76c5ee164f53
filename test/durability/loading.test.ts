import { loadJson } from "@deep/core/kit";
import { Document } from "@langchain/core/documents";
import {
  AIMessage,
  AIMessageChunk,
  ChatMessage,
  HumanMessage,
  RemoveMessage,
  SystemMessage,
  ToolMessage,
} from "@langchain/core/messages";
import { MemorySaver } from "@langchain/langgraph";
import fc from "fast-check";
import { afterAll, describe, expect, test, vi } from "vitest";
import { KINDS, openStorage, startDatabase } from "#support/durability/databases.js";

const { serde: stock } = new MemorySaver();
const snapshotOf = async (value: unknown) =>
  Object.assign(await stock.loadsTyped("json", '{"lc":2,"type":"delta_snapshot","value":null}'), { value });
const nested = (depth: number): unknown => (depth === 0 ? "floor" : { down: nested(depth - 1) });

const text = fc.oneof(fc.string({ unit: "binary", maxLength: 6 }), fc.constantFrom("", "\ud800", "undefined"));
const key = fc.oneof(
  { weight: 12, arbitrary: fc.constantFrom("a", "snake_case", "id", "type", "0", "kwargs", "value") },
  { weight: 1, arbitrary: fc.constantFrom("lc", "__lc_escaped__", "__proto__") },
);
const leaf = fc.oneof(text, fc.constantFrom(undefined, null, true, 1, 2, -0.5, Number.NaN));
const oddity = fc.oneof(
  fc.constantFrom<unknown>(
    new Set([1, undefined]),
    new Map([["a", { b: undefined }]]),
    /a/giu,
    new Error("Failed"),
    new Uint8Array([0, 255]),
    new Date(0),
    new Document({ pageContent: "Page" }),
    { lc: 1, type: "secret", id: ["NO_SUCH_SECRET"] },
    { lc: 2, type: "undefined", more: 1 },
    { lc: 1, type: "constructor", id: ["langchain_core", "messages", "Nothing"], kwargs: {} },
  ),
  fc.integer({ min: 36, max: 54 }).map(nested),
);

const { value: values } = fc.letrec<Record<string, any>>((tie) => {
  const record = fc.dictionary(key, tie("value"), { maxKeys: 3, noNullPrototype: true });
  const blocks = fc.array(fc.record({ type: fc.constant("text"), text, extras: record }), { maxLength: 2 });
  const common = {
    id: fc.option(text, { nil: undefined }),
    name: fc.option(text, { nil: undefined }),
    content: fc.oneof(text, blocks),
    contentBlocks: blocks,
    additional_kwargs: record,
    response_metadata: fc.oneof(record, fc.constant({ output_version: "v1" })),
  };
  const reply = {
    tool_calls: fc.array(fc.record({ id: text, name: text, args: record }), { maxLength: 2 }),
    invalid_tool_calls: fc.array(fc.record({ id: text, args: text }), { maxLength: 1 }),
    usage_metadata: fc.record({ input_tokens: fc.nat(), output_tokens: fc.nat(), input_token_details: record }),
  };
  const chunks = fc.array(fc.record({ id: text, name: text, args: fc.constantFrom('{"a":1}', '{"a', "?") }));
  const of = (Class: any, own: object) =>
    fc
      .record({ ...common, ...own }, { requiredKeys: [], noNullPrototype: true })
      .map((fields) => new Class({ ...fields }));
  return {
    message: fc.oneof(
      of(HumanMessage, {}),
      of(HumanMessage, { unheard_of: leaf }),
      of(SystemMessage, {}),
      of(AIMessage, reply),
      of(AIMessageChunk, { ...reply, tool_call_chunks: chunks }),
      of(ToolMessage, { tool_call_id: text, status: fc.constant("error"), artifact: tie("value"), metadata: record }),
      of(ChatMessage, { role: text }),
      text.map((id) => new RemoveMessage({ id })),
    ),
    value: fc.oneof(
      { maxDepth: 3, depthIdentifier: "value" },
      { weight: 8, arbitrary: leaf },
      { weight: 1, arbitrary: oddity },
      { weight: 3, arbitrary: record },
      { weight: 3, arbitrary: fc.array(tie("value"), { maxLength: 3 }) },
      { weight: 4, arbitrary: tie("message") },
    ),
  };
});

/** Equality of messages leaves out fields, so this also compares how they would be stored again. */
const outcomeOf = (loading: Promise<unknown>) =>
  loading.then(
    async (value) => ({ value, json: new TextDecoder().decode((await stock.dumpsTyped([value]))[1]) }),
    () => "refused",
  );

describe.each(KINDS)("loading on %s", async (kind) => {
  const database = await startDatabase(kind);
  const { checkpointer, close } = await openStorage(database.address);
  afterAll(async () => {
    await close();
    await database.stop();
  });

  test("gives what LangGraph's loader gives, and refuses what that refuses", async () => {
    const outcomes = new Set();
    await fc.assert(
      fc.asyncProperty(fc.array(values!, { maxLength: 4 }), fc.boolean(), async (list, isSnapshot) => {
        const stored = await stock.dumpsTyped(isSnapshot ? await snapshotOf(list) : list);
        const expected = await outcomeOf(stock.loadsTyped(...stored));
        outcomes.add(typeof expected);
        expect(await outcomeOf(checkpointer.serde.loadsTyped(...stored))).toStrictEqual(expected);
      }),
      { seed: 7, numRuns: 600 },
    );
    expect(outcomes).toEqual(new Set(["object", "string"]));
  });
});

test("the usual messages are built without LangGraph's loader", async () => {
  const log = [
    new HumanMessage({ id: "1", content: [{ type: "text", text: "Hi" }] }),
    new AIMessage({
      id: "2",
      name: undefined,
      content: "",
      tool_calls: [{ id: "c", name: "ls", args: { all: true } }],
    }),
    new ToolMessage({ id: "3", tool_call_id: "c", content: "a.txt", status: "success", artifact: undefined }),
    new AIMessageChunk({ id: "4", content: "One file." }),
  ];
  const json = new TextDecoder().decode((await stock.dumpsTyped(log))[1]);
  const load = vi.fn();

  expect(await loadJson(json, load)).toStrictEqual(await stock.loadsTyped("json", json));
  expect(load).not.toHaveBeenCalled();
});
