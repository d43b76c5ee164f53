import { createModelFallbackMiddleware } from "@deep/middleware-model-fallback";
import { toolOf } from "@deep/testing";
import { Command } from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { answerOf, EVERY_WAY, image, png, PROVIDERS, save, serve, text, threadOn } from "./harness.js";

const isSummaryRequest = (view) => view.text.includes("Write the summary");

describe.each(EVERY_WAY)("%s, by %s", (provider, way) => {
  const bindsThinking = provider === "anthropic" || provider === "bedrock";
  /** Where the client can send thinking back. `docs/models.md` says why the others cannot. */
  const resendsThinking =
    ["anthropic", "bedrock", "google"].includes(provider) ||
    (["google-genai", "openai-responses"].includes(provider) && way !== "v3");

  async function start(script, options = {}, serverOptions = { thinking: true }) {
    const server = await serve(provider, script, serverOptions);
    return { server, ...threadOn(server.model(), { way, ...options }) };
  }

  test("calls run, alone and in parallel, and the model sees each with its result", async () => {
    const script = [
      { text: "Saving.", calls: [save({ n: 1 })] },
      { calls: [save({ n: 2 }), save({ n: 3 })] },
      "Saved.",
      "Yes.",
    ];
    const { server, say, saved } = await start(script);

    const result = await say("Go");
    await say("Sure?");

    expect([answerOf(result), server.refusals]).toEqual([["done", "Saved."], []]);
    expect(result.usage).toEqual({ inputTokens: 30, outputTokens: 15, totalTokens: 45 });
    expect(saved).toEqual([{ n: 1 }, { n: 2 }, { n: 3 }]);
    expect(server.seen[3].calls).toEqual(saved.map((args) => ({ name: "save", args })));
    expect(server.seen[3].results).toEqual([1, 2, 3].map((n) => expect.stringContaining(`Saved ${n}.`)));
  });

  test("thinking is sent back as it came, also when a call beside it is tidied", async () => {
    const read = { name: "read_file", args: { path: "/a.txt", limit: null } };
    const { server, say } = await start([
      { thinking: "Read it.", calls: [read, save()] },
      { thinking: "Hm.", text: "Read." },
      "Yes.",
    ]);

    await say("Go");
    const result = await say("Sure?");

    expect([answerOf(result), server.refusals]).toEqual([["done", "Yes."], []]);
    expect(server.seen[1].calls).toEqual([
      { name: "read_file", args: { file_path: "/a.txt" } },
      { name: "save", args: {} },
    ]);
    expect(server.seen[1].thinking > 0).toBe(resendsThinking);
  });

  test("thinking between calls is no obstacle", async () => {
    const { server, say, saved } = await start([
      { thinking: "One.", interleaved: true, calls: [save({ n: 1 }), save({ n: 2 })] },
      "Done.",
    ]);

    expect([answerOf(await say("Go")), saved.length]).toEqual([["done", "Done."], 2]);
    // Bedrock's client puts all calls last, which the signatures do not allow.
    expect(server.refusals).toHaveLength(provider === "bedrock" && way !== "v3" ? 1 : 0);
  });

  test("it sees an image from the user, from a tool and from read_file", async () => {
    const tools = [toolOf("screenshot", () => [text("The page:"), image()])];
    const write = { name: "write_file", args: { file_path: "/a.png", content: png() } };
    const read = { name: "read_file", args: { file_path: "/a.png" } };
    const { server, say } = await start([{ calls: [{ name: "screenshot" }, write] }, { calls: [read] }, "Seen."], {
      tools,
    });

    expect(answerOf(await say([text("Look."), image()]))).toEqual(["done", "Seen."]);
    expect([server.seen.map(({ images }) => images), server.refusals]).toEqual([[1, 2, 3], []]);
  });

  test("an approval's edit is what runs, and what the model sees", async () => {
    const script = [{ thinking: "Save both.", calls: [save({ n: 1 }), save({ n: 2 })] }, "Saved."];
    const { server, say, run, saved } = await start(script, { interruptOn: { save: true } });
    const decisions = [{ type: "edit", editedAction: { name: "save", args: { n: 10 } } }, { type: "approve" }];

    await say("Go");
    const result = await run(new Command({ resume: { decisions } }));

    expect([answerOf(result), server.refusals]).toEqual([["done", "Saved."], []]);
    expect([saved, server.seen[1].calls.map(({ args }) => args)]).toEqual([[{ n: 10 }, { n: 2 }], saved]);
    expect(server.seen[1].thinking > 0).toBe(resendsThinking);
  });

  test("the thread goes on after each summary, with one refused request at most", async () => {
    let turns = 0;
    const script = (_, view) => {
      if (isSummaryRequest(view)) return { thinking: "Sum it up.", text: "It saved some." };
      return ++turns < 7 ? { thinking: `Turn ${turns}.`, calls: [save({ turns })] } : "Done.";
    };
    const summarization = { trigger: { type: "messages", value: 7 }, keep: { type: "messages", value: 2 } };
    const { server, say, eventsOf } = await start(script, { summarization });

    expect(answerOf(await say("Go"))).toEqual(["done", "Done."]);
    expect(eventsOf("summarization_ended")).toMatchObject([
      { archivePath: expect.any(String) },
      { archivePath: expect.any(String) },
    ]);
    expect(server.refusals).toHaveLength(bindsThinking ? 2 : 0);
    expect(server.seen.at(-1)?.text).toContain("It saved some.");
  });

  test("a new message follows a stop in a call, and the limit of turns", async () => {
    const stop = new AbortController();
    const tools = [toolOf("wait", () => (stop.abort(new Error("Stopped.")), new Promise(() => {})))];
    const script = [{ thinking: "Wait.", calls: [{ name: "wait" }] }, { thinking: "Save.", calls: [save()] }, "Done."];
    const { server, say } = await start(script, { tools, maxTurns: 1 });

    await expect(say("Go", { signal: stop.signal })).rejects.toThrow(/Stopped|Abort/);
    expect((await say("Save instead.")).stopReason).toBe("max_turns");
    expect([answerOf(await say("Finish.")), server.refusals]).toEqual([["done", "Done."], []]);
  });

  test("every other client takes over in mid-thread, and hands back", async () => {
    for (const other of PROVIDERS.filter((each) => each !== provider)) {
      const thinks = (n) => ({
        thinking: `Save ${n}.`,
        text: `Saving ${n}.`,
        calls: [save({ n }), { name: "screenshot" }],
      });
      const first = await serve(provider, [thinks(1), { status: 503 }, "Done."], { thinking: true });
      const second = await serve(other, [thinks(2)], { thinking: true });
      const fallback = createModelFallbackMiddleware({ models: [second.model()], maxRetries: 0, coolDownMs: 0 });
      const tools = [toolOf("screenshot", () => [image()])];
      const { say } = threadOn(first.model(), { way, tools, middleware: [fallback] });

      expect([other, answerOf(await say("Go")), first.refusals, second.refusals]).toEqual([
        other,
        ["done", "Done."],
        [],
        [],
      ]);
      expect([other, second.seen[0].calls.length, second.seen[0].images]).toEqual([other, 2, 1]);
      expect([other, first.seen[2].calls.length, first.seen[2].results.length]).toEqual([other, 4, 4]);
    }
  });
});
