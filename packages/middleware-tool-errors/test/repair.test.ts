import { createAgent, defineMiddleware } from "@deep/core";
import { createToolErrorsMiddleware } from "@deep/middleware-tool-errors";
import { runMiddleware, scriptedModel, toolOf } from "@deep/testing";
import { tool } from "@langchain/core/tools";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { startProvider } from "#support/providers.js";

async function send(args, schema: any = z.looseObject({}), { cutOff = false, options = {} } = {}) {
  const run = vi.fn((_args) => "ok");
  const { result, events } = await runMiddleware(createToolErrorsMiddleware(options), {
    tools: [tool(run, { name: "act", description: "Acts.", schema })],
    script: [{ calls: [{ call: "act", args }], cutOff }],
  });
  return { ran: run.mock.calls[0]?.[0], logged: (result.messages[1] as any).tool_calls[0].args, events };
}

const shape = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("count"), value: z.number() }),
  z.object({ kind: z.literal("label"), value: z.string() }),
]);

test.each([
  ["a number", z.number(), " -1.50 ", -1.5],
  ["a boolean", z.boolean(), "False", false],
  ["a nullable integer", z.int().nullable(), "7", 7],
  ["a list", z.array(z.number()), '[1, "2",]', [1, 2]],
  ["a tuple", z.tuple([z.string(), z.number()]), ["1", "2"], ["1", 2]],
  ["a record", z.record(z.string(), z.number()), '{"a": "1"}', { a: 1 }],
  ["a branch of a union", shape, { kind: "count", value: "3" }, { kind: "count", value: 3 }],
])("%s in a string is decoded, in the log too", async (_, schema, value, expected) => {
  const { ran, logged, events } = await send({ value }, z.object({ value: schema }));

  expect([ran, logged]).toEqual([{ value: expected }, { value: expected }]);
  expect(events).toMatchObject([{ type: "tool_call_repaired", tool: "act" }]);
});

test("a JSON Schema is followed through its references", async () => {
  const tree = { type: "object", properties: { size: { type: "number" }, next: { $ref: "#/$defs/tree" } } };
  const { ran } = await send({ next: '{"next": {"size": "2"}}' }, { ...tree, $defs: { tree } });

  expect(ran).toEqual({ next: { next: { size: 2 } } });
});

test.each([
  ["JSON where text is wanted", z.string(), '{"a": 1,}'],
  ["digits where text or a number will do", z.union([z.string(), z.number()]), "42"],
  ["digits where anything will do", z.unknown(), "42"],
  ["digits in the text branch of a union", shape, { kind: "label", value: "3" }],
  ["an integer past 2^53", z.number(), "9007199254740993"],
  ["too many decimals", z.number(), "0.12345678901234567890123"],
  ["a long integer inside JSON", z.array(z.number()), "[12345678901234567890]"],
  ["a leading zero", z.number(), "007"],
  ["a thousands separator", z.number(), "1,000"],
  ["an empty string", z.number(), ""],
  ["a fraction for an integer", z.int(), "1.5"],
  ["half a list", z.array(z.number()), "[1, 2"],
])("%s is left alone", async (_, schema, value) => {
  const { logged, events } = await send({ value }, z.object({ value: schema }));

  expect(logged).toEqual({ value });
  expect(events).toEqual([]);
});

test.each([
  ["trailing commas", '{"a": [1, 2,], "b": "x,] $&",\n}', { a: [1, 2], b: "x,] $&" }],
  ["a code fence", '```json\n{"a": 1}\n```', { a: 1 }],
  ["raw line breaks", '{"a": "x\n\ty\\n"}', { a: "x\n\ty\n" }],
  ["a second layer of encoding", JSON.stringify('{"a": 1}'), { a: 1 }],
  ["a trailing comma after 2 MB", `{"a": "${"x\\n".repeat(700_000)}",}`, { a: "x\n".repeat(700_000) }],
])("arguments with %s are repaired", async (_, text, expected) => {
  expect((await send(text)).ran).toEqual(expected);
});

test.each(['{"a": 1,', '{"a": "rm -rf /tm', '{"a": [,]}', '{"a": 1}{"a": 2}', '{"a": 12345678901234567890,}'])(
  "%s does not run",
  async (text) => {
    expect((await send(text)).ran).toBeUndefined();
  },
);

test("any object survives a trailing comma, and no prefix of one runs", async () => {
  const objects = fc.dictionary(fc.stringMatching(/^[a-z]{1,4}$/), fc.oneof(fc.string(), fc.array(fc.integer())), {
    minKeys: 1,
    noNullPrototype: true,
  });
  const property = fc.asyncProperty(objects, fc.nat(), async (args, cut) => {
    const text = `${JSON.stringify(args).slice(0, -1)},}`;
    expect((await send(text)).ran).toEqual(args);
    expect((await send(text.slice(0, 1 + (cut % (text.length - 1))))).ran).toBeUndefined();
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("nothing is repaired in a reply that was cut off, or when repairs are off", async () => {
  expect(await send('{"a": 1,}', undefined, { cutOff: true })).toEqual({ ran: undefined, logged: {}, events: [] });
  expect((await send('{"a": 1,}', undefined, { options: { repairArguments: false } })).ran).toBeUndefined();
});

test("reviewers and guards see the repaired call", async () => {
  const seen: unknown[] = [];
  const watch = defineMiddleware({
    name: "watch",
    afterModel: ({ messages }) => void seen.push(...(messages.at(-1) as any).tool_calls.map(({ args }) => args)),
    beforeToolCall: ({ toolCall }) => void seen.push(toolCall.args),
  });
  const pay = tool(() => "paid", { name: "pay", description: "Pays.", schema: z.object({ amount: z.number() }) });
  const model = scriptedModel([{ call: "pay", args: '{"amount": "900",}' }, "Done."]);

  await createAgent({ model, tools: [pay], middleware: [createToolErrorsMiddleware(), watch] }).invoke({
    messages: "Go",
  });

  expect(seen).toEqual([{ amount: 900 }, { amount: 900 }]);
});

test.each([
  ["openai", "values"],
  ["openai", "messages"],
  ["anthropic", "messages"],
] as const)("%s gets the repaired call back in its place, with stream mode %s", async (provider, streamMode) => {
  const calls = [
    { name: "act", args: { step: 1 } },
    { name: "act", args: '{"step": 2,}' },
    { name: "act", args: { step: 3 } },
  ];
  const server = await startProvider(provider, [{ calls }, "Done."]);
  onTestFinished(() => server.close());
  const steps: unknown[] = [];
  const tools = [toolOf("act", ({ step }) => void steps.push(step))];
  const agent = createAgent({ model: server.model(), tools, middleware: [createToolErrorsMiddleware()] });

  for await (const _ of await agent.stream({ messages: "Go" }, { streamMode }));

  expect(steps).toEqual([1, 2, 3]);
  expect(server.refusals).toEqual([]);
  expect(JSON.stringify(server.requests[1].messages)).not.toContain("2,}");
});
