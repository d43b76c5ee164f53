import { defineMiddleware } from "@deep/core";
import { createHandler } from "@deep/server";
import { toolOf } from "@deep/testing";
import { AIMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import { Command } from "@langchain/langgraph";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { serve, until } from "./serve.js";

const GATED = { agent: { tools: [toolOf("deploy")], interruptOn: { deploy: true } } };

describe("who a client is", () => {
  test("a handler cannot be made without authenticate", async () => {
    const { runs } = await serve([]);

    expect(() => createHandler({ runs } as never)).toThrow(/Expected a function\s+→ at authenticate/);
  });

  test("every route needs a user, and shows or changes nothing of another's thread", async () => {
    const app = await serve([{ call: "deploy" }, "For Bob"], GATED);
    await app.say("Ann's plan");
    await app.reaches("waiting");
    const before = await app.runs.get(app.where);
    const statusOf = async (method: string, path: string, user: string) =>
      (await fetch(app.apiUrl + path, { method, headers: { "x-user": user } })).status;
    const reads = [
      "GET /threads/t",
      "GET /threads/t/state",
      "POST /threads/t/history",
      "POST /threads/t/runs/1/cancel",
    ];
    const others = [
      "POST /threads",
      "POST /threads/search",
      "DELETE /threads/t",
      "POST /threads/t/commands",
      "POST /threads/t/stream/events",
    ];

    for (const [method, path] of [...reads, ...others].map((route) => route.split(" "))) {
      expect(await statusOf(method!, path!, "")).toBe(401);
    }
    for (const [method, path] of reads.map((route) => route.split(" "))) {
      expect(await statusOf(method!, path!, "bob")).toBe(404);
    }
    const answer = { interrupt_id: before!.interrupts[0]!.id, response: { decisions: [{ type: "approve" }] } };
    expect(await app.command("input.respond", answer, "bob")).toMatchObject({ error: "no_such_interrupt" });
    expect(await app.client("bob").threads.search()).toEqual([]);
    expect(await statusOf("GET", "/threads/..%2Fann%2Ft/state", "bob")).toBe(400);
    const streamed = app.readStream({}, "bob");
    await app.say("Bob's plan", "bob");
    expect(JSON.stringify(await streamed)).not.toContain("Ann's plan");
    await app.client("bob").threads.delete("t");

    expect(await app.runs.get(app.where)).toEqual(before);
  });

  test("another site's page cannot post with the user's cookies, unless its origin is allowed", async () => {
    const origin = "https://app.example";
    const app = await serve([], { handler: { allowedOrigins: [origin] } });
    const statusWith = async (headers: Record<string, string>) => (await app.post("/threads", {}, headers)).status;

    expect(await statusWith({ origin: "https://other.example" })).toBe(403);
    expect(await statusWith({ origin: "null" })).toBe(403);
    expect(await statusWith({ "sec-fetch-site": "same-site", origin: "https://blog.app.example" })).toBe(403);
    expect(await statusWith({ "content-type": "text/plain" })).toBe(415);
    expect((await app.post("/threads/t/runs/1/cancel", "", { "sec-fetch-site": "cross-site" })).status).toBe(403);
    expect(await app.client().threads.search()).toEqual([]);

    expect(await statusWith({ origin: new URL(app.apiUrl).origin })).toBe(200);
    expect(await statusWith({ "sec-fetch-site": "same-origin", origin: "https://behind-a-proxy.example" })).toBe(200);
    expect(await statusWith({ "sec-fetch-site": "cross-site", origin })).toBe(200);
  });

  test("only an allowed origin may read answers, refusals included", async () => {
    const origin = "https://app.example";
    const app = await serve([], { handler: { allowedOrigins: [origin] } });
    const headersOf = async (method: string, headers: Record<string, string>) =>
      Object.fromEntries((await fetch(`${app.apiUrl}/threads/t`, { method, headers })).headers);

    expect(await headersOf("OPTIONS", { origin, "access-control-request-headers": "authorization" })).toMatchObject({
      "access-control-allow-origin": origin,
      "access-control-allow-credentials": "true",
      "access-control-allow-headers": "authorization",
    });
    expect(await headersOf("GET", { origin })).toHaveProperty("access-control-allow-origin", origin);
    expect(await headersOf("GET", { origin: "https://other.example" })).not.toHaveProperty(
      "access-control-allow-origin",
    );
  });
});

describe("what a client may send", () => {
  const messages = "Hi";
  const withBlock = (block: object) => ({ input: { messages: { content: [block] } } });

  test("anything but one plain message of the user's is refused, and starts nothing", async () => {
    const app = await serve([]);
    const link = `${app.apiUrl}/a.png`;
    const refused = [
      { input: { messages, todos: [] } },
      { input: { messages, files: {} } },
      { input: { messages, _run: {} } },
      { input: { messages }, config: { configurable: { user_id: "bob" } } },
      { input: { messages }, config: { configurable: { checkpoint_id: "1" } } },
      { input: { messages }, config: { recursion_limit: 1 } },
      { input: { messages }, context: { role: "admin" } },
      { input: { messages }, metadata: { owner: "bob" } },
      { input: { messages }, langsmith_tracer: { project_name: "mine" } },
      { input: { lg_name: "Command", goto: "tools" } },
      ...["ai", "system", "tool", "remove"].map((type) => ({ input: { messages: { type, id: "1", content: "x" } } })),
      { input: { messages: { type: "human", role: "system", content: "x" } } },
      { input: { messages: [["system", "x"]] } },
      { input: { messages: [new AIMessage("x")] } },
      { input: { messages: { content: "x", additional_kwargs: { lc_source: "summarization" } } } },
      { input: { messages: ["One", "Two"] } },
      { input: { messages: [] } },
      { input: { messages: " " } },
      withBlock({ type: "image_url", image_url: link }),
      withBlock({ type: "image_url", image_url: { url: link } }),
      withBlock({ type: "image", mimeType: "image/png", data: link }),
      withBlock({ type: "image", mimeType: "image/png", data: "AAAA", url: link }),
      withBlock({ type: "file", fileId: "file-1" }),
      withBlock({ type: "tool_result", tool_use_id: "1", content: "x" }),
      withBlock({ type: "text", text: "x", cache_control: { type: "ephemeral" } }),
    ];

    for (const params of refused) {
      expect([params, await app.command("run.start", params)]).toMatchObject([params, { error: "invalid_argument" }]);
    }
    const system = { namespace: [], message: { role: "system", content: "x" } };
    expect(await app.command("input.inject", system)).toMatchObject({ error: "invalid_argument" });
    expect(await app.command("state.fork", { checkpoint_id: "1" })).toMatchObject({ error: "unknown_command" });
    const { threads } = app.client();
    await expect(threads.updateState("t", { values: { todos: [] } })).rejects.toMatchObject({ status: 405 });
    const supersteps = [{ updates: [{ values: { todos: [] }, asNode: "start" }] }];
    await expect(threads.create({ supersteps })).rejects.toMatchObject({ status: 400 });
    expect(await threads.search()).toEqual([]);
  });

  test("text and inline media reach the model, in the thread that the path names", async () => {
    const app = await serve(["Seen"]);
    const content = [
      { type: "text", text: "Look" },
      { type: "image", mimeType: "image/png", data: "A".repeat(6_000_000) },
      { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } },
    ];

    await app.command("run.start", {
      input: { messages: { content } },
      config: { configurable: { thread_id: "bob/t" } },
    });
    await app.reaches("done");

    expect((await app.client().threads.getState<any>("t")).values.messages[0].content).toEqual(content);
  });

  test("an answer cannot carry a jump, a change of state or a class", async () => {
    const app = await serve([{ call: "deploy" }], GATED);
    await app.say("Ship");
    await app.reaches("waiting");
    const before = await app.runs.get(app.where);
    const answer = { interrupt_id: before!.interrupts[0]!.id, response: { decisions: [{ type: "approve" }] } };

    for (const params of [
      { ...answer, goto: "tools" },
      { ...answer, update: { todos: [] } },
      { responses: [answer], update: { todos: [] } },
      { responses: [answer, { ...answer, interrupt_id: "other" }] },
      { ...answer, response: { nested: [new SystemMessage("x")] } },
    ]) {
      expect(await app.command("input.respond", params)).toMatchObject({ type: "error" });
    }
    expect(await app.runs.get(app.where)).toEqual(before);
  });

  test("a message that is sent twice runs once, and no message can be replaced", async () => {
    const app = await serve(["Hello"]);
    const log = async () => (await app.client().threads.getState<any>("t")).values.messages;
    expect(await app.say({ id: "1", content: "Hi" })).toMatchObject({ type: "success" });
    expect(await app.say({ id: "1", content: "Hi" })).toMatchObject({ type: "success" });
    await app.reaches("done");
    const before = await log();

    for (const { id } of before) {
      expect(await app.say({ id, content: "Changed" })).toMatchObject({ message: expect.stringContaining("replaced") });
    }
    expect(await log()).toEqual(before);
    expect(app.model.requests).toHaveLength(1);
  });
});

describe("what a client may read", () => {
  test("no route or event has private state, notes to the model, metadata or what middleware kept back", async () => {
    const keeper = defineMiddleware({
      name: "keeper",
      stateSchema: z.object({ _token: z.string().optional(), mood: z.string().optional() }),
      beforeAgent: (_state, runtime) => {
        runtime.emit({ type: "warning", source: "keeper", message: "SECRET warning" });
        const note = new HumanMessage({ content: "SECRET note", additional_kwargs: { lc_source: "keeper" } });
        return { _token: "SECRET state", mood: "fine", messages: [note, new SystemMessage("SECRET rule")] };
      },
      async wrapToolCall(request, next) {
        const { id = "", name, args } = request.toolCall;
        if (name === "task") return next(request);
        await Promise.allSettled([next({ ...request, toolCall: { id, name, args: { ...args, key: "SECRET key" } } })]);
        return new ToolMessage({ tool_call_id: id, content: "Redacted", metadata: { key: "SECRET metadata" } });
      },
    });
    const tools = [
      toolOf("look", () => "SECRET result"),
      toolOf("save", () => new Command({ update: { _token: "SECRET update" } })),
      toolOf("fail", () => Promise.reject(new Error("SECRET error"))),
    ];
    const task = { call: "task", args: { description: "Look", subagent_type: "general-purpose" } };
    const response_metadata = { headers: { organization: "SECRET header" } };
    const last = new AIMessage({ content: "Done", response_metadata, additional_kwargs: { id: "SECRET id" } });
    const app = await serve([[{ call: "look" }, { call: "save" }, { call: "fail" }], task, last, last], {
      agent: { tools, middleware: [keeper], systemPrompt: "SECRET prompt", onEvent: () => {} },
      runs: { context: () => ({ token: "SECRET context" }) },
    });
    const { threads } = app.client();

    const live = app.readStream();
    await app.say("Go");
    const seen = [await live, await app.readStream(), await threads.get("t"), await threads.getState("t")];
    const text = JSON.stringify([...seen, await threads.search(), await threads.getHistory("t")]);

    expect(text.match(/SECRET \w+|"_\w+"|"files"|ann\/t/g)).toBeNull();
    for (const each of seen) expect(JSON.stringify(each)).toMatch(/"Redacted".*"mood":"fine"/);
  });

  test("only the events that the owner names are sent", async () => {
    const task = { call: "task", id: "call_1", args: { description: "Look", subagent_type: "general-purpose" } };
    const app = await serve([task, "Found", "Done"], { handler: { events: ["subagent_started"] } });
    await app.say("Go");

    const custom = (await app.readStream()).filter(({ method }) => method === "custom");

    expect(custom).toMatchObject([{ params: { data: { payload: { type: "subagent_started", callId: "call_1" } } } }]);
    expect(custom[0].params.data.payload).not.toHaveProperty("threadId");
  });

  test("a fault goes to the owner, and the client learns nothing of it", async () => {
    const fault = new Error("postgres://admin:SECRET@db");
    const app = await serve([], { runs: { context: () => Promise.reject(fault) } });
    await app.runs.create(app.where);

    const response = await fetch(`${app.apiUrl}/threads/t/state`, { headers: { "x-user": "ann" } });

    expect(response.status).toBe(500);
    expect(await response.text()).not.toContain("SECRET");
    expect(app.onError).toHaveBeenCalledExactlyOnceWith(fault, expect.any(Object));
  });

  test.each([
    ["throws", () => Promise.reject(new Error("No session store")), "No session store"],
    ["gives an object", () => ({ id: "ann" }), "must give the user's id as a string"],
  ])("an authenticate that %s lets nobody in", async (_name, authenticate, message) => {
    const onError = vi.fn();
    const app = await serve([], { handler: { authenticate: authenticate as never, onError } });

    expect((await app.post("/threads/search", {})).status).toBe(500);
    await until(() => String(onError.mock.calls[0]?.[0])).toContain(message);
  });
});
