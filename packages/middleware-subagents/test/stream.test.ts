import { toolOf } from "@deep/testing";
import { Command, interrupt } from "@langchain/langgraph";
import { expect, test } from "vitest";
import { config, role, task, team } from "./team.js";

async function collect(items, read) {
  const all = [];
  for await (const item of items) all.push(read(item));
  return Promise.all(all);
}

const describeTask = async ({ name, cause, messages, toolCalls, output, subagents }) => ({
  name,
  cause,
  texts: await collect(messages, ({ text }) => text),
  calls: await collect(toolCalls, async (call) => [call.name, await call.status]),
  output: await output.then(
    (state) => state.messages.at(-1).text,
    (error) => `failed: ${error.message}`,
  ),
  subagents: await collect(subagents, describeTask),
});

const stream = (agent, input = { messages: "Go." }) => agent.streamEvents(input, { ...config, version: "v3" });

test("each task has a handle with its own messages, calls, output and subagents", async () => {
  const subagents = [
    role("lead", [task("scout"), "Led well."]),
    role("scout", [{ call: "search" }, "Scouted."]),
    role("broken", [new Error("Gone")]),
  ];
  const calls = [
    { ...task("lead"), id: "first" },
    { ...task("broken"), id: "second" },
  ];
  const { agent } = team([calls], { subagents, maxDepth: 2 }, { tools: [toolOf("search")] });

  const run = await stream(agent);

  expect(await collect(run.subagents, describeTask)).toMatchObject([
    {
      name: "lead",
      cause: { type: "toolCall", tool_call_id: "first" },
      texts: ["", "Led well."],
      calls: [["task", "finished"]],
      output: "Led well.",
      subagents: [{ name: "scout", texts: ["", "Scouted."], calls: [["search", "finished"]], subagents: [] }],
    },
    { name: "broken", cause: { tool_call_id: "second" }, texts: [], output: "failed: Gone" },
  ]);
  expect(await collect(run.messages, ({ text }) => text)).toEqual(["", "Done."]);
});

test("a handle ends at an interrupt, and the resumed run has one again", async () => {
  const subagents = [role("asker", [{ call: "ask" }, "Thanks."])];
  const { agent } = team([task("asker")], { subagents }, { tools: [toolOf("ask", () => interrupt("?"))] });

  const paused = await collect((await stream(agent)).subagents, describeTask);
  const resumed = await collect((await stream(agent, new Command({ resume: "yes" }))).subagents, describeTask);

  expect(paused).toMatchObject([{ name: "asker", calls: [["ask", "running"]] }]);
  expect(resumed).toMatchObject([{ cause: paused[0].cause, calls: [["ask", "finished"]], output: "Thanks." }]);
});

test("a plain stream of messages shows none of a subagent's as the parent's answer", async () => {
  const { agent } = team([task("scout")], { subagents: [role("scout", ["Scouted."])] });

  const chunks = await agent.stream({ messages: "Go." }, { ...config, streamMode: "messages" });

  expect((await collect(chunks, ([{ type, text }]) => (type === "ai" ? text : ""))).join("")).toBe("Done.");
});

test("tasks that one tool starts from code each have a handle of their own", async () => {
  const subagents = [role("first", ["One."]), role("second", ["Two."])];
  const both = toolOf("both", (_, { callTool }) =>
    Promise.all(subagents.map(({ name }) => callTool("task", task(name).args))),
  );
  const { agent } = team([{ call: "both" }], { subagents }, { tools: [both] });

  const run = await stream(agent);

  expect(await collect(run.subagents, describeTask)).toMatchObject([
    { name: "first", texts: ["One."], output: "One." },
    { name: "second", texts: ["Two."], output: "Two." },
  ]);
});
