import { createDeepAgent } from "@deep/agent";
import { createAgent, defineMiddleware, defineTool } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { providerToolSearchMiddleware, toolCallLimitMiddleware, ToolInvocationError } from "langchain";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { startProvider } from "#support/providers.js";
import { resultsIn, thread } from "./helpers.js";

describe("a middleware that is a class", () => {
  class Guard {
    readonly refused: string[] = [];
    readonly #tool = "deploy";
    get name() {
      return "guard";
    }
    onBuild() {}
    beforeToolCall({ toolCall }) {
      return toolCall.name !== this.#tool || `Refused ${this.refused.push(toolCall.name)}.`;
    }
  }
  class Subclass extends Guard {}

  test.each([
    ["as it is", (guard) => guard],
    ["through defineMiddleware", (guard) => defineMiddleware(guard)],
  ])("guards the agent and its subagents, %s", async (_, wrap) => {
    const [deploy, guard] = [vi.fn(), new Subclass()];
    const task = { call: "task", args: { subagent_type: "general-purpose", description: "Deploy." } };
    const model = scriptedModel([{ call: "deploy" }, task, { call: "deploy" }, "No.", "No."]);

    await createDeepAgent({ model, tools: [toolOf("deploy", deploy)], middleware: [wrap(guard)] }).invoke({
      messages: "Go",
    });

    expect([deploy.mock.calls, guard.refused]).toEqual([[], ["deploy", "deploy"]]);
  });
});

describe("the tools of a request", () => {
  const offering = (change) =>
    defineMiddleware({
      name: "offer",
      wrapModelCall: (request, handler) => handler({ ...request, tools: change(request.tools) }),
    });

  test("one that LangChain's tool search defers still runs", async () => {
    const server = await startProvider("anthropic", [{ calls: [{ name: "rare" }] }, "Done."]);
    onTestFinished(() => server.close());
    const middleware = [providerToolSearchMiddleware({ searchableTools: ["rare"] })];

    const result = await createAgent({ model: server.model(), tools: [toolOf("rare")], middleware }).invoke({
      messages: "Go",
    });

    expect(server.requests[0].tools).toContainEqual(expect.objectContaining({ name: "rare", defer_loading: true }));
    expect(resultsIn(result)[0].text).toBe("ok");
  });

  test("offering five of five hundred stores no more, and the rest do not run", async () => {
    const tools = Array.from({ length: 500 }, (_, index) => toolOf(`tool_${index}`));
    const run = async (middleware) => {
      const checkpointer = new MemorySaver();
      const model = scriptedModel([{ call: "tool_1" }, { call: "tool_400" }, "Done."]);
      const result = await createAgent({ model, tools, middleware, checkpointer }).invoke({ messages: "Go" }, thread());
      const checkpoints = Object.values(checkpointer.storage.t[""]);
      return {
        statuses: resultsIn(result).map(({ status }) => status),
        bytes: checkpoints.reduce((sum, [saved]) => sum + saved.length, 0),
      };
    };

    const [all, five] = [await run([]), await run([offering((offered) => offered.slice(0, 5))])];

    expect(five.statuses).toEqual(["success", "error"]);
    expect(five.bytes).toBeLessThan(all.bytes * 1.1);
  });

  test("calls of one that middleware adds are ordered by its access", async () => {
    const steps: string[] = [];
    const append = defineTool({
      name: "append",
      description: "Appends.",
      schema: z.object({ line: z.string() }),
      access: () => ({ writes: ["/log"] }),
      async run({ line }) {
        steps.push(`start ${line}`);
        await new Promise(setImmediate);
        return steps.push(`end ${line}`);
      },
    });
    const runner = defineMiddleware({
      name: "runner",
      wrapToolCall: (request, handler) => handler({ ...request, tool: append }),
    });
    const model = scriptedModel([["a", "b"].map((line) => ({ call: "append", args: { line } })), "Done."]);

    await createAgent({ model, middleware: [offering(() => [append]), runner] }).invoke({ messages: "Go" });

    expect(steps).toEqual(["start a", "end a", "start b", "end b"]);
  });
});

describe("defineTool's schema", () => {
  const define = (schema) =>
    defineTool({ name: "echo", description: "Echoes.", schema, run: (args) => JSON.stringify(args) });

  test("keeps a null that it allows, and drops any other", async () => {
    const echo = define(z.object({ a: z.string().nullish(), b: z.string().optional(), c: z.unknown().optional() }));

    expect(await echo.invoke({ a: null, b: null, c: null })).toBe('{"a":null,"c":null}');
  });

  test("may be named or recursive", async () => {
    const point = z.object({ x: z.number() }).meta({ id: "Point" });
    const node = z.object({
      at: point,
      get children() {
        return z.array(node).optional();
      },
    });
    const echo = define(z.object({ root: node, near: z.union([point, z.string()]) }));
    const args = { root: { at: { x: 1 }, children: [{ at: { x: 2 } }] }, near: { x: 3 } };

    expect(echo.schema).toMatchObject({
      properties: { root: { properties: { at: { properties: { x: { type: "number" } } } } } },
    });
    expect(JSON.parse(await echo.invoke(args))).toEqual(args);
    await expect(echo.invoke({ ...args, root: { at: { x: 1 }, children: [{}] } })).rejects.toThrow(
      "root.children[0].at",
    );
  });

  test.each([
    [z3.object({}), "must be a Zod 4 object"],
    [z.object({ at: z.date() }), "Date cannot be represented"],
  ])("is refused at build if no model can be given it", (schema, message) => {
    expect(() => define(schema)).toThrow(
      expect.objectContaining({ code: "invalid_options", message: expect.stringContaining(message) }),
    );
  });
});

describe("as in LangChain's loop", () => {
  test("bad arguments reach a wrapper as a ToolInvocationError", async () => {
    let thrown;
    const wrapToolCall = (request, handler) => handler(request).catch((error) => Promise.reject((thrown = error)));
    const tools = [
      defineTool({ name: "add", description: "Adds.", schema: z.object({ n: z.number() }), run: () => "ok" }),
    ];
    const model = scriptedModel([{ call: "add" }, "Done."]);

    await createAgent({ model, tools, middleware: [defineMiddleware({ name: "spy", wrapToolCall })] }).invoke({
      messages: "Go",
    });

    expect([ToolInvocationError.isInstance(thrown), thrown.toolCall.name]).toEqual([true, "add"]);
  });

  test("a limit that blocks every call of a reply ends the run", async () => {
    const model = scriptedModel(() => ({ call: "work" }));
    const agent = createAgent({
      model,
      tools: [toolOf("work")],
      middleware: [toolCallLimitMiddleware({ runLimit: 1 })],
    });

    expect([(await agent.invoke({ messages: "Go" })).stopReason, model.requests.length]).toEqual(["stopped", 2]);
  });

  test("a system prompt that is set to undefined goes", async () => {
    const model = scriptedModel(["Done."]);
    const wrapModelCall = (request, handler) => handler({ ...request, systemPrompt: undefined });

    await createAgent({
      model,
      systemPrompt: "Be brief.",
      middleware: [defineMiddleware({ name: "bare", wrapModelCall })],
    }).invoke({ messages: "Go" });

    expect(model.requests[0].system).toBe("");
  });
});
