import { createAgent, defineMiddleware, defineTool } from "@deep/core";
import { createApprovalMiddleware } from "@deep/middleware-approval";
import { scriptedModel, toolOf } from "@deep/testing";
import { ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { approve, askedIn, config, edit, resultsOf, setUp } from "./fixtures.js";

const send = (args = {}) => ({ call: "send", args });
const gateSend = { interruptOn: { send: true } };

test("one interrupt lists the turn's gated calls, and nothing runs before it is answered", async () => {
  const argsSchema = { type: "object" };
  const drop = { allowedDecisions: ["approve", "reject"], argsSchema, description: async ({ args }) => `-${args.row}` };
  const { start, ran } = setUp({ interruptOn: { send: true, drop, look: false } }, [
    [{ ...send({ to: "a" }), id: "1" }, { call: "look" }, { call: "drop", args: { row: 7 }, id: "2" }],
  ]);

  const { __interrupt__ } = await start();

  expect(__interrupt__.map(({ value }) => value)).toEqual([
    {
      actionRequests: [
        {
          agentName: "agent",
          toolCallId: "1",
          name: "send",
          args: { to: "a" },
          description: "Allow this call to send?",
          always: { covers: "tool", description: "every call to send", scopes: ["thread"] },
        },
        {
          agentName: "agent",
          toolCallId: "2",
          name: "drop",
          args: { row: 7 },
          description: "-7",
          always: { covers: "tool", description: "every call to drop", scopes: ["thread"] },
        },
      ],
      reviewConfigs: [
        { actionName: "send", allowedDecisions: ["approve", "edit", "reject", "respond"] },
        { actionName: "drop", allowedDecisions: ["approve", "reject"], argsSchema },
      ],
    },
  ]);
  expect(ran).toEqual([]);
});

test("approved, rejected, ungated and answered calls get one result each, in the model's order", async () => {
  const { start, decide, ran, model } = setUp(gateSend, [[send({ n: 1 }), send({ n: 2 }), { call: "look" }, send()]]);
  await start();

  const result = await decide(
    approve,
    { type: "reject", message: "Not $& now." },
    { type: "respond", message: "Sent." },
  );

  expect(resultsOf(result).map(({ status, content }) => [status, content])).toEqual([
    ["success", "ok"],
    ["error", "This call to send was rejected, and did not run. Not $& now."],
    ["success", "ok"],
    ["success", "Sent."],
  ]);
  expect(resultsOf(result).map((each) => each.tool_call_id)).toEqual(result.messages[1].tool_calls.map(({ id }) => id));
  expect(Object.fromEntries(ran)).toEqual({ send: { n: 1 }, look: {} });
  expect([ran.length, model.requests.length]).toEqual([2, 2]);
  expect(result).not.toHaveProperty("_approvals");
});

test.each([
  ["too few decisions", { decisions: [] }, "one decision for each"],
  ["too many", { decisions: [approve, approve] }, "one decision for each"],
  ["no list", "yes", "Resume with { decisions }"],
  ["an unknown kind", { decisions: [{ type: "maybe" }] }, "approve"],
  ["a kind that is not allowed", { decisions: [{ type: "respond", message: "" }] }, "It allows: approve, edit"],
  ["an edit to no tool", { decisions: [edit("nope", {})] }, "The edit names nope"],
  ["an edit against argsSchema", { decisions: [edit("send", {})] }, "do not fit send"],
  ["an edit against a Zod schema", { decisions: [edit("zod", { n: "x" })] }, "do not fit zod"],
  ["an edit against a JSON Schema", { decisions: [edit("json", { n: "x" })] }, "do not fit json"],
])("a resume with %s is refused, and the approval can still be given", async (_, value, hint) => {
  const schema = z.object({ n: z.number() });
  const tools = [
    tool(() => "", { name: "zod", schema }),
    defineTool({ name: "json", description: "", schema, run() {} }),
  ];
  const rule = { allowedDecisions: ["approve", "edit"], argsSchema: { required: ["to"] } };
  const { start, resume, decide, ran } = setUp({ interruptOn: { send: rule } }, [send({ to: "a" })], { tools });
  await start();

  await expect(resume(value)).rejects.toThrow(hint);
  expect(ran).toEqual([]);

  expect((await decide(approve)).stopReason).toBe("done");
  expect(ran).toEqual([["send", { to: "a" }]]);
});

test("an approval that is sent twice is refused, and does not approve the next call", async () => {
  const { start, resume, ran } = setUp(gateSend, [send({ n: 1 }), send({ n: 2 })]);
  const answer = { [(await start()).__interrupt__[0].id]: { decisions: [approve] } };

  const outcomes = await Promise.allSettled([resume(answer), resume(answer)]);
  await expect(resume(answer)).rejects.toThrow(/interrupt/i);

  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(ran).toEqual([["send", { n: 1 }]]);
});

test("when two inner agents wait, a decision must name one, and no model call is repeated", async () => {
  const sent = vi.fn();
  const middleware = [createApprovalMiddleware(gateSend)];
  const models = { left: scriptedModel([send({ n: 1 }), "Done."]), right: scriptedModel([send({ n: 2 }), "Done."]) };
  const tools = Object.entries(models).map(([name, model]) => {
    const inner = createAgent({ name, model, middleware, tools: [toolOf("send", (args) => sent(args))] });
    return toolOf(name, async () => (await inner.invoke({ messages: "Go." })).messages.at(-1)?.text);
  });
  const { start, resume, decide } = setUp(gateSend, [[{ call: "left" }, { call: "right" }]], { tools });
  const waiting = (await start()).__interrupt__;
  const ids = Object.fromEntries(waiting.map(({ id, value }) => [value.actionRequests[0].agentName, id]));

  await expect(decide(approve)).rejects.toThrow(/interrupt/i);
  await expect(resume({ ["0".repeat(32)]: { decisions: [approve] } })).rejects.toThrow(/interrupt/i);
  await expect(resume({ [ids.right]: { decisions: [] } })).rejects.toThrow("one decision for each");
  await resume({ [ids.right]: { decisions: [approve] } });
  const result = await resume({ [ids.left]: { decisions: [{ type: "reject" }] } });

  expect(result.stopReason).toBe("done");
  expect(sent.mock.calls).toEqual([[{ n: 2 }]]);
  expect([models.left.requests.length, models.right.requests.length]).toEqual([2, 2]);
});

describe("when", () => {
  test("picks the calls to ask about, and a throw in it or in a description still asks", async () => {
    const rule = { when: ({ toolCall }) => toolCall.args.to.endsWith(".com"), description: () => Promise.reject("no") };
    const { start, warnings } = setUp({ interruptOn: { send: rule } }, [
      [send({ to: "a" }), send({ to: "b.com" }), send()],
    ]);

    expect(askedIn(await start()).map(({ args }) => args)).toEqual([{ to: "b.com" }, {}]);
    expect(warnings.join()).toMatch(/`description` failed.*`when` failed/);
  });

  test("may change its mind during the pause, and a decision still meets the call that was shown", async () => {
    let risky = 1;
    const when = ({ toolCall }) => toolCall.args.n === risky;
    const { start, decide, ran } = setUp({ interruptOn: { send: { when } } }, [[send({ n: 1 }), send({ n: 2 })]]);
    await start();
    risky = 2;

    const results = resultsOf(await decide({ type: "reject" }));

    expect(results.map(({ content }) => /rejected|needs approval/.exec(content)?.[0])).toEqual([
      "rejected",
      "needs approval",
    ]);
    expect(ran).toEqual([]);
  });
});

describe("an edit", () => {
  const saveTool = (run) =>
    defineTool({
      name: "save",
      description: "Saves.",
      schema: z.object({ file_path: z.string() }),
      aliases: { path: "file_path" },
      access: ({ file_path }) => ({ writes: [file_path] }),
      run,
    });
  const save = (file_path) => ({ call: "save", args: { file_path } });

  test("is seen by the guards outside, even under an alias", async () => {
    const run = vi.fn();
    const guard = defineMiddleware({
      name: "guard",
      beforeToolCall: ({ toolCall }) => toolCall.args.file_path !== "/no",
    });
    const { start, decide } = setUp({ interruptOn: { save: true } }, [save("/a")], {
      before: [guard],
      tools: [saveTool(run)],
    });
    await start();

    expect(resultsOf(await decide(edit("save", { path: "/no" })))[0].content).toContain("refused");
    expect(run).not.toHaveBeenCalled();
  });

  test("that makes two calls conflict puts them in separate steps", async () => {
    const steps = new Set();
    const tools = [saveTool((_, { configurable }) => void steps.add(configurable.checkpoint_map[""]))];
    const { start, decide } = setUp({ interruptOn: { save: true } }, [[save("/a"), save("/b")]], { tools });
    await start();

    await decide(approve, edit("save", { file_path: "/a" }));

    expect(steps.size).toBe(2);
  });

  test("to another gated tool is asked about again, under that tool's rule", async () => {
    const { start, decide, ran } = setUp({ interruptOn: { send: true, drop: { allowedDecisions: ["approve"] } } }, [
      send(),
    ]);
    await start();

    expect(askedIn(await decide(edit("drop", { row: 1 })))).toMatchObject([{ name: "drop", args: { row: 1 } }]);
    await expect(decide(edit("send", {}))).rejects.toThrow("It allows: approve");
    const result = await decide(approve);

    expect(ran).toEqual([["drop", { row: 1 }]]);
    expect(resultsOf(result)[0].content).toContain('drop with {"row":1}');
  });

  test.each([
    ["text", () => "fine"],
    ["blocks", () => [{ type: "text", text: "fine" }]],
    ["a throw", () => Promise.reject(new Error("fine"))],
    ["a Command", (_, __, { id }) => new Command({ update: { messages: [new ToolMessage("fine", id)] } })],
  ])("is told to the model when the tool gives %s", async (_, run) => {
    const { start, decide, model } = setUp(gateSend, [send()], { tools: [saveTool(run)] });
    await start();

    await decide(edit("save", { file_path: "/b" }));

    expect(model.requests[1].messages.at(-1)?.text).toMatch(/reviewer changed.*save with {"file_path":"\/b"}.*fine/s);
  });
});

describe("a gated call does not run", () => {
  const rewrite = (changes) => ({
    before: [
      defineMiddleware({
        name: "rewrite",
        wrapToolCall: (request, handler) => handler({ ...request, toolCall: { ...request.toolCall, ...changes } }),
      }),
    ],
  });

  test.each([
    [
      "a hook jumped past the review",
      send(),
      {
        after: [
          { name: "jump", afterModel: ({ messages }) => (messages.length === 2 ? { jumpTo: "tools" } : undefined) },
        ],
      },
    ],
    ["a wrapper made it of another call", { call: "look" }, rewrite({ name: "send" })],
  ])("if %s", async (_, call, more) => {
    const { start, ran } = setUp(gateSend, [call], more);

    expect(resultsOf(await start())[0].content).toContain("needs approval");
    expect(ran).toEqual([]);
  });

  test("if a wrapper changed the arguments that were approved", async () => {
    const { start, decide, ran } = setUp(gateSend, [send({ to: "a" })], rewrite({ args: { to: "b" } }));
    await start();

    expect(resultsOf(await decide(approve))[0].content).toContain("needs approval");
    expect(ran).toEqual([]);
  });

  test("if the user writes again instead of deciding", async () => {
    const { start, ran } = setUp(gateSend, [send()]);
    await start();

    expect((await start()).stopReason).toBe("done");
    expect(ran).toEqual([]);
  });
});

test("nobody is asked about a call that is malformed, cut off, hidden or unknown", async () => {
  const hide = defineMiddleware({
    name: "hide",
    wrapModelCall: (request, handler) =>
      handler({ ...request, tools: request.tools.filter(({ name }) => name !== "drop") }),
  });
  const script = [[send("{oops"), { call: "drop" }, { call: "gone" }], { calls: [send()], cutOff: true }];
  const { start, ran } = setUp({ interruptOn: { send: true, drop: true, gone: true } }, script, { after: [hide] });

  const result = await start();

  expect(resultsOf(result).map(({ status }) => status)).toEqual(Array(4).fill("error"));
  expect([result.stopReason, ran]).toEqual(["done", []]);
});

test("a tool that a middleware adds to the request can be approved", async () => {
  const extra = toolOf("extra", () => "extra ran");
  const add = defineMiddleware({
    name: "add",
    wrapModelCall: (request, handler) => handler({ ...request, tools: [...request.tools, extra] }),
    wrapToolCall: (request, handler) => handler({ ...request, tool: extra }),
  });
  const { start, decide } = setUp({ interruptOn: { extra: true } }, [{ call: "extra" }], { before: [add] });
  await start();

  expect(resultsOf(await decide(approve))[0].content).toBe("extra ran");
});

test("two gates must both approve, and the second is not asked about what the first rejected", async () => {
  const after = [createApprovalMiddleware({ ...gateSend, name: "own" })];
  const { start, decide, ran } = setUp(gateSend, [[send({ n: 1 }), send({ n: 2 }), send({ n: 3 })]], { after });
  await start();

  const second = await decide({ type: "reject" }, edit("send", { n: 20 }), approve);
  await decide(approve, { type: "reject" });

  expect(askedIn(second).map(({ args }) => args.n)).toEqual([20, 3]);
  expect(ran).toEqual([["send", { n: 20 }]]);
});

test("a name that is no tool warns at build, and bad options throw", () => {
  expect(setUp({ interruptOn: { sned: true, send: true } }, []).warnings).toEqual([expect.stringContaining('"sned"')]);
  expect(() => setUp({ interruptOn: { send: { allowedDecisions: ["aprove"] } } }, [])).toThrow("allowedDecisions");
  expect(() => setUp({ interruptOn: { send: { wen: () => true } } }, [])).toThrow('"wen"');
  expect(() => setUp({ ...gateSend, timeoutMs: 5 }, [])).toThrow("needs ask");
});

test("it works in LangChain's createAgent", async () => {
  const sent = vi.fn();
  const agent = createLangChainAgent({
    model: scriptedModel([[send({ n: 1 }), send({ n: 2 }), send({ n: 3 })], "Done."]),
    tools: [toolOf("send", (args) => sent(args.n))],
    middleware: [createApprovalMiddleware(gateSend)],
    checkpointer: new MemorySaver(),
  });
  await agent.invoke({ messages: "Go" }, config);

  const decisions = [approve, { type: "reject" }, edit("send", { n: 30 })];
  const result = await agent.invoke(new Command({ resume: { decisions } }), config);

  expect(resultsOf(result).map(({ status }) => status)).toEqual(["success", "error", "success"]);
  expect(new Set(sent.mock.calls.flat())).toEqual(new Set([1, 30]));
});
