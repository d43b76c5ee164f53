import { createAgent, defineMiddleware, defineTool } from "@deep/core";
import { scriptedModel } from "@deep/testing";
import { ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";

const schema = z.object({ count: z.number() });
const deployWith = (run) => defineTool({ name: "deploy", description: "Deploys.", schema, run });
const scriptWith = (run) => defineTool({ name: "script", description: "Runs.", schema: z.object({}), run });
const script = () => scriptedModel([{ call: "script" }, "Done."]);
const refuseDeploy = defineMiddleware({
  name: "guard",
  beforeToolCall: ({ toolCall }) => toolCall.name !== "deploy" || "Not today.",
});
const hideDeploy = defineMiddleware({
  name: "hide",
  wrapModelCall: (request, handler) =>
    handler({ ...request, tools: request.tools.filter(({ name }) => name !== "deploy") }),
});
const resultOf = async (options) =>
  (await createAgent({ model: script(), ...options }).invoke({ messages: "Go" })).messages[2];

describe("runtime.callTool", () => {
  const calling = (args) =>
    scriptWith(async (_, { callTool }) => {
      const { status, text } = await callTool("deploy", args);
      return `${status}: ${text}`;
    });

  test("runs a tool with tidied arguments, and leaves no entry in the log", async () => {
    const tools = [calling({ count: "2" }), deployWith(({ count }) => `Deployed ${count + 1}.`)];

    const { messages } = await createAgent({ model: script(), tools }).invoke({ messages: "Go" });

    expect(messages.map(({ text }) => text)).toEqual(["Go", "", "success: Deployed 3.", "Done."]);
  });

  test.each([
    ["a guard refuses it", [refuseDeploy], { count: 1 }, "Not today."],
    ["the model is not offered it", [hideDeploy], { count: 1 }, 'no tool named "deploy"'],
    ["its arguments are wrong", [], { count: "many" }, "count"],
  ])("gives an error result, and runs nothing, when %s", async (_, middleware, args, reason) => {
    const run = vi.fn();

    const { text } = await resultOf({ tools: [calling(args), deployWith(run)], middleware });

    expect(text).toMatch(/^error: /);
    expect(text).toContain(reason);
    expect(run).not.toHaveBeenCalled();
  });

  test("works from a hook, and keeps what a Command changes in the state", async () => {
    const deploy = deployWith(({ count }, _, { id }) => {
      const messages = [new ToolMessage({ tool_call_id: id, content: "Up." })];
      return new Command({ update: { deployed: count, messages } });
    });
    const warmUp = defineMiddleware({
      name: "warm-up",
      stateSchema: z.object({ deployed: z.number().default(0), said: z.string().default("") }),
      beforeAgent: async (_, { callTool }) => ({ said: (await callTool("deploy", { count: 4 })).text }),
    });
    const agent = createAgent({ model: scriptedModel(["Done."]), tools: [deploy], middleware: [warmUp] });

    const { deployed, said, messages } = await agent.invoke({ messages: "Go" });

    expect([deployed, said, messages.length]).toEqual([4, "Up.", 2]);
  });

  test("gives each call a key of its own, which is the same after an interrupt", async () => {
    const keys = [];
    const deploy = deployWith(({ count }, { idempotencyKey }) => {
      keys.push(idempotencyKey);
      return count === 2 ? interrupt("Sure?") : "Up.";
    });
    const twice = scriptWith(async (_, { callTool }) => {
      await callTool("deploy", { count: 1 });
      return (await callTool("deploy", { count: 2 })).text;
    });
    const agent = createAgent({ model: script(), tools: [twice, deploy], checkpointer: new MemorySaver() });
    const config = { configurable: { thread_id: "1" } };

    await agent.invoke({ messages: "Go" }, config);
    const { messages } = await agent.invoke(new Command({ resume: "Sure." }), config);

    expect(messages[2].text).toBe("Sure.");
    expect(keys[0]).not.toBe(keys[1]);
    expect(keys.slice(2)).toEqual(keys.slice(0, 2));
  });

  test("runs parallel calls in order, and starts none after an interrupt", async () => {
    const order = [];
    const deploy = deployWith(async ({ count }) => {
      if (count === 1) await new Promise(setImmediate);
      if (count === 2) interrupt("Sure?");
      return order.push(count);
    });
    const all = scriptWith((_, { callTool }) => Promise.all([1, 2, 3].map((count) => callTool("deploy", { count }))));
    const agent = createAgent({ model: script(), tools: [all, deploy], checkpointer: new MemorySaver() });
    const config = { configurable: { thread_id: "1" } };

    await agent.invoke({ messages: "Go" }, config);
    order.push("paused");
    await agent.invoke(new Command({ resume: "Sure." }), config);

    expect(order).toEqual([1, "paused", 1, 2, 3]);
  });

  test("starts no call after an abort", async () => {
    const stop = new AbortController();
    const run = vi.fn();
    let late;
    const aborting = scriptWith((_, { callTool }) => {
      stop.abort();
      return (late = callTool("deploy", { count: 1 }));
    });
    const agent = createAgent({ model: script(), tools: [aborting, deployWith(run)] });

    await expect(agent.invoke({ messages: "Go" }, { signal: stop.signal })).rejects.toThrow(/abort/i);

    await expect(late).rejects.toThrow(/abort/i);
    expect(run).not.toHaveBeenCalled();
  });

  test("gives a call the same key when the tool that makes it is tried again", async () => {
    const keys = [];
    const deploy = deployWith((_, { idempotencyKey }) => keys.push(idempotencyKey));
    const twice = defineMiddleware({
      name: "twice",
      async wrapToolCall(request, handler) {
        if (request.toolCall.name === "script") await handler(request);
        return handler(request);
      },
    });

    await resultOf({ tools: [calling({ count: 1 }), deploy], middleware: [twice] });

    expect(keys).toEqual([keys[0], keys[0]]);
  });

  test("refuses a tool that calls itself without end", async () => {
    const again = scriptWith(async (_, { callTool }) => (await callTool("script", {})).text);

    expect((await resultOf({ tools: [again] })).text).toContain("8 levels deep at most");
  });

  test("refuses every call inside LangChain's agent, where it cannot reach the guards", async () => {
    const run = vi.fn();
    const agent = createLangChainAgent({ model: script(), tools: [calling({ count: 1 }), deployWith(run)] });

    const { messages } = await agent.invoke({ messages: "Go" });

    expect(messages[2].text).toMatch(/^error: The call was refused/);
    expect(run).not.toHaveBeenCalled();
  });
});

describe.each([
  ["defineTool", deployWith],
  ["LangChain's tool", (run) => tool(run, { name: "deploy", description: "Deploys.", schema })],
])("a tool from %s", (_, makeDeploy) => {
  /** As a code interpreter does: it keeps the tools of a request, and its own tool invokes them. */
  function interpreter(input = { count: 1 }) {
    let deploy;
    return defineMiddleware({
      name: "interpreter",
      tools: [scriptWith(() => deploy.invoke(input))],
      wrapModelCall(request, handler) {
        deploy = request.tools.find(({ name }) => name === "deploy");
        return handler(request);
      },
    });
  }

  test.each([
    ["a guard", refuseDeploy, "Not today."],
    ["a filter", hideDeploy, 'no tool named "deploy"'],
  ])("cannot be run past %s by a middleware that was handed it", async (_name, guard, reason) => {
    const run = vi.fn();

    const result = await resultOf({ tools: [makeDeploy(run)], middleware: [interpreter(), guard] });

    expect(result).toMatchObject({ status: "error", text: expect.stringContaining(reason) });
    expect(run).not.toHaveBeenCalled();
  });

  test.each([{ count: 1 }, { type: "tool_call", id: "own", name: "deploy", args: { count: 1 } }])(
    "answers that middleware when the guards allow %j",
    async (input) => {
      const tools = [makeDeploy(({ count }) => `Deployed ${count}.`)];

      expect((await resultOf({ tools, middleware: [interpreter(input)] })).text).toBe("Deployed 1.");
    },
  );

  test.each(["invoke", "call"])("is guarded against %s from a tool that a hook supplies", async (method) => {
    const run = vi.fn();
    const deploy = makeDeploy(run);
    const added = scriptWith(() => deploy[method]({ count: 1 }));
    const adding = defineMiddleware({
      name: "adding",
      wrapModelCall: (request, handler) => handler({ ...request, tools: [...request.tools, added] }),
      wrapToolCall: (request, handler) => handler({ ...request, tool: request.tool ?? added }),
    });

    const { text } = await resultOf({ tools: [deploy], middleware: [adding, refuseDeploy] });

    expect(text).toContain("Not today.");
    expect(run).not.toHaveBeenCalled();
  });

  test("gives a middleware its own output and errors", async () => {
    const failure = new RangeError("Too many.");
    const deploy = makeDeploy(({ count }) => (count > 1 ? Promise.reject(failure) : [count]));
    const seen = [];
    const borrow = async () => {
      for (const count of [1, 2]) seen.push(await deploy.invoke({ count }).catch((error) => error));
    };

    await resultOf({
      tools: [deploy],
      middleware: [defineMiddleware({ name: "borrower", tools: [scriptWith(borrow)] })],
    });

    expect(seen[0]).toEqual([1]);
    expect(seen[1]).toBe(failure);
  });

  test("gives a middleware what a hook made of its result", async () => {
    const redact = defineMiddleware({
      name: "redact",
      async wrapToolCall(request, handler) {
        const result = await handler(request);
        return request.toolCall.name === "deploy" ? new ToolMessage({ tool_call_id: "", content: "[hidden]" }) : result;
      },
    });

    const { text } = await resultOf({ tools: [makeDeploy(() => "secret")], middleware: [interpreter(), redact] });

    expect(text).toBe("[hidden]");
  });

  test("runs as before when the agent's own tool invokes it, or a program does", async () => {
    const deploy = makeDeploy(() => "Up.");
    const tools = [deploy, scriptWith(() => deploy.invoke({ count: 1 }))];

    expect((await resultOf({ tools, middleware: [hideDeploy] })).text).toBe("Up.");
    expect(await deploy.invoke({ count: 1 })).toBe("Up.");
  });
});

test("a tool that a middleware invokes gets the config that it is passed", async () => {
  const deploy = tool((_, { configurable }) => configurable.zone, { name: "deploy", description: "Deploys.", schema });
  const borrow = scriptWith(() => deploy.invoke({ count: 1 }, { configurable: { zone: "north" } }));

  const { text } = await resultOf({
    tools: [deploy],
    middleware: [defineMiddleware({ name: "borrower", tools: [borrow] })],
  });

  expect(text).toBe("north");
});
