import { createDeepAgent } from "@deep/agent";
import { defineMiddleware } from "@deep/core";
import { createToolSearchMiddleware } from "@deep/middleware-tool-search";
import { scriptedModel } from "@deep/testing";
import { Command, MemorySaver } from "@langchain/langgraph";
import { describe, expect, onTestFinished, test } from "vitest";
import { connectManyTools } from "#support/many-tools.js";
import { ALL_PROVIDERS, startProvider } from "#support/providers.js";

const tools = await connectManyTools();
const thread = { configurable: { thread_id: "t" } };
const ARGS = { id: "A-1", note: 'Say "hi"\n' };

const search = (query) => ({ call: "search_tools", args: { query } });
const call = (name, args: unknown = JSON.stringify(ARGS)) => ({ call: "call_tool", args: { name, arguments: args } });
const offered = (request) => request.tools.map(({ name }) => name);
const definitionsIn = (text) =>
  text
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));

function setUp(script, { search: options, middleware = [], ...rest }: any = {}) {
  const model = scriptedModel(script);
  const warnings: string[] = [];
  const agent = createDeepAgent({
    model,
    tools,
    middleware: [createToolSearchMiddleware(options), ...middleware],
    checkpointer: new MemorySaver(),
    onEvent: (event) => void (event.type === "warning" && warnings.push(event.message)),
    ...rest,
  });
  const run = (input: any = { messages: "Go" }): Promise<any> => agent.invoke(input, thread);
  return { model, run, warnings, resultOfOne: async () => (await run()).messages.at(-2) };
}

describe("the request", () => {
  test("names the agent's tools, and defines only the built-in ones and those in keepTools", async () => {
    const { model, run } = setUp(["Done."], { search: { keepTools: ["crm_get_contact"] } });

    await run();

    const [request] = model.requests;
    expect(offered(request).filter((name) => tools.some((tool) => tool.name === name))).toEqual(["crm_get_contact"]);
    expect(offered(request)).toEqual(expect.arrayContaining(["read_file", "task", "search_tools", "call_tool"]));
    const { description } = request!.tools.find(({ name }) => name === "search_tools")!;
    expect(tools.filter(({ name }) => !description!.includes(name)).map(({ name }) => name)).toEqual([
      "crm_get_contact",
    ]);
  });

  test("is the same as without the middleware if there are few tools", async () => {
    const few = tools.slice(0, 5);
    const { model, run } = setUp(["Done."], { tools: few });
    const plain = scriptedModel(["Done."]);

    await run();
    await createDeepAgent({ model: plain, tools: few }).invoke({ messages: "Go" });

    expect(model.requests[0]!.tools).toEqual(plain.requests[0]!.tools);
  });

  test("names only as many of a thousand tools as fit, and the rest can be found", async () => {
    const copy = (index) => Object.create(tools[0]!, { name: { value: `warehouse_number_${index}` } });
    const many = Array.from({ length: 1000 }, (_, index) => copy(index));
    const { model, resultOfOne } = setUp([search("warehouse 999"), "Done."], { tools: many });

    const { text } = await resultOfOne();

    expect(JSON.stringify(model.requests[0]!.tools)).toMatch(/and \d+ more/);
    expect(JSON.stringify(model.requests[0]!.tools).length).toBeLessThan(10_000);
    expect(definitionsIn(text)[0].name).toBe("warehouse_number_999");
  });

  test("defines a tool that the model is forced to call", async () => {
    const toolChoice = { type: "function", function: { name: "crm_get_contact" } } as const;
    const force = defineMiddleware({
      name: "force",
      wrapModelCall: (each, handler) => handler({ ...each, toolChoice }),
    });
    const { model, run } = setUp(["Done."], { middleware: [force] });

    await run();

    expect(offered(model.requests[0])).toContain("crm_get_contact");
  });

  test("has every tool if a filter takes the search away", async () => {
    const { model, run } = setUp(["Done."], { excludeTools: ["search_tools"] });

    await run();

    expect(offered(model.requests[0])).toContain("crm_get_contact");
    expect(offered(model.requests[0])).not.toContain("call_tool");
  });
});

describe("a search", () => {
  test.each([
    ["archive an invoice", "billing_archive_invoice"],
    ["list tickets", "support_list_ticket"],
    ["createShipment", "stock_create_shipment"],
    ["delete the contcat", "crm_delete_contact"],
  ])("for %j finds %s first", async (query, name) => {
    const definitions = definitionsIn((await setUp([search(query), "Done."]).resultOfOne()).text);

    expect(definitions).toHaveLength(5);
    expect(definitions[0]).toMatchObject({ name, parameters: { properties: { id: { type: "string" } } } });
  });

  test("for exact names gives just those", async () => {
    const { text } = await setUp([search("crm_get_contact, billing_get_invoice"), "Done."]).resultOfOne();

    expect(definitionsIn(text).map(({ name }) => name)).toEqual(["crm_get_contact", "billing_get_invoice"]);
  });

  test.each(["zebra", "", "$&"])("for %j says that nothing matches", async (query) => {
    expect((await setUp([search(query), "Done."]).resultOfOne()).text).toContain(`No tool matches "${query}"`);
  });
});

describe("a call", () => {
  test.each([
    ["text", call("crm_get_contact")],
    ["an object", call("crm_get_contact", ARGS)],
    ["fields beside the name", { call: "call_tool", args: { name: "crm_get_contact", ...ARGS } }],
    ["a direct call", { call: "crm_get_contact", args: ARGS }],
  ])("with its arguments as %s is logged and guarded as the real tool's", async (_, step) => {
    const seen: unknown[] = [];
    const guard = defineMiddleware({ name: "guard", beforeToolCall: ({ toolCall }) => void seen.push(toolCall) });

    const { messages } = await setUp([step, "Done."], { middleware: [guard] }).run();

    const real = [{ name: "crm_get_contact", args: ARGS }];
    expect([seen, messages[1].tool_calls]).toMatchObject([real, real]);
    expect(messages[2]).toMatchObject({ name: "crm_get_contact", content: `crm_get_contact: ${JSON.stringify(ARGS)}` });
  });

  test.each([
    call("crm_get_contact", "{id: 1"),
    call("crm_get_contact", "[1]"),
    call("call_tool", JSON.stringify(call("crm_delete_contact").args)),
    { call: "call_tool", args: { name: "crm_get_contact", arguments: "{}", id: "A-1" } },
  ])("that cannot be read runs nothing, and nobody is asked: %j", async (step) => {
    const result = await setUp([step, "Done."], { interruptOn: { "*": true } }).resultOfOne();

    expect(result).toMatchObject({ status: "error", content: expect.stringContaining("Nothing was called") });
  });

  test("is approved under its real name, and can be edited", async () => {
    const { run } = setUp([call("crm_delete_contact"), "Done."], { interruptOn: { "crm_delete_*": true } });

    const { __interrupt__ } = await run();
    const editedAction = { name: "crm_delete_contact", args: { id: "B-2" } };
    const { messages } = await run(new Command({ resume: { decisions: [{ type: "edit", editedAction }] } }));

    expect(__interrupt__[0].value.actionRequests).toMatchObject([{ name: "crm_delete_contact", args: ARGS }]);
    expect(messages.at(-2).text).toContain('crm_delete_contact: {"id":"B-2"}');
  });

  test("of a tool that a filter took away is refused, and that tool is neither named nor found", async () => {
    const script = [search("crm_delete_contact"), call("crm_delete_contact"), "Done."];
    const { run, model } = setUp(script, { excludeTools: ["crm_delete_contact"] });

    const { messages } = await run();

    expect(JSON.stringify(model.requests[0]!.tools)).not.toContain("crm_delete_contact");
    expect([messages[2].text, messages[4].status]).toEqual([expect.stringContaining("No tool matches"), "error"]);
  });
});

test("a subagent searches its own tools, and one with few has no search", async () => {
  const task = (subagent_type) => ({ call: "task", args: { description: "Look", subagent_type } });
  const subagents = [{ name: "clerk", description: "Reads contacts", tools: tools.slice(0, 2) }];
  const script = [task("general-purpose"), call("crm_get_contact"), "Found.", task("clerk"), "None.", "Done."];
  const { run, model } = setUp(script, { subagents });

  await run();

  expect(model.requests[2]!.messages.at(-1)!.text).toContain("crm_get_contact: ");
  expect([1, 4].map((index) => offered(model.requests[index]).includes("search_tools"))).toEqual([true, false]);
});

test.each(ALL_PROVIDERS)("%s takes every request, and each starts with the one before it", async (provider) => {
  const script = [search("get contact"), call("crm_get_contact"), call("billing_get_invoice")].map((step) => ({
    thinking: "Next.",
    calls: [{ name: step.call, args: step.args }],
  }));
  const server = await startProvider(provider, [...script, "Done."], { thinking: true });
  onTestFinished(() => server.close());

  const { messages } = await setUp([], { model: server.model() }).run();

  expect([server.refusals, messages.at(-2).name, messages.at(-2).status]).toEqual([
    [],
    "billing_get_invoice",
    "success",
  ]);
  expect(server.seen.at(-1)!.calls.map(({ name }) => name)).toEqual(["search_tools", "call_tool", "call_tool"]);
  const toolLists = server.requests.map((body: any) => JSON.stringify(body.tools ?? body.toolConfig));
  expect(new Set(toolLists).size).toBe(1);
  expect(server.seen.slice(1).every(({ text }, index) => text.startsWith(server.seen[index]!.text))).toBe(true);
});

test("tools that would not fit a small window cause no summary there", async () => {
  const calls = [{ name: "call_tool", args: call("crm_get_contact").args }];
  const server = await startProvider("ollama", [{ calls }, { calls }, "Done."], { windowTokens: 8000 });
  onTestFinished(() => server.close());

  const { messages } = await setUp([], { model: server.model({ numCtx: 8000 }) }).run();

  expect([messages.at(-1).text, server.requests.length, server.truncations]).toEqual(["Done.", 3, []]);
});

test("a name in keepTools that no tool has gives one warning", async () => {
  const { run, warnings } = setUp(["Done."], { search: { keepTools: ["crm_get_contacts"] } });

  await run();

  expect(warnings).toEqual([expect.stringContaining('"crm_get_contacts"')]);
});

test.each([{ minTokens: -1 }, { keep: [] }])("%j is refused", (options: any) => {
  expect(() => createToolSearchMiddleware(options)).toThrow(Object.keys(options)[0]);
});
