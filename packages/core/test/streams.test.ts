import { createAgent } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { collect, thread } from "./helpers.js";

describe("streams", () => {
  const work = toolOf("work", ({ fails }) => (fails ? Promise.reject(new Error("boom")) : "worked"));

  test("the answer streams in pieces, and a hook's own model call does not", async () => {
    const side = async () => void (await scriptedModel(["Private thought."]).invoke("Think", { tags: ["own"] }));
    const middleware = [
      { name: "side", beforeModel: side, wrapModelCall: (request, handler) => side().then(() => handler(request)) },
    ];
    const agent = createAgent({ model: scriptedModel(() => "Hello there."), middleware });

    const chunks = await collect(agent.stream({ messages: "Go" }, { streamMode: "messages" }));
    const v2 = await collect(agent.streamEvents({ messages: "Go" }, { version: "v2" }));
    const v3 = await collect((await agent.streamEvents({ messages: "Go" }, { version: "v3" })).messages);

    expect(chunks.map(([chunk]) => chunk.text).filter(Boolean)).toEqual(["Hello", " there."]);
    expect(v2.filter(({ event, tags }) => event === "on_chat_model_end" && !tags.includes("nostream"))).toHaveLength(1);
    expect(v3.map(({ text }) => text).filter((text) => typeof text === "string" || text)).toHaveLength(1);
  });

  test("a subagent's messages stream under its own name, and only with subgraphs", async () => {
    const child = createAgent({ name: "child", model: scriptedModel(() => "Inner") });
    const model = scriptedModel(({ messages }) => (messages.length === 1 ? { call: "ask" } : "Outer"));
    const agent = createAgent({ model, tools: [toolOf("ask", () => child.invoke({ messages: "Go" }))] });
    const said = (chunks) =>
      chunks.flatMap(([{ type, text }, { lc_agent_name }]) =>
        type === "ai" && text ? `${lc_agent_name}: ${text}` : [],
      );

    const flat = await collect(agent.stream({ messages: "Go" }, { streamMode: "messages" }));
    const nested = await collect(agent.stream({ messages: "Go" }, { streamMode: "messages", subgraphs: true }));

    expect([said(flat), said(nested.map(([, chunk]) => chunk))]).toEqual([
      ["agent: Outer"],
      ["child: Inner", "agent: Outer"],
    ]);
  });

  test("v3 gives a handle for every call, however it ends", async () => {
    const calls = [
      { call: "work", args: { n: 1 }, id: "a" },
      { call: "work", args: { fails: true }, id: "b" },
      { call: "nope", id: "c" },
    ];
    const agent = createAgent({
      model: scriptedModel([calls, { call: "work", args: "{", id: "d" }, "Done."]),
      tools: [work],
    });

    const run = await agent.streamEvents({ messages: "Go" }, { version: "v3" });
    const handles = await collect(run.toolCalls);

    expect(await Promise.all(handles.map(async ({ callId, status }) => `${callId} ${await status}`))).toEqual([
      "a finished",
      "b error",
      "c error",
      "d error",
    ]);
    expect([handles[0].input, await handles[0].output, await handles[1].error]).toEqual([
      { n: 1 },
      "worked",
      "Error: boom",
    ]);
    expect(Object.keys(await run.output).toSorted()).toEqual(["messages", "stopReason", "usage", "usageByModel"]);
  });

  test("a call that is interrupted gets a new handle on the resumed stream", async () => {
    const agent = createAgent({
      model: scriptedModel([{ call: "ask" }, "Done."]),
      tools: [toolOf("ask", () => interrupt("?"))],
      checkpointer: new MemorySaver(),
    });
    const handles = async (input) =>
      collect((await agent.streamEvents(input, { ...thread(), version: "v3" })).toolCalls);

    const [paused] = await handles({ messages: "Go" });
    const [resumed] = await handles(new Command({ resume: "yes" }));

    expect([await paused.status, resumed.callId, await resumed.output]).toEqual(["running", paused.callId, "yes"]);
  });
});
