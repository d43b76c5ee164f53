// Hono's adapter for Node replaces `Request` and `Response` on globalThis, so this file needs a process of its own.
import { createDeepAgent } from "@deep/agent";
import { scriptedModel, type ScriptStep } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { createElement } from "react";
import { expect, test, vi } from "vitest";
import { inNode } from "../src/mount.js";
import { useAgentChat } from "../src/use-chat-page.js";
import { chat } from "../src/use-chat.js";
import { listen, render, until } from "./harness.js";

async function start(script: ScriptStep[]) {
  const model = scriptedModel(script);
  const agent = createDeepAgent({ model, checkpointer: new MemorySaver() });
  const api = await listen(inNode((request) => chat(agent, "ann", request)));
  const hook = {} as ReturnType<typeof useAgentChat>;
  function Page() {
    Object.assign(hook, useAgentChat(api, "notes"));
    return hook.status;
  }
  await render(createElement(Page));
  return { model, hook };
}

test("useChat shows calls and text, and each earlier message is shown and sent once", async () => {
  const { model, hook } = await start([{ call: "ls", args: { path: "/" } }, "It is empty.", "You are welcome."]);
  const shown = () => hook.messages.map(({ parts }) => parts.filter(({ type }) => type !== "step-start"));

  await hook.sendMessage({ text: "What is there?" });
  await hook.sendMessage({ text: "Thanks" });

  await until(shown).toMatchObject([
    [{ text: "What is there?" }],
    [{ toolName: "ls", state: "output-available", output: "/ is empty." }, { text: "It is empty." }],
    [{ text: "Thanks" }],
    [{ text: "You are welcome." }],
  ]);
  expect(model.requests[2]!.messages.map(({ type }) => type).join()).toBe("system,human,ai,tool,ai,human");
});

test("a failure is logged, and the page is told only that there was one", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  const { hook } = await start([new Error("Bad key sk-secret")]);

  await hook.sendMessage({ text: "Hi" });

  await until(() => hook.error?.message).toBe("The run failed.");
  expect(String(log.mock.calls)).toContain("sk-secret");
});

test("Stop ends the call to the model", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const { model, hook } = await start([() => new Promise(() => {})]);
  void hook.sendMessage({ text: "Think hard" });
  await until(() => model.requests).toHaveLength(1);

  expect(model.requests[0]!.options.signal?.aborted).toBe(false);
  await hook.stop();

  await until(() => model.requests[0]!.options.signal?.aborted).toBe(true);
});
