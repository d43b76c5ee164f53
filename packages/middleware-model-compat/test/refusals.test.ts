import { defineMiddleware } from "@deep/core";
import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { describe, expect, test } from "vitest";
import { answerOf, save, serve, threadOn } from "./harness.js";

describe.each(["anthropic", "bedrock"] as const)("preserved thinking on %s", (provider) => {
  test("a change of memory costs one refused request, and later thinking is kept, also by another agent", async () => {
    const thinks = (reply) => ({ thinking: "Hm.", ...reply });
    const remember = { name: "write_file", args: { file_path: "/AGENTS.md", content: "Be kind." } };
    const script = [
      thinks({ calls: [remember] }),
      thinks({ text: "Noted." }),
      thinks({ calls: [save()] }),
      thinks({ text: "Done." }),
      "Yes.",
    ];
    const server = await serve(provider, script, { thinking: true });
    const options = { memory: ["/AGENTS.md"] };
    const { say, agent, eventsOf } = threadOn(server.model(), options);

    await say("Remember this.");
    await say("Save it.");
    const result = await threadOn(server.model(), { ...options, checkpointer: agent.checkpointer }).say("Sure?");

    expect(server.seen.at(-1)).toMatchObject({ system: expect.stringContaining("Be kind."), thinking: 2 });
    expect(server.refusals).toHaveLength(1);
    expect(eventsOf("request_mended")).toMatchObject([{ rule: "refused-reasoning" }]);
    expect(JSON.stringify(result.messages[1].content)).toContain("signature");
  });
});

test("a gateway that hides its model teaches its rules to the thread, and to no other", async () => {
  const server = await serve("mistral-openai", () => "Done.");
  const { run, say, agent, eventsOf } = threadOn(server.model({ model: "house-model" }));
  const call = new AIMessage({ content: "", tool_calls: [{ id: "call_1", name: "save", args: {} }] });
  const messages = ["Go", call, new ToolMessage({ tool_call_id: "call_1", content: "ok" }), "Well?"];

  await run({ messages });
  await say("And now?");
  expect(eventsOf("request_mended").map(({ rule }) => rule)).toEqual(["mistral-call-ids", "no-user-after-result"]);
  expect(server.refusals).toHaveLength(2);

  await agent.invoke({ messages }, { configurable: { thread_id: "other" } });
  expect(server.refusals).toHaveLength(4);
});

test("a model that cannot be made to call a tool is offered that tool alone", async () => {
  const toolChoice = { type: "function", function: { name: "save" } } as const;
  const force = defineMiddleware({
    name: "force",
    wrapModelCall: (request, handler) => handler({ ...request, toolChoice }),
  });
  const server = await serve("anthropic", ["Done."], { thinking: true });
  const { say, eventsOf } = threadOn(server.model(), { middleware: [force] });

  expect([answerOf(await say("Go")), server.seen[0].tools]).toEqual([["done", "Done."], ["save"]]);
  expect(eventsOf("warning")).toMatchObject([{ source: "model-compat" }]);
});

test.each([
  ["temperature must be below 2", 1],
  ["Unexpected role 'user' after role 'tool'", 1],
  ["Invalid `signature` in `thinking` block", 2],
])("a refusal that no mend helps reaches the caller, and teaches nothing: %s", async (message, requests) => {
  const server = await serve("anthropic", () => ({ status: 400, message }));
  const { run, agent, config } = threadOn(server.model());

  await expect(run({ messages: ["Go", new AIMessage("What?"), "This."] })).rejects.toMatchObject({ status: 400 });

  expect(server.requests).toHaveLength(requests);
  expect((await agent.getState(config)).values._modelCompat).toBeUndefined();
});
