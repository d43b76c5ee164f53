import { createDeepAgent, rewindThread } from "@deep/agent";
import { scriptedModel } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { expect, test } from "vitest";

const thread = { configurable: { thread_id: "t" } };
const write = (file_path) => ({ call: "write_file", args: { file_path, content: "x".repeat(3000) } });
const said = ({ messages }) => messages.flatMap(({ type, text }) => (type !== "tool" && text ? [text] : []));

/** A thread with one good turn, and one that wrote two files and then broke. */
async function brokenThread() {
  const model = scriptedModel([
    write("/good"),
    "One.",
    write("/early"),
    write("/poison"),
    new Error("refused"),
    "Fresh.",
  ]);
  const agent = createDeepAgent({ model, checkpointer: new MemorySaver() });
  await agent.invoke({ messages: "First" }, thread);
  await expect(agent.invoke({ messages: "Second" }, thread)).rejects.toThrow("refused");
  return agent;
}

test("it takes back the latest input and all that followed it", async () => {
  const agent = await brokenThread();

  await rewindThread(agent, thread);

  expect((await agent.getState(thread)).next).toEqual([]);
  const result = await agent.invoke({ messages: "Third" }, thread);
  for (const state of [result, (await agent.getState(thread)).values]) {
    expect([said(state), Object.keys(state.files)]).toEqual([["First", "One.", "Third", "Fresh."], ["/good"]]);
  }
});

test("it takes back only the latest reply, and the run goes on from there", async () => {
  const agent = await brokenThread();

  await rewindThread(agent, thread, { before: "reply" });

  const result = await agent.invoke(null, thread);
  for (const state of [result, (await agent.getState(thread)).values]) {
    expect([said(state), Object.keys(state.files)]).toEqual([
      ["First", "One.", "Second", "Fresh."],
      ["/good", "/early"],
    ]);
  }
});

test("each call goes further back, until there is nothing left", async () => {
  const agent = await brokenThread();

  await rewindThread(agent, thread);
  await rewindThread(agent, thread);

  expect((await agent.getState(thread)).values).toMatchObject({ messages: [], files: {} });
  await expect(rewindThread(agent, thread)).rejects.toMatchObject({ code: "nothing_to_rewind" });
  await expect(rewindThread(createDeepAgent({ model: scriptedModel([]) }), thread)).rejects.toThrow("checkpointer");
});
