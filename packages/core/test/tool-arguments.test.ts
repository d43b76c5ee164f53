import { createAgent, defineTool } from "@deep/core";
import { scriptedModel } from "@deep/testing";
import { tool } from "@langchain/core/tools";
import { expect, test } from "vitest";
import { z } from "zod";

async function resultOf(given, args) {
  const model = scriptedModel([{ call: "find", args }, "Done."]);
  const { messages } = await createAgent({ model, tools: [given] }).invoke({ messages: "Go" });
  return messages.at(-2)!.text;
}

const find = (options = {}) =>
  defineTool({
    name: "find",
    description: "Finds.",
    schema: z.object({
      query: z.string().min(1),
      limit: z.int().min(1).default(5),
      skip: z.int().optional(),
      mode: z.enum(["fast"]).optional(),
    }),
    aliases: { q: "query" },
    run: (args) => JSON.stringify(args),
    ...options,
  });

test.each([
  [{ query: "a", all: true }, 'find has no argument "all", so it did not run. It takes: query, limit, skip, mode.'],
  [{ query: "a", q: "b" }, 'no argument "q"'],
  [{ query: "a", constructor: 0 }, 'no argument "constructor"'],
  [{ query: "a", q: "a", all: null }, '{"query":"a","limit":5}'],
  [{ q: "a", limit: 0, skip: 0, mode: "" }, '{"query":"a","limit":5,"skip":0}'],
  [{ query: "a", limit: "0", skip: "" }, '{"query":"a","limit":5}'],
  [{ query: "" }, "Too small"],
  [{ query: "a", limit: -1 }, "at limit"],
])("a strict tool that is given %j answers %s", async (args, text) => {
  expect(await resultOf(find({ strict: true }), args)).toContain(text);
});

test("any other tool drops an argument that it does not know, and takes 0 as a number", async () => {
  expect(await resultOf(find(), { query: "a", all: true })).toBe('{"query":"a","limit":5}');
  expect(await resultOf(find(), { query: "a", limit: 0 })).toContain("at limit");
});

test("bad arguments to a tool with a JSON Schema are named, each once", async () => {
  const schema = {
    type: "object",
    properties: {
      query: { type: "string" },
      größe: { type: "number" },
      tags: { type: "array", items: { type: "object", properties: { kind: { enum: ["a", "b"] } } } },
    },
    required: ["query"],
    additionalProperties: false,
  } as const;
  const given = tool(() => "ran", { name: "find", description: "Finds.", schema: schema as any });

  const text = await resultOf(given, { größe: "big", tags: [{ kind: "c" }], extra: 1 });

  expect(text.split("\n").slice(1)).toEqual([
    expect.stringContaining('required property "query"'),
    expect.stringMatching(/größe: .*Expected "number"/),
    expect.stringContaining('tags.0.kind: Instance does not match any of ["a","b"]'),
    expect.stringContaining('"extra"'),
  ]);
});
