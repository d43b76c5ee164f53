import { StateBackend } from "@deep/backend-state";
import { answerOf, createAgent, defineMiddleware, defineTool, deriveAgent, mergeBack } from "@deep/core";
import { asyncTasksOf, createAsyncSubAgentMiddleware } from "@deep/middleware-async-subagents";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import { scriptedModel } from "@deep/testing";
import { tool } from "@langchain/core/tools";
import { MemorySaver } from "@langchain/langgraph";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";

const config = { configurable: { thread_id: "1" } };
const write = { call: "write_file", args: { file_path: "/a.txt", content: "A" } };
const toolOf = (name, run = () => "Ran.") => defineTool({ name, description: "Works.", schema: z.object({}), run });
const echoResult = (call) =>
  scriptedModel(({ messages }) => (messages.at(-1).type === "tool" ? messages.at(-1).text : call));

/** Each way to start a subagent: its middleware, the call that starts it, and how its answer is read. */
const WAYS = {
  task: {
    create: (role) => createSubAgentMiddleware({ subagents: [role] }),
    start: { call: "task", args: { description: "Work.", subagent_type: "worker" } },
    finish: async (_, { messages, files }) => ({ answer: messages[2].text, files }),
  },
  "a background task": {
    create: (role) => createAsyncSubAgentMiddleware({ subagents: [role] }),
    start: { call: "start_async_task", args: { description: "Work.", agentName: "worker" } },
    finish: async (agent) => {
      const find = async () => (await asyncTasksOf(agent, config).list())[0];
      await expect.poll(find, { timeout: 45_000 }).toMatchObject({ status: "success" });
      const { files } = await agent.invoke({ messages: "Any news?" }, config);
      return { answer: (await find()).result, files };
    },
  },
};

describe.each(Object.entries(WAYS))("a role under %s", (_, { create, start, finish }) => {
  function build(role, { outer = [], inner = [], ...options } = {}) {
    const delegation = create({ name: "worker", description: "Works.", ...role });
    return createAgent({
      model: scriptedModel([start, "Done.", "None."]),
      middleware: [...outer, createFilesystemMiddleware(), delegation, ...inner],
      backend: new StateBackend(),
      checkpointer: new MemorySaver(),
      ...options,
    });
  }

  async function run(role, options) {
    const agent = build(role, options);
    return finish(agent, await agent.invoke({ messages: "Go." }, config));
  }

  test("has its parent's file tools, and its changes come back", async () => {
    const { answer, files } = await run({ model: scriptedModel([write, "Written."]) });

    expect([answer, files["/a.txt"].content]).toEqual(["Written.", "A"]);
  });

  test.each([[[]], [["read_file"]]])("cannot write with tools: %j", async (tools) => {
    const { answer, files } = await run({ tools, model: echoResult(write) });

    expect(answer).toContain("write_file");
    expect(files).toEqual({});
  });

  test("may name a tool of its parent's", async () => {
    const tools = [toolOf("deploy"), toolOf("destroy")];

    const { answer } = await run({ tools: ["deploy"], model: echoResult({ call: "deploy" }) }, { tools });

    expect(answer).toBe("Ran.");
  });

  test("is refused at build for a tool that nobody has", () => {
    expect(() => build({ tools: ["deplyo"] })).toThrow('It has no tool "deplyo"');
  });

  test("answers with the result of a returnDirect tool", async () => {
    const fields = { name: "report", description: "Reports.", schema: z.object({}), returnDirect: true };

    const { answer } = await run({ tools: [tool(() => "42", fields)], model: scriptedModel([{ call: "report" }]) });

    expect(answer).toBe("42");
  });

  test("keeps an inherited guard beside its own middleware of that name", async () => {
    const deploy = vi.fn();
    const guard = (verdict) =>
      defineMiddleware({ name: "guard", beforeToolCall: ({ toolCall }) => toolCall.name !== "deploy" || verdict });
    const role = {
      tools: [toolOf("deploy", deploy)],
      middleware: [guard(true)],
      model: echoResult({ call: "deploy" }),
    };

    const { answer } = await run(role, { inner: [guard("Not today.")] });

    expect(answer).toBe("Not today.");
    expect(deploy).not.toHaveBeenCalled();
  });

  test("has its own middleware where the one that starts it stands", async () => {
    const order = [];
    const noting = (name) =>
      defineMiddleware({
        name,
        beforeAgent: (_state, { agent }) => void (agent.name === "worker" && order.push(name)),
      });
    const role = { middleware: [noting("own")], model: scriptedModel(["Done."]) };

    await run(role, { outer: [noting("outer")], inner: [noting("inner")] });

    expect(order).toEqual(["outer", "own", "inner"]);
  });
});

test("an agent that serves as a subagent keeps what withConfig gave it", async () => {
  const where = toolOf("where", (_, { configurable, context, threadId }) =>
    [configurable.region, context.tier, threadId].join(),
  );
  const own = createAgent({ model: echoResult({ call: "where" }), tools: [where] });
  const runnable = own.withConfig({ configurable: { region: "north" }, context: { tier: "gold" } });
  const middleware = [WAYS.task.create({ name: "worker", description: "Works.", runnable })];
  const agent = createAgent({
    model: scriptedModel([WAYS.task.start, "Done."]),
    middleware,
    checkpointer: new MemorySaver(),
  });

  const { messages } = await agent.invoke({ messages: "Go." }, config);

  expect(messages[2].text).toBe("north,gold,1");
});

test("a middleware's own stop reason ends a subagent for good, and its parent is told", async () => {
  const curfew = defineMiddleware({ name: "curfew", beforeModel: () => ({ stopReason: "curfew" }) });
  const insistent = defineMiddleware({ name: "insistent", afterAgent: () => ({ jumpTo: "model" }) });
  const started = vi.fn();
  const counter = defineMiddleware({ name: "counter", beforeModel: started });
  const role = { name: "worker", description: "Works.", middleware: [counter, curfew, insistent] };
  const agent = createAgent({ model: scriptedModel([WAYS.task.start, "Done."]), middleware: [WAYS.task.create(role)] });

  const { messages } = await agent.invoke({ messages: "Go." });

  expect(messages[2].text).toContain("stopped before it finished: curfew");
  expect(started).toHaveBeenCalledOnce();
});

test("a file that only code has read or written cannot be overwritten from the model's older view", async () => {
  const read = { call: "read_file", args: { file_path: "/a.txt" } };
  const bump = toolOf("bump", async (_, { callTool }) => {
    await callTool(read.call, read.args);
    await callTool("write_file", { file_path: "/a.txt", content: "B" });
    return (await callTool("write_file", { file_path: "/a.txt", content: "C" })).status;
  });
  const model = scriptedModel([write, { call: "bump" }, write, "Done."]);
  const agent = createAgent({
    model,
    tools: [bump],
    middleware: [createFilesystemMiddleware()],
    backend: new StateBackend(),
  });

  const { messages, files } = await agent.invoke({ messages: "Go." });

  expect([messages[4].text, messages[6].status, files["/a.txt"].content]).toEqual(["success", "error", "C"]);
});

test("a third party's subagent gets the parent's files and guards, and its changes come back", async () => {
  const copy = scriptedModel([
    { call: "read_file", args: { file_path: "/a.txt" } },
    { call: "deploy" },
    { ...write, args: { file_path: "/b.txt", content: "B" } },
    "Copied.",
  ]);
  const delegate = toolOf("delegate", async (_, runtime, { state }) => {
    const before = { files: state.files };
    const after = await deriveAgent(runtime.agent, { name: "copier", model: copy }).invoke({
      ...before,
      messages: "Copy.",
    });
    mergeBack(runtime, { before, after });
    return answerOf(after);
  });
  const guard = defineMiddleware({
    name: "guard",
    beforeToolCall: ({ toolCall }) => toolCall.name !== "deploy" || "Not today.",
  });
  const agent = createAgent({
    model: scriptedModel([write, { call: "delegate" }, "Done."]),
    tools: [delegate, toolOf("deploy")],
    middleware: [createFilesystemMiddleware(), guard],
    backend: new StateBackend(),
  });

  const { messages, files } = await agent.invoke({ messages: "Go." });

  expect(copy.requests.slice(1, 3).map((request) => request.messages.at(-1).text)).toEqual(["1\tA", "Not today."]);
  expect([messages[4].text, Object.keys(files)]).toEqual(["Copied.", ["/a.txt", "/b.txt"]]);
});
