import { createDeepAgent, rewindThread } from "@deep/agent";
import { createLocalLock } from "@deep/core";
import { asyncTasksOf } from "@deep/middleware-async-subagents";
import { createBudgetMiddleware } from "@deep/middleware-budget";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, MemorySaver } from "@langchain/langgraph";
import { expect, test, vi } from "vitest";

const config = { configurable: { thread_id: "t" } };
const usage = { inputTokens: 1000, outputTokens: 0 };
const approve = () => new Command({ resume: { decisions: [{ type: "approve" }] } });
const task = (description = "Work") => ({ call: "task", args: { description, subagent_type: "worker" } });
const write = (file_path) => ({ call: "write_file", args: { file_path, content: "text" } });

/** The parent delegates each message but "Hello". The worker makes these calls, one in each turn. */
function agentWith(calls, options = {}) {
  const worker = scriptedModel(({ messages }) => {
    const call = calls[messages.filter(({ type }) => type === "ai").length];
    return call ? { calls: [call], usage } : { text: "Worked.", usage };
  });
  const model = scriptedModel(({ messages }) => {
    const last = messages.at(-1);
    return last.type === "tool" || last.text === "Hello" ? "Done." : task();
  });
  const subagents = [{ name: "worker", description: "Works.", model: worker }];
  const checkpointer = new MemorySaver();
  const all = {
    model,
    subagents,
    tools: [toolOf("pay")],
    interruptOn: { pay: true },
    checkpointer,
    onEvent: vi.fn(),
    ...options,
  };
  return { agent: createDeepAgent(all), worker, checkpointer };
}

test.each(["an abort", "a lost lock"])("a subagent that was resumed by an approval stops at %s", async (cause) => {
  const stop = new AbortController();
  const lock = createLocalLock();
  const acquire = async (key, options) => {
    const lease = await lock.acquire(key, options);
    return cause === "a lost lock" && !stop.signal.aborted ? { ...lease, signal: stop.signal } : lease;
  };
  const later = vi.fn();
  const { agent, worker } = agentWith([{ call: "pay" }, { call: "later" }], {
    tools: [toolOf("pay", () => stop.abort()), toolOf("later", later)],
    checkpointer: Object.assign(new MemorySaver(), { lock: { acquire } }),
  });
  await agent.invoke({ messages: "Go" }, config);

  const signal = cause === "an abort" ? stop.signal : undefined;
  await expect(agent.invoke(approve(), { ...config, signal })).rejects.toThrow(/abort|lost its lock/i);
  await agent.invoke({ messages: "Hello" }, config);

  expect(later).not.toHaveBeenCalled();
  expect(worker.requests).toHaveLength(1);
});

test("a save that fails in a subagent fails the run, which resumes where it was", async () => {
  const first = vi.fn(() => void vi.spyOn(checkpointer, "put").mockRejectedValueOnce(new Error("Connection lost.")));
  const { agent, checkpointer } = agentWith([{ call: "first" }], { tools: [toolOf("first", first)], interruptOn: {} });

  await expect(agent.invoke({ messages: "Go" }, config)).rejects.toThrow("Connection lost.");
  const result = await agent.invoke(null, config);

  expect(result.messages.at(-2).text).toBe("Worked.");
  expect(first).toHaveBeenCalledOnce();
  expect(result.usage.totalTokens).toBe(2000);
});

test("an abandoned subagent's files are kept, and its tokens are counted once", async () => {
  const { agent } = agentWith([write("/a"), { call: "pay" }]);
  await agent.invoke({ messages: "Go" }, config);

  const result = await agent.invoke({ messages: "Hello" }, config);
  const next = await agent.invoke({ messages: "Hello" }, config);

  expect(result.files["/a"].content).toBe("text");
  expect(result.messages[2].text).toContain("has not been undone");
  expect([result.usage.totalTokens, next.usage.totalTokens]).toEqual([2000, 0]);
});

test("abandoning subagents does not get round a thread's budget", async () => {
  const middleware = [createBudgetMiddleware({ thread: { maxTokens: 5000 } })];
  const { agent, worker } = agentWith([write("/a"), { call: "pay" }], { middleware });

  for (let round = 0; round < 6; round++) await agent.invoke({ messages: "Go" }, config);

  expect(worker.requests).toHaveLength(5);
});

test("a subagent that the budget does not let resume keeps its files, and the model is told that it had begun", async () => {
  const middleware = [createBudgetMiddleware({ run: { maxTokens: 2000 } })];
  const { agent } = agentWith([write("/a"), { call: "pay" }], { middleware });
  await agent.invoke({ messages: "Go" }, config);

  const result = await agent.invoke(approve(), config);

  expect(result.stopReason).toBe("budget");
  expect(result.files["/a"].content).toBe("text");
  expect(result.messages.at(-1).text).toContain("had begun");
});

test.each([[["/out", "/out/a"]], [["/out/a", "/out"]]])(
  "when two subagents write %j, neither is hidden",
  async (paths) => {
    const worker = scriptedModel(({ messages }) =>
      messages.at(-1).type === "tool" ? "Worked." : write(messages.at(-1).text),
    );
    const model = scriptedModel([paths.map(task), "Done."]);
    const agent = createDeepAgent({ model, subagents: [{ name: "worker", description: "Works.", model: worker }] });

    const { files, messages } = await agent.invoke({ messages: "Go" });

    expect([
      ["/out", "/out.conflict/a"],
      ["/out.conflict", "/out/a"],
    ]).toContainEqual(Object.keys(files).toSorted());
    expect(messages.map(({ text }) => text).join()).toContain("is /out.conflict.");
  },
);

function withBackground(worker, options = {}) {
  const start = { call: "start_async_task", args: { description: "Work", agentName: "worker" } };
  const agent = createDeepAgent({
    model: scriptedModel(({ messages }) => (messages.at(-1).text === "Go" ? start : "Done.")),
    tools: [toolOf("step", () => crypto.randomUUID())],
    asyncSubagents: { subagents: [{ name: "worker", description: "Works.", model: worker }] },
    checkpointer: new MemorySaver(),
    onEvent: vi.fn(),
    ...options,
  });
  const ended = () =>
    vi.waitFor(
      async () => expect(await asyncTasksOf(agent, config).list()).toMatchObject([{ status: "success" }]),
      30_000,
    );
  return { agent, ended };
}

test("a background task spends from its parent's budget, and its tokens are counted once", async () => {
  const worker = scriptedModel(() => ({ calls: [{ call: "step" }], usage }));
  const middleware = [createBudgetMiddleware({ thread: { maxTokens: 3000 } })];
  const { agent, ended } = withBackground(worker, { middleware });

  const results = [await agent.invoke({ messages: "Go" }, config)];
  await ended();
  results.push(await agent.invoke({ messages: "Go" }, config), await agent.invoke({ messages: "Go" }, config));

  expect(worker.requests).toHaveLength(3);
  expect(results.at(-1).stopReason).toBe("budget");
  expect(results.reduce((sum, result) => sum + result.usage.totalTokens, 0)).toBe(3000);
});

test("a background task that loses the database for a moment is resumed", async () => {
  const checkpointer = new MemorySaver();
  const put = checkpointer.put.bind(checkpointer);
  const worker = scriptedModel([{ call: "step" }, "Worked."]);
  let hasFailed = false;
  checkpointer.put = async (at, ...rest) => {
    if (hasFailed || at.configurable.thread_id === "t" || worker.requests.length === 0) return put(at, ...rest);
    hasFailed = true;
    throw new Error("Connection lost.");
  };
  const { agent, ended } = withBackground(worker, { checkpointer });

  await agent.invoke({ messages: "Go" }, config);
  await ended();

  expect([hasFailed, worker.requests.length]).toEqual([true, 2]);
});

test("the state cannot be updated under a subagent that was stopped, which would then start over", async () => {
  const stop = new AbortController();
  const { agent } = agentWith([{ call: "pay" }], { tools: [toolOf("pay", () => stop.abort())], interruptOn: {} });
  await expect(agent.invoke({ messages: "Go" }, { ...config, signal: stop.signal })).rejects.toThrow(/abort/i);

  await expect(agent.updateState(config, { files: { "/a": "a" } })).rejects.toMatchObject({ code: "thread_busy" });
});

test("a background task's changes come back rightly when only its newest checkpoint is kept", async () => {
  const checkpointer = new MemorySaver();
  const put = checkpointer.put.bind(checkpointer);
  checkpointer.put = async (at, checkpoint, ...rest) => {
    const saved = await put(at, checkpoint, ...rest);
    delete checkpointer.storage[at.configurable.thread_id][""][at.configurable.checkpoint_id];
    return saved;
  };
  const edit = { call: "edit_file", args: { file_path: "/a", old_string: "old", new_string: "new" } };
  const { agent, ended } = withBackground(scriptedModel([edit, "Worked."]), { checkpointer, wholeCheckpoints: true });

  await agent.invoke({ messages: "Go", files: { "/a": "old", "/b": "b" } }, config);
  await ended();
  const { files } = await agent.invoke({ messages: "Hello", files: { "/b": null } }, config);

  expect(Object.entries(files).map(([path, { content }]: any) => [path, content])).toEqual([["/a", "new"]]);
});

test("a run that saved only its end is not rewound past", async () => {
  const { agent } = agentWith([]);
  await agent.invoke({ messages: "Hello" }, config);
  await agent.invoke({ messages: "Hello" }, { ...config, durability: "exit" });

  await expect(rewindThread(agent, config)).rejects.toMatchObject({ code: "nothing_to_rewind" });
});

test("a list in place of the options of background tasks is refused", () => {
  expect(() => agentWith([], { asyncSubagents: [{ name: "a", description: "A." }] })).toThrow("not a list");
});
