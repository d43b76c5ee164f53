import {
  backOffMs,
  clip,
  clipMiddle,
  mapToolMessages,
  sleep,
  sliceWhole,
  toolMessageOf,
  withTimeLimit,
} from "@deep/core/kit";
import { HumanMessage, ToolMessage } from "@langchain/core/messages";
import { Command } from "@langchain/langgraph";
import fc from "fast-check";
import { getEventListeners } from "node:events";
import { expect, test, vi } from "vitest";

test("no cut leaves half a character, and pieces that are cut at one place join up again", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "é", "😀", "𠀀"), maxLength: 12 });
  const property = fc.property(texts, fc.nat(26), (text, length) => {
    const [head, tail] = [sliceWhole(text, 0, length), sliceWhole(text, length)];
    for (const cut of [head, tail, clip(text, length), clipMiddle(text, length, "…")]) {
      expect(cut.isWellFormed()).toBe(true);
    }
    expect(head + tail).toBe(text);
    expect(head.length).toBeLessThanOrEqual(length);
  });
  fc.assert(property, { seed: 1 });
});

test("a cut is marked, and a text that fits is not", () => {
  expect([clip("abcdef", 6), clip("abcdef", 3), clipMiddle("abcdef", 4, "~")]).toEqual(["abcdef", "abc…", "ab~ef"]);
});

test("a time limit ends the wait for work that ignores its signal", async () => {
  const work = vi.fn(() => new Promise(() => {}));

  await expect(withTimeLimit({ timeoutMs: 1 }, work)).rejects.toMatchObject({ name: "TimeoutError" });

  expect(work.mock.calls[0][0].aborted).toBe(true);
});

test.each([
  ["sleep", (delayMs, signal) => sleep(delayMs, signal)],
  ["withTimeLimit", (delayMs, signal) => withTimeLimit({ timeoutMs: 1e9, signal }, (own) => sleep(delayMs, own))],
])("%s rejects with the caller's reason, and leaves no listener", async (_, wait) => {
  const caller = new AbortController();
  const reason = new Error("Stopped.");
  await wait(0, caller.signal);
  expect(getEventListeners(caller.signal, "abort")).toEqual([]);

  const waiting = wait(1e9, caller.signal);
  caller.abort(reason);

  await expect(waiting).rejects.toBe(reason);
  await expect(wait(1e9, caller.signal)).rejects.toBe(reason);
});

test.each([
  [0, 50, 100],
  [2, 200, 400],
  [5000, 500, 1000],
])("after %i retries the wait is from %i to %i ms", (retries, least, most) => {
  const random = vi.spyOn(Math, "random").mockReturnValueOnce(0).mockReturnValueOnce(1);
  const waits = [0, 1].map(() => backOffMs(retries, { initialDelayMs: 100, maxDelayMs: 1000 }));
  random.mockRestore();

  expect(waits).toEqual([least, most]);
});

const answer = new ToolMessage({ tool_call_id: "1", content: "quiet" });

test.each([
  ["a message", answer],
  ["a Command", new Command({ update: { messages: [new HumanMessage("Hi"), answer] } })],
  ["a Command of pairs", new Command({ update: [["messages", answer]] })],
  ["a plain object", new Command({ update: { messages: [{ tool_call_id: "1", content: "quiet" }] } })],
])("a tool's result is opened and changed as %s", async (_, result) => {
  const shout = ({ tool_call_id, text }) => new ToolMessage({ tool_call_id, content: text.toUpperCase() });

  expect(toolMessageOf(await mapToolMessages(result, shout), "1").text).toBe("QUIET");
  expect(toolMessageOf(result, "1").text).toBe("quiet");
});
