import { PassThrough } from "node:stream";
import { createAgent, defineMiddleware, defineTool } from "@deep/core";
import { createApprovalMiddleware, createTerminalAsk } from "@deep/middleware-approval";
import { scriptedModel, toolOf } from "@deep/testing";
import { InMemoryStore, interrupt } from "@langchain/langgraph";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { config, edit, resultsOf, setUp } from "./fixtures.js";

const interruptOn = { send: true, drop: true };
const send = (args = {}) => ({ call: "send", args });

describe("a callback", () => {
  test("gets the agent, the tool, the arguments and the id, and needs no checkpointer", async () => {
    const ask = vi.fn(() => true);
    const model = scriptedModel([{ ...send({ to: "a" }), id: "1" }, "Done."]);
    const middleware = [createApprovalMiddleware({ interruptOn: { send: true }, ask })];

    const result = await createAgent({ name: "mailer", model, tools: [toolOf("send")], middleware }).invoke({
      messages: "Go",
    });

    expect(ask.mock.calls).toMatchObject([
      [{ agentName: "mailer", name: "send", args: { to: "a" }, toolCallId: "1" }, {}],
    ]);
    expect(resultsOf(result)[0].content).toBe("ok");
  });

  test("is not asked about a call that a strict tool will refuse for an unknown argument", async () => {
    const [ask, run] = [vi.fn(() => true), vi.fn(() => "sent")];
    const schema = z.object({ to: z.string() });
    const tools = [defineTool({ name: "send", description: "Sends.", strict: true, schema, run })];
    const model = scriptedModel([[send({ to: "a", draft: true }), send({ to: "b" })], "Done."]);
    const middleware = [createApprovalMiddleware({ interruptOn: { send: true }, ask })];

    const result = await createAgent({ model, tools, middleware }).invoke({ messages: "Go" });

    expect(ask.mock.calls).toMatchObject([[{ args: { to: "b" } }, {}]]);
    expect(resultsOf(result)).toMatchObject([
      { status: "error", content: 'send has no argument "draft", so it did not run. It takes: to.' },
      { content: "sent" },
    ]);
  });

  test('may answer "approve"', async () => {
    const { start, ran } = setUp({ interruptOn, ask: () => "approve" }, [send()]);

    await start();

    expect(ran).toHaveLength(1);
  });

  test.each([
    ["says no", () => false, 0],
    ['says "reject"', () => "reject", 0],
    ["says another word", () => "yes", 1],
    ["throws", () => Promise.reject(new Error("down")), 1],
    ["never answers", () => new Promise(() => {}), 1],
    ["answers nothing", () => {}, 1],
    ["edits to no tool", () => edit("nope", {}), 1],
  ])("that %s rejects the call, and the run goes on", async (_, ask, warningCount) => {
    const { start, ran, warnings } = setUp({ interruptOn, ask, timeoutMs: 20 }, [send()]);

    const result = await start();

    expect(resultsOf(result)).toMatchObject([{ status: "error", content: expect.stringContaining("rejected") }]);
    expect([result.stopReason, ran, warnings.length]).toEqual(["done", [], warningCount]);
  });

  test("is not asked again when another hook interrupts the step", async () => {
    const ask = vi.fn(() => true);
    const pause = defineMiddleware({
      name: "pause",
      afterModel: ({ messages }) => void (messages.length === 2 && interrupt("?")),
    });
    const { start, resume, ran } = setUp({ interruptOn, ask }, [send()], { before: [pause] });
    await start();

    await resume("go");

    expect([ask.mock.calls.length, ran.length]).toEqual([1, 1]);
  });

  test("hears of an abort, and is then asked only what it had not answered", async () => {
    const controller = new AbortController();
    const ask = vi.fn((_request, _options): unknown => true);
    ask.mockReturnValueOnce(true).mockImplementationOnce(() => new Promise(() => controller.abort()));
    const { agent, start, ran } = setUp({ interruptOn, ask }, [[send({ n: 1 }), send({ n: 2 })]]);
    await expect(start({ signal: controller.signal })).rejects.toThrow(/abort/i);
    expect([ask.mock.calls[1][1].signal.aborted, ran]).toEqual([true, []]);

    await agent.invoke(null, config);

    expect(ask.mock.calls.map(([{ args }]) => args.n)).toEqual([1, 2, 2]);
    expect(ran).toHaveLength(2);
  });

  test("that edits in circles is stopped", async () => {
    const { start, ran } = setUp({ interruptOn, ask: ({ name }) => edit(name === "send" ? "drop" : "send", {}) }, [
      send(),
    ]);

    expect(resultsOf(await start())[0].content).toContain("too many times");
    expect(ran).toEqual([]);
  });
});

describe("the terminal", () => {
  /** Types the next of `keys` at each prompt. */
  function terminal(keys, isTTY = true) {
    const [input, output] = [0, 1].map(() => Object.assign(new PassThrough(), { isTTY }));
    const screen = { text: "" };
    output.on("data", (chunk) => {
      screen.text += chunk;
      if (/(: |\) )$/.test(String(chunk)) && keys.length > 0) setImmediate(() => input.write(keys.shift()));
    });
    return { input, screen, ask: createTerminalAsk({ input, output }) };
  }

  test("takes each kind of decision, and asks again after a slip", async () => {
    const keys = ["what\n", "y\n", "n\n", "Too late\n", "r\n", "By hand\n", "e\n", "{\n", '{"n":4}\n'];
    const { start, ran } = setUp({ interruptOn, ask: terminal(keys).ask }, [[send({ n: 1 }), send(), send(), send()]]);

    const contents = resultsOf(await start()).map(({ content }) => content);

    expect(contents.slice(1, 3)).toEqual([expect.stringContaining("Too late"), "By hand"]);
    expect(new Set(ran.map(([, { n }]) => n))).toEqual(new Set([1, 4]));
  });

  test("says what always covers, and then asks no more", async () => {
    const { ask, screen } = terminal(["f\n", "a\n"]);
    const { start, ran } = setUp({ interruptOn, ask }, [send({ n: 1 }), send({ n: 2 })]);

    await start();

    expect(screen.text).toContain('│ "Always" allows every call to send in this thread.\n');
    expect([screen.text.match(/wants to call/g)?.length, screen.text.includes("[f]orever"), ran.length]).toEqual([
      1,
      false,
      2,
    ]);
  });

  test("remembers for the user where there is one", async () => {
    const store = new InMemoryStore();
    const { start } = setUp({ interruptOn, ask: terminal(["f\n"]).ask }, [send()], { store });

    await start({ configurable: { thread_id: "t", user_id: "al" } });

    expect(await store.search(["deep-approval", "al"])).toHaveLength(1);
  });

  test("shows a tool's diff, without the carriage returns of its line ends", async () => {
    const { ask, screen } = terminal(["y\n"]);
    const preview = () => ({ path: "/a", diff: "-old\r\n+new\x1b\r\n" });
    const tools = [defineTool({ name: "save", description: "Saves.", schema: z.object({}), preview, run() {} })];

    await setUp({ ask }, [{ call: "save" }], { tools }).start();

    expect(screen.text).toContain("│ -old\n│ +new\\u{1b}\n");
  });

  test("puts one question at a time to agents that ask at once", async () => {
    const { ask, screen } = terminal(["y\n", "y\n"]);
    const agents = [0, 1].map(() => setUp({ interruptOn, ask }, [send()]));

    await Promise.all(agents.map(({ start }) => start()));

    expect(screen.text.match(/wants to call|y\r\n/g)).toEqual(["wants to call", "y\r\n", "wants to call", "y\r\n"]);
  });

  test("shows a preview, and spells out control characters", async () => {
    const { ask, screen } = terminal(["y\n"]);
    const rule = { description: ({ args }) => `- old\n+ ${args.text}` };

    await setUp({ interruptOn: { send: rule }, ask }, [send({ text: "\x1b[2J\r\u202e\x9b" })]).start();

    expect(screen.text).toContain("│ - old\n│ + \\u{1b}[2J\\u{d}\\u{202e}\\u{9b}\n");
    for (const raw of ["\x1b[2J", "\u202e", "\x9b"]) expect(screen.text).not.toContain(raw);
  });

  test.each([
    ["there is none", [], false],
    ["Ctrl-D is pressed", ["\x04"], true],
    ["Ctrl-C is pressed", ["\x03"], true],
    ["Enter alone is pressed", ["\n", "\n"], true],
  ])("rejects when %s, whatever was typed before the question", async (_, keys, isTTY) => {
    const { ask, input } = terminal(keys, isTTY);
    input.write("y\ny");
    const { start, ran } = setUp({ interruptOn, ask }, [send()]);

    expect(resultsOf(await start())[0].content).toContain("rejected");
    expect(ran).toEqual([]);
  });
});
