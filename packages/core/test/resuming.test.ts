import { StateBackend } from "@deep/backend-state";
import { backendFor, createAgent } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { expect, test, vi } from "vitest";
import { outline, thread } from "./helpers.js";

const answer = (resume, update?) => new Command({ resume, update });
const contents = ({ files }) =>
  Object.fromEntries(Object.entries<any>(files).map(([path, { content }]) => [path, content.slice(0, 9)]));

/** An agent that has saved one file, and waits on a question beside it. */
async function waiting(ask: () => unknown = () => interrupt("?")) {
  const save = toolOf(
    "save",
    async (_, runtime) => void (await backendFor(runtime).write!("/saved", Buffer.from("tool's"))),
  );
  const model = scriptedModel([[{ call: "save" }, { call: "ask" }], "Done."]);
  const agent = createAgent({
    model,
    tools: [save, toolOf("ask", ask)],
    backend: new StateBackend(),
    checkpointer: new MemorySaver(),
  });
  await agent.invoke({ messages: "Go", files: { "/large": "x".repeat(50_000) } }, thread());
  return { agent, config: (await agent.getState(thread())).config };
}

test("an answer that names its checkpoint is taken once, and no second one replays it", async () => {
  const pay = vi.fn();
  const { agent, config } = await waiting(() => pay(interrupt("?")));

  await agent.invoke(answer("yes"), config);

  await expect(agent.invoke(answer("no"), config)).rejects.toMatchObject({ code: "nothing_to_resume" });
  expect(pay.mock.calls).toEqual([["yes"]]);
});

test("a new message that names the newest checkpoint keeps finished calls, and an unknown one is refused", async () => {
  const { agent, config } = await waiting();

  await expect(agent.invoke({ messages: "Hi" }, thread("t", { checkpoint_id: "gone" }))).rejects.toThrow(
    "no checkpoint gone",
  );

  expect(contents(await agent.invoke({ messages: "Never mind" }, config))["/saved"]).toBe("tool's");
});

test("a file in the new input is not written over by an older call's", async () => {
  const { agent } = await waiting();

  expect(
    contents(await agent.invoke({ messages: "Use mine", files: { "/saved": "user's" } }, thread()))["/saved"],
  ).toBe("user's");
});

test("the state can be updated before the answer is given", async () => {
  const { agent } = await waiting();

  await agent.updateState(thread(), { files: { "/note": "text" } });
  const result = await agent.invoke(answer("yes"), thread());

  expect(outline(result).slice(2)).toEqual(["tool: ok", "tool: yes", "ai: Done."]);
  expect(contents(result)).toMatchObject({ "/note": "text", "/saved": "tool's" });
});

test.each([[{ files: { "/2": "two" } }], [undefined]])(
  "the updates of two answers to one step all land, in memory and in storage (%#)",
  async (second) => {
    const { agent } = await waiting(() => [interrupt("1"), interrupt("2")]);

    await agent.invoke(answer("a", { files: { "/1": "one" } }), thread());
    const result = await agent.invoke(answer("b", second), thread());

    expect(contents(result)).toEqual({ "/large": "xxxxxxxxx", "/saved": "tool's", "/1": "one", ...second?.files });
    expect(contents((await agent.getState(thread())).values)).toEqual(contents(result));
  },
);

test("an update is refused while a subagent waits, since that would start it over", async () => {
  const mail = vi.fn();
  const tools = [toolOf("mail", mail), toolOf("pay", () => interrupt("?"))];
  const child = createAgent({ model: scriptedModel([{ call: "mail" }, { call: "pay" }, "Paid."]), tools });
  const { agent } = await waiting(() => child.invoke({ messages: "Go" }).then(() => "ok"));
  const update = { files: { "/note": "text" } };

  await expect(agent.updateState(thread(), update)).rejects.toMatchObject({ code: "thread_busy" });
  await expect(agent.invoke(answer("yes", update), thread())).rejects.toThrow("Answer it first");

  expect((await agent.invoke(answer("yes"), thread())).stopReason).toBe("done");
  expect(mail).toHaveBeenCalledOnce();
});
