import { createPatchToolCallsMiddleware } from "@deep/middleware-patch-tool-calls";
import { runMiddleware, scriptedModel } from "@deep/testing";
import { AIMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import fc from "fast-check";
import { createAgent as createLangChainAgent } from "langchain";
import { expect, test } from "vitest";

const human = () => new HumanMessage("Hi");
const reply = (...ids) => new AIMessage({ content: "", tool_calls: ids.map((id) => ({ id, name: "run", args: {} })) });
const result = (id, content = `result ${id}`) => new ToolMessage({ tool_call_id: id, content });

async function sent(messages) {
  const run = await runMiddleware(createPatchToolCallsMiddleware(), { input: { messages } });
  expect(run.result.messages).toHaveLength(messages.length + 1);
  return run.requests[0].messages as any[];
}

test("a call with no result gets a filler in the request, and the log stays as it is", async () => {
  const request = await sent([human(), reply("a", "b"), result("b"), human()]);

  expect(request.map(({ type }) => type)).toEqual(["human", "ai", "tool", "tool", "human"]);
  expect(request[2]).toMatchObject({ tool_call_id: "a", status: "error", content: expect.stringContaining("unknown") });
  expect(request[3].content).toBe("result b");
});

test("stray and second results and empty replies go, and a late result moves to its call", async () => {
  const request = await sent([result("x"), human(), reply(), reply("a"), human(), result("a"), result("a", "again")]);

  expect(request.map(({ text }) => text)).toEqual(["Hi", "", "result a", "Hi"]);
});

test("an id that two turns used keeps each result with its own call", async () => {
  const request = await sent([human(), reply("a"), human(), reply("a"), result("a", "second")]);

  expect(request[2].content).toContain("unknown");
  expect(request[5]).toMatchObject({ content: "second", tool_call_id: request[4].tool_calls[0].id });
  expect(request[5].tool_call_id).not.toBe("a");
});

test("any history comes out paired, and the same each time", async () => {
  const id = fc.constantFrom("a", "b", "c", "");
  const maker = fc.oneof(
    fc.constant(human),
    id.map((each) => () => result(each)),
    fc.array(id, { maxLength: 3 }).map((ids) => () => reply(...ids)),
  );
  const outline = (messages) =>
    messages.map((each) => each.tool_call_id ?? each.tool_calls?.map((call) => call.id) ?? null);

  const property = fc.asyncProperty(fc.array(maker, { maxLength: 10 }), async (makers) => {
    const history = () => [human(), ...makers.map((make) => make())];
    const request = outline(await sent(history()));

    const calls = request.filter(Array.isArray).flat();
    expect(new Set(calls).size).toBe(calls.length);
    expect(request).toEqual(
      request.flatMap((each) => (Array.isArray(each) ? [each, ...each] : each === null ? [null] : [])),
    );
    expect(outline(await sent(history()))).toEqual(request);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("it works in LangChain's createAgent", async () => {
  const model = scriptedModel(["Done."]);

  await createLangChainAgent({ model, middleware: [createPatchToolCallsMiddleware()] }).invoke({
    messages: [human(), reply("a"), human()],
  });

  expect(model.requests[0].messages.map(({ type }) => type)).toEqual(["human", "ai", "tool", "human"]);
});
