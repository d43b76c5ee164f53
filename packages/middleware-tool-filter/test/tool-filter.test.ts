import { createAgent, defineMiddleware } from "@deep/core";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import { createToolFilterMiddleware } from "@deep/middleware-tool-filter";
import { runMiddleware, scriptedModel, toolOf } from "@deep/testing";
import { createAgent as createLangChainAgent } from "langchain";
import { expect, test, vi } from "vitest";

const offered = (request) => request.tools.map(({ name }) => name);

test.each([{ exclude: ["deploy"] }, { include: ["search"] }, { include: ["search", "deploy"], exclude: ["deploy"] }])(
  "with %j, the tool is neither offered nor run",
  async (options) => {
    const deploy = vi.fn();

    const { requests, toolResults, events } = await runMiddleware(createToolFilterMiddleware(options), {
      tools: [toolOf("search"), toolOf("deploy", deploy)],
      script: [[{ call: "deploy" }, { call: "search" }]],
    });

    expect(requests.map(offered)).toEqual([["search"], ["search"]]);
    expect(deploy).not.toHaveBeenCalled();
    expect(toolResults).toMatchObject([
      { status: "error", content: expect.stringContaining("off") },
      { content: "ok" },
    ]);
    expect(events).toEqual([]);
  },
);

test("a subagent is filtered too, and one with fewer tools causes no warning", async () => {
  const [run, onEvent] = [vi.fn(), vi.fn()];
  const [deploy, search] = [toolOf("deploy", run), toolOf("search")];
  const child = scriptedModel([{ call: "deploy" }, "I cannot."]);
  const subagents = [{ name: "helper", description: "Helps.", model: child, tools: [deploy, search] }];
  const model = scriptedModel([{ call: "task", args: { description: "Ship", subagent_type: "helper" } }, "Done."]);
  const middleware = [
    createSubAgentMiddleware({ subagents }),
    createToolFilterMiddleware({ exclude: ["deploy", "wipe"] }),
  ];

  await createAgent({ model, tools: [deploy, toolOf("wipe")], middleware, onEvent }).invoke({ messages: "Go" });

  expect(child.requests.map(offered)).toEqual([["search"], ["search"]]);
  expect(run).not.toHaveBeenCalled();
  expect(onEvent).not.toHaveBeenCalledWith(expect.objectContaining({ type: "warning" }));
});

test("an empty allow-list leaves no tool", async () => {
  const { requests } = await runMiddleware(createToolFilterMiddleware({ include: [] }), { tools: [toolOf("search")] });

  expect(requests[0].tools).toEqual([]);
});

test("tools that the provider runs are matched by name, type or key", async () => {
  const tools = [
    { type: "web_fetch_20250910", name: "web_fetch" },
    { type: "function", function: { name: "lookup" } },
    { type: "web_search" },
    { googleSearch: {} },
    { type: "code_interpreter" },
  ];
  const exclude = ["web_fetch", "lookup", "web_search", "googleSearch"];

  const { requests } = await runMiddleware(createToolFilterMiddleware({ exclude }), { tools });

  expect(requests[0].options.tools).toEqual([{ type: "code_interpreter" }]);
});

test("a middleware further in cannot bring the tool back, and one further out cannot force it", async () => {
  const run = vi.fn();
  const deploy = toolOf("deploy", run);
  const force = defineMiddleware({
    name: "force",
    wrapModelCall: (request, handler) =>
      handler({ ...request, toolChoice: { type: "function", function: { name: "deploy" } } }),
  });
  const restore = defineMiddleware({
    name: "restore",
    wrapModelCall: (request, handler) => handler({ ...request, tools: [deploy] }),
  });
  const model = scriptedModel([{ call: "deploy" }, "Done."]);
  const middleware = [force, createToolFilterMiddleware({ exclude: ["deploy"] }), restore];

  await createAgent({ model, tools: [deploy], middleware }).invoke({ messages: "Go" });

  expect(run).not.toHaveBeenCalled();
  expect(model.requests[0].options.tool_choice).toBeUndefined();
});

test("a name that matches no tool warns at build", () => {
  const onEvent = vi.fn();
  const middleware = [createToolFilterMiddleware({ exclude: ["deplyo"], include: ["deploy", "serch"] })];

  createAgent({ model: scriptedModel([]), tools: [toolOf("deploy")], middleware, onEvent });

  expect(onEvent.mock.calls.map(([{ message }]) => message)).toEqual([
    'No tool is named "deplyo". The agent has: deploy.',
    'No tool is named "serch". The agent has: deploy.',
  ]);
});

test.each([{}, { exclude: "deploy" }, { excludes: ["deploy"] }])("the options %j are refused", (options) => {
  expect(() => createToolFilterMiddleware(options as any)).toThrow("exclude");
});

test("it works in LangChain's createAgent", async () => {
  const deploy = vi.fn();
  const model = scriptedModel([{ call: "deploy" }, "Done."]);
  const middleware = [createToolFilterMiddleware({ exclude: ["deploy"] })];
  const agent = createLangChainAgent({ model, tools: [toolOf("search"), toolOf("deploy", deploy)], middleware });

  const { messages } = await agent.invoke({ messages: "Go" });

  expect(offered(model.requests[0])).toEqual(["search"]);
  expect(deploy).not.toHaveBeenCalled();
  expect(messages.at(-2)).toMatchObject({ status: "error" });
});
