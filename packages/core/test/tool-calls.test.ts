import { createAgent, defineMiddleware, defineTool, runtimeOf } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { HumanMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, END, getCurrentTaskInput, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { gate, outline, resultsIn } from "./helpers.js";

async function run(script, options = {}) {
  const model = scriptedModel([...script, "Done."]);
  const result: any = await createAgent({ model, ...options }).invoke({ messages: "Go" });
  return { result, model, results: resultsIn(result) };
}

const plainTool = (name, func, fields = {}) => tool(func, { name, description: name, schema: z.object({}), ...fields });

describe("every call gets one result", () => {
  test.each([
    ["an error", new Error("disk on fire"), "Error: disk on fire"],
    ["an error with a stack in its message", new Error(new Error("inner").stack), "Error: Error: inner"],
    ["text", "plain", "Error: plain"],
    ["null", null, "Error: null"],
    ["an object", { status: 500 }, 'Error: {"status":500}'],
    ["its own abort", new DOMException("timed out", "AbortError"), "Error: timed out"],
  ])("a tool that throws %s", async (_, thrown, content) => {
    const { result, results } = await run([{ call: "fail" }], {
      tools: [plainTool("fail", () => Promise.reject(thrown))],
    });

    expect(results).toMatchObject([{ status: "error", content }]);
    expect(result.stopReason).toBe("done");
  });

  test("a huge error is cut", async () => {
    const { results } = await run([{ call: "fail" }], {
      tools: [toolOf("fail", () => Promise.reject("x".repeat(1e6)))],
    });

    expect(results[0].text.length).toBeLessThan(2100);
  });

  test("an unknown tool, and bad arguments", async () => {
    const add = plainTool("add", vi.fn(), { schema: z.object({ amount: z.number() }) });

    const { results } = await run([[{ call: "sub" }, { call: "add", args: { amount: "many" } }]], { tools: [add] });

    expect(results[0]).toMatchObject({ status: "error", content: 'There is no tool named "sub". The tools are: add.' });
    expect(results[1]).toMatchObject({ status: "error", content: expect.stringContaining("amount") });
  });

  test("a tool that returns one message for every call", async () => {
    const shared = new ToolMessage({ id: "same", tool_call_id: "wrong", content: "cached" });

    const { result, results } = await run([[{ call: "get" }, { call: "get" }]], {
      tools: [plainTool("get", () => shared)],
    });

    expect(results.map((each) => each.tool_call_id)).toEqual(result.messages[1].tool_calls.map(({ id }) => id));
  });

  test("a tool that was hidden from the model does not run, and is not named", async () => {
    const secret = vi.fn();
    const hide = defineMiddleware({
      name: "hide",
      wrapModelCall: (request, handler) => handler({ ...request, tools: request.tools.slice(1) }),
    });

    const { results } = await run([{ call: "secret" }], {
      tools: [toolOf("secret", secret), toolOf("open")],
      middleware: [hide],
    });

    expect(secret).not.toHaveBeenCalled();
    expect(results[0].text).toContain("The tools are: open.");
  });

  test("a tool that changes its arguments leaves the log as it was", async () => {
    const sort = toolOf("sort", ({ items }: any) => items.reverse());

    const { result } = await run([{ call: "sort", args: { items: [1, 2] } }], { tools: [sort] });

    expect(result.messages[1].tool_calls[0].args).toEqual({ items: [1, 2] });
  });
});

describe("order", () => {
  const touching = (run) =>
    defineTool({
      name: "touch",
      description: "",
      schema: z.object({ n: z.number(), reads: z.array(z.string()), writes: z.array(z.string()) }),
      access: (args) => args,
      run,
    });

  test("calls that do not conflict run at once", async () => {
    const both = gate();
    const touch = touching(({ n }) => (n === 0 ? both.opened.then(() => "waited") : (both.open(), "opened")));
    const calls = [["/a"], ["/ab"]].map((writes, n) => ({ call: "touch", args: { n, reads: ["/shared"], writes } }));

    expect((await run([calls], { tools: [touch] })).results.map(({ text }) => text)).toEqual(["waited", "opened"]);
  });

  test("a call starts only after every earlier call that it conflicts with has ended", async () => {
    const paths = fc.subarray(["/", "/a", "a/b", "/ab", "/c"], { maxLength: 1 });
    const related = (a, b) => {
      const [one, other] = [a, b].map((path) => `/${path}/`.replace(/\/+/g, "/"));
      return one.startsWith(other) || other.startsWith(one);
    };
    const clash = (a, b) => a.writes.some((path) => [...b.reads, ...b.writes].some((other) => related(path, other)));

    const property = fc.asyncProperty(
      fc.array(fc.record({ reads: paths, writes: paths }), { minLength: 1, maxLength: 6 }),
      async (calls) => {
        const ended = new Set();
        const touch = touching(async ({ n }) => {
          const isEarly = calls
            .slice(0, n)
            .some((other, m) => !ended.has(m) && (clash(calls[n], other) || clash(other, calls[n])));
          await new Promise((resolve) => setTimeout(resolve, 2));
          ended.add(n);
          return isEarly ? "early" : String(n);
        });
        const { results, model } = await run([calls.map((call, n) => ({ call: "touch", args: { n, ...call } }))], {
          tools: [touch],
        });
        expect(results.map(({ text }) => text)).toEqual(calls.map((_, n) => String(n)));
        expect(model.requests).toHaveLength(2);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 40 });
  });

  test("a reply with very many calls runs 64 at a time", async () => {
    let [running, most] = [0, 0];
    const busy = toolOf("busy", async () => {
      most = Math.max(most, ++running);
      await new Promise((resolve) => setTimeout(resolve, 5));
      running--;
    });

    const { results } = await run([Array(150).fill({ call: "busy" })], { tools: [busy] });

    expect(results).toHaveLength(150);
    expect(most).toBeLessThanOrEqual(64);
  });
});

describe("what a tool can return", () => {
  const stateSchema = z.object({ color: z.string().default("red") });

  test("a Command updates the state, and gets a result if it has none", async () => {
    const paint = plainTool(
      "paint",
      () => new Command({ update: { color: "blue", messages: [new HumanMessage("Look.")] } }),
    );

    const { result } = await run([{ call: "paint" }], { tools: [paint], stateSchema });

    expect(result.color).toBe("blue");
    expect(outline(result).slice(2)).toEqual(["tool: Done.", "human: Look.", "ai: Done."]);
  });

  test("a Command's other messages go behind the results of parallel calls", async () => {
    const show = plainTool("show", () => new Command({ update: { messages: [new HumanMessage("Look.")] } }));

    const { model } = await run([[{ call: "show" }, { call: "work" }]], { tools: [show, toolOf("work")] });

    expect(model.requests[1].messages.map(({ type }) => type)).toEqual(["human", "ai", "tool", "tool", "human"]);
  });

  test("a Command that does not fit the state is an error result, and changes nothing", async () => {
    const { result, results } = await run([{ call: "paint" }], {
      tools: [plainTool("paint", () => new Command({ update: { color: 5 } }))],
      stateSchema,
    });

    expect(results).toMatchObject([{ status: "error", content: expect.stringContaining('"color"') }]);
    expect(result.color).toBe("red");
  });

  test("a Command to END stops the run through afterAgent", async () => {
    const afterAgent = vi.fn();
    const options = {
      tools: [plainTool("quit", () => new Command({ goto: END }))],
      middleware: [{ name: "last", afterAgent }],
    };

    const { result, model } = await run([{ call: "quit" }], options);

    expect([result.stopReason, model.requests.length, afterAgent.mock.calls.length]).toEqual(["stopped", 1, 1]);
  });

  test("a Command to the parent graph hands over to another node", async () => {
    const handOver = plainTool("hand_over", () => new Command({ graph: Command.PARENT, goto: "billing" }));
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("triage", createAgent({ model: scriptedModel([{ call: "hand_over" }]), tools: [handOver] }), {
        ends: ["billing"],
      })
      .addNode("billing", () => ({ messages: [new HumanMessage("In billing.")] }))
      .addEdge(START, "triage")
      .compile();

    expect((await graph.invoke({ messages: ["Go"] })).messages.at(-1)?.text).toBe("In billing.");
  });

  test("returnDirect ends the run once the turn's calls are done, unless it failed", async () => {
    const answer = plainTool("answer", vi.fn().mockRejectedValueOnce(new Error("busy")).mockResolvedValue("42"), {
      returnDirect: true,
    });

    const { result } = await run([{ call: "answer" }, [{ call: "answer" }, { call: "other" }]], {
      tools: [answer, toolOf("other")],
    });

    expect(outline(result).slice(2)).toEqual(["tool: Error: busy", "ai: ", "tool: 42", "tool: ok"]);
    expect(result.stopReason).toBe("done");
  });

  test("a LangChain tool sees the state in the usual ways, and can get our runtime", async () => {
    const look = plainTool("look", (_, config) =>
      [config.state.color, getCurrentTaskInput<any>().color, runtimeOf(config).agent.name].join(),
    );

    expect((await run([{ call: "look" }], { tools: [look], stateSchema, name: "painter" })).results[0].text).toBe(
      "red,red,painter",
    );
  });
});

describe("defineTool", () => {
  const page = defineTool({
    name: "page",
    description: "Shows a page.",
    schema: z.object({ file_path: z.string(), limit: z.int().positive().default(9), all: z.boolean().optional() }),
    aliases: { path: "file_path" },
    run: (args) => args,
  });

  test("offers a plain JSON Schema", async () => {
    expect((await run([], { tools: [page] })).model.requests[0].tools[0].parameters).toEqual({
      type: "object",
      properties: { file_path: { type: "string" }, limit: { type: "integer" }, all: { type: "boolean" } },
      required: ["file_path"],
    });
  });

  test("takes arguments as models write them, and guards see them tidied", async () => {
    const beforeToolCall = vi.fn();
    const calls = [
      { path: "7", limit: "3", all: "True" },
      { file_path: "a", limit: null, all: null },
      { file_path: "a", limit: 0 },
    ];

    const { results } = await run([calls.map((args) => ({ call: "page", args }))], {
      tools: [page],
      middleware: [{ name: "guard", beforeToolCall }],
    });

    expect(results.slice(0, 2).map(({ text }) => JSON.parse(text))).toEqual([
      { file_path: "7", limit: 3, all: true },
      { file_path: "a", limit: 9 },
    ]);
    expect(results[2]).toMatchObject({ status: "error", content: expect.stringContaining("limit") });
    expect(beforeToolCall.mock.calls[0][0].toolCall.args).toEqual({ file_path: "7", limit: 3, all: true });
  });
});
