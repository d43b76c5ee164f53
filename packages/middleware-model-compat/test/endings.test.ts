import { createModelFallbackMiddleware } from "@deep/middleware-model-fallback";
import { describe, expect, test } from "vitest";
import { endingsOf } from "#support/providers.js";
import { answerOf, EVERY_WAY, save, serve, threadOn, WAYS } from "./harness.js";

const STOP_REASONS = {
  refusal: "refused",
  filter: "refused",
  window: "length",
  malformed_call: "no_answer",
  error: "no_answer",
};

describe.each(EVERY_WAY)("%s, by %s", (provider, way) => {
  /** Plays `reply` until the run ends, and then shows that the thread goes on. */
  async function endOf(reply) {
    const server = await serve(provider, (_, { text }) => (text.includes("Next.") ? "Fine." : reply), {
      thinking: true,
    });
    const { say, saved } = threadOn(server.model(), { way, summarization: false, maxTurns: 5 });
    const outcome = await say("Go").then(
      ({ stopReason }) => stopReason,
      () => "throws",
    );
    const requests = server.requests.length;
    expect([answerOf(await say("Next.")), server.refusals]).toEqual([["done", "Fine."], []]);
    return { outcome, ran: saved.length, requests };
  }

  test.each(endingsOf(provider).filter((ending) => ending !== "pause"))("the ending %s", async (ending) => {
    // These two clients drop all news of it from a stream, which leaves a reply with nothing in it.
    const isLost =
      (provider === "openai" && way === "stream" && ending === "refusal") ||
      (provider === "google" && way !== "invoke" && ending === "filter");

    const { outcome, ran } = await endOf({ text: "Well", calls: isLost ? [] : [save()], ending });

    // A provider's own failure may also be a status of 500, or an error in the stream.
    expect([isLost ? "no_answer" : STOP_REASONS[ending], ...(ending === "error" ? ["throws"] : [])]).toContain(outcome);
    expect(ran).toBe(0);
  });

  test("a reply that is cut off ends with length, and its calls never run", async () => {
    expect(await endOf({ text: "Once upon", cutOff: true })).toEqual({ outcome: "length", ran: 0, requests: 1 });
    expect(await endOf({ calls: [save()], cutOff: true })).toEqual({ outcome: "length", ran: 0, requests: 3 });
  });

  // In a v3 stream, OpenAI's client takes Mistral's thinking for text.
  const thinking = provider === "mistral-openai" && way === "v3" ? [] : [{ thinking: "Hm." }];
  test.each([{}, { text: " \n" }, ...thinking])("the reply %j is asked for once more", async (reply) => {
    expect(await endOf(reply)).toEqual({ outcome: "no_answer", ran: 0, requests: 2 });
  });

  test.each(["end", "reset"])("no call runs of a stream that dies (%s)", async (dies) => {
    const { outcome, ran } = await endOf({ text: "Half", calls: [save()], dies });
    expect(`${outcome} ${ran}`).toMatch(/^(no_answer|throws) 0/);
  });
});

describe.each(Object.keys(WAYS))("by %s", (way) => {
  const search = { type: "server_tool_use", id: "srvtoolu_1", name: "web_search", input: { query: "news" } };
  const paused = { text: "Let me search.", ending: "pause" as const };

  test("a paused turn is sent back, within maxTurns", async () => {
    const server = await serve("anthropic", [paused, "Found.", paused, paused, "Fine."]);
    const { say } = threadOn(server.model(), { way, maxTurns: 2 });

    expect(answerOf(await say("Go"))).toEqual(["done", "Found."]);
    expect(server.requests[1].messages.at(-1)?.role).toBe("assistant");
    expect((await say("More")).stopReason).toBe("max_turns");
    expect([answerOf(await say("Stop")), server.refusals]).toEqual([["done", "Fine."], []]);
  });

  test("a search that a paused turn never finished is left out once the user has spoken", async () => {
    const server = await serve("anthropic", [{ ...paused, blocks: [search] }, "Fine."]);
    const { say } = threadOn(server.model(), { way, maxTurns: 1 });

    await say("Go");
    await say("Never mind.");

    expect(JSON.stringify(server.requests[1])).toContain("Let me search.");
    expect(JSON.stringify(server.requests[1])).not.toContain(search.id);
  });

  async function withBackup(script, backupScript) {
    const [first, second] = [await serve("anthropic", script), await serve("google-genai", backupScript)];
    const middleware = [createModelFallbackMiddleware({ models: [second.model()], initialDelayMs: 0 })];
    const { say, saved, eventsOf } = threadOn(first.model(), { way, middleware });
    const result = await say("Go");
    return { answer: answerOf(result), saved, failures: eventsOf("model_failed").map(({ kind }) => kind) };
  }

  test("after a refusal another model answers, and the run is refused only if all refuse", async () => {
    const refusal = { text: "No.", calls: [save()], ending: "refusal" as const };

    expect(await withBackup([refusal], ["Yes."])).toEqual({
      answer: ["done", "Yes."],
      saved: [],
      failures: ["refused"],
    });
    expect(await withBackup([refusal], [{ ending: "filter" }])).toMatchObject({ answer: ["refused", ""], saved: [] });
  });

  test("a silent model is asked again before another is", async () => {
    expect(await withBackup([{}, "Here."], [])).toMatchObject({ answer: ["done", "Here."], failures: [] });
    expect(await withBackup([{}, {}], ["Here."])).toMatchObject({ answer: ["done", "Here."], failures: ["no_answer"] });
  });
});
