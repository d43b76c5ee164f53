import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { StateBackend } from "@deep/backend-state";
import { createAgent, defineMiddleware, defineTool } from "@deep/core";
import { createApprovalMiddleware } from "@deep/middleware-approval";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import { createSummarizationMiddleware } from "@deep/middleware-summarization";
import { openSqlite } from "@deep/sqlite";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { startProvider } from "#support/providers.js";
import { config, resultsOf, resume, role, task, team, textsOf } from "./team.js";

const first = (name = "worker", description = "Do it.") => ({ ...task(name, description), id: "first" });
const echo = (name = "worker", fields = {}) => role(name, (request) => `Saw ${textsOf(request).join("|")}`, fields);

async function sqliteSaver() {
  const { checkpointer, close } = await openSqlite({ path: ":memory:" });
  onTestFinished(close);
  return checkpointer;
}

test("a task goes on with its history, twice, in agents that share only the database", async () => {
  const checkpointer = await sqliteSaver();
  const worker = role("worker", ["One.", "Two.", "Three."]);
  const turn = async (call) => (await team([call], { subagents: [worker] }, { checkpointer }).run()).results.at(-1);

  const started = await turn(first());
  const second = await turn(resume(started.artifact.taskId, "Again."));
  const third = await turn(resume("first", "Once more."));

  expect([started, second, third].map(({ text }) => text)).toEqual(["One.", "Two.", "Three."]);
  expect(third.artifact).toEqual(started.artifact);
  expect(textsOf(worker.model.requests[2])).toEqual(["Do it.", "One.", "Again.", "Two.", "Once more."]);
});

test("a task and a fork that version 1 stored can be resumed", async () => {
  const folder = mkdtempSync(join(tmpdir(), "deep-tasks-"));
  const path = join(folder, "tasks.sqlite");
  copyFileSync(new URL("fixtures/tasks-1.sqlite", import.meta.url), path);
  const { checkpointer, close } = await openSqlite({ path });
  onTestFinished(() => close().then(() => rmSync(folder, { recursive: true })));
  const subagents = [echo("worker"), echo("twin", { mode: "fork" })];

  const { results } = await team([[resume("first"), resume("second")]], { subagents }, { checkpointer }).run();

  expect(results.slice(2).map(({ text }) => text)).toEqual([
    "Saw Do it.|One.|Go on.",
    expect.stringMatching(/^Saw Go\.\|.*Try it\.\|Two\.\|.*Go on\.$/s),
  ]);
});

test("a provider's model reads the id beside the result, and the resumed task keeps its signed thinking", async () => {
  const server = await startProvider(
    "anthropic",
    (_, { text, results }) => {
      if (text.startsWith("Score it."))
        return { thinking: "Hm.", text: text.includes("Sure?") ? "Yes." : '{"score":9}' };
      const id = /\[task id: (\w+)\]/.exec(text)?.[1];
      const args = id
        ? { resume: id, description: "Sure?" }
        : { description: "Score it.", subagent_type: "general-purpose" };
      return results.length < 2 ? { thinking: "Ask.", calls: [{ name: "task", args }] } : "Done.";
    },
    { thinking: true },
  );
  onTestFinished(() => server.close());
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const clock = defineMiddleware({ name: "clock", beforeModel: () => void vi.setSystemTime(Date.now() + 60_000) });

  const { results } = await team([], {}, { model: server.model(), middleware: [clock] }).run();

  expect(results.map(({ text }) => text)).toEqual(['{"score":9}', "Yes."]);
  expect(server.refusals).toEqual([]);
  expect(server.seen[3].thinking).toBe(1);
});

test("it sees the parent's current files, keeps its own state, and counts no token twice", async () => {
  const write = (content) => ({ call: "write_file", args: { file_path: "/a", content } });
  const usage = { inputTokens: 7, outputTokens: 3 };
  const counter = defineMiddleware({
    name: "counter",
    stateSchema: z.object({ _runs: z.number().default(0) }),
    beforeAgent: ({ _runs }) => ({ _runs: _runs + 1 }),
    wrapModelCall: (request, handler) => handler({ ...request, systemPrompt: `Run ${request.state._runs}` }),
  });
  const read = { call: "read_file", args: { file_path: "/a" } };
  const script = [
    write("old"),
    { text: "Wrote.", usage },
    read,
    ({ messages }) => ({ text: messages.at(-1).text, usage }),
  ];
  const worker = role("worker", script, { middleware: [counter] });
  const options = { backend: new StateBackend(), middleware: [createFilesystemMiddleware()] };
  const { run } = team([first(), "Done.", resume("first")], { subagents: [worker] }, options);

  await run();
  const result = await run({ files: { "/a": "new" } });

  expect(result.results[1].text).toContain("new");
  expect(result.files["/a"].content).toBe("new");
  expect(worker.model.requests[2].system).toMatch(/^Run 2/);
  expect(result.usage.totalTokens).toBe(10);
});

test("guards see the task's own subagent, and the model cannot name another", async () => {
  const when = ({ toolCall }) => toolCall.args.subagent_type === "worker";
  const ask = vi.fn(() => ({ type: "approve" }));
  const middleware = [createApprovalMiddleware({ interruptOn: { task: { when } }, ask })];
  const script = [first(), resume("first", "Go on.", { subagent_type: "lax" }), resume("first")];
  const lax = echo("lax");

  const { results } = await team(script, { subagents: [lax, echo()] }, { middleware }).run();

  expect(results[1]).toMatchObject({ status: "error", content: expect.stringContaining('subagent_type "worker"') });
  expect(results[2].status).toBe("success");
  expect(ask).toHaveBeenCalledTimes(2);
  expect(lax.model.requests).toEqual([]);
});

test("another thread and another user cannot resume it, and are not told of it", async () => {
  const { run } = team([first(), "Done.", resume("first"), "Done.", resume("first")], { subagents: [echo()] });
  const as = (thread_id, user_id) => run({}, { configurable: { thread_id, user_id } });
  await as("t", "ann");

  for (const { results } of [await as("other", "ann"), await as("t", "bob")]) {
    expect(results.at(-1)).toMatchObject({ status: "error", content: expect.stringContaining("none to resume") });
  }
});

test("an unknown id gives the ids that can be resumed", async () => {
  const { results } = await team([first("worker", "Find\nit."), resume("nope")], { subagents: [echo()] }).run();

  expect(results[1].status).toBe("error");
  expect(results[1].text).toContain(`- ${results[0].artifact.taskId} (worker): "Find\\nit."`);
});

test("a summary keeps the ids in view, and a call id that is then used again names no task", async () => {
  const summarization = createSummarizationMiddleware({
    model: scriptedModel(() => "Things happened."),
    trigger: { type: "messages", value: 4 },
    keep: { type: "messages", value: 1 },
  });
  const script = [first("worker", "A"), { call: "note" }, first("worker", "B"), resume("first")];
  const options = { tools: [toolOf("note")], middleware: [summarization], backend: new StateBackend() };
  const { run, model } = team(script, { subagents: [echo()] }, options);

  const [a, , b, resumed] = (await run()).results;

  expect(textsOf(model.requests[2])[0]).toContain(a.artifact.taskId);
  expect(b.tool_call_id).toBe("first");
  expect(resumed.text).toMatch(new RegExp(`No single task.*${b.artifact.taskId}.*${a.artifact.taskId}`, "s"));
});

test("of two parallel resumes of one task the first runs, and other tasks run beside it", async () => {
  const starts = [first(), { ...task("worker", "Other."), id: "second" }];
  const script = [starts, [resume("first", "A"), resume("first", "B"), resume("second", "C")]];

  const { results } = await team(script, { subagents: [echo()] }).run();

  expect(results.slice(2)).toMatchObject([
    { status: "success", content: "Saw Do it.|Saw Do it.|A" },
    { status: "error", content: expect.stringContaining("was not run") },
    { status: "success", content: "Saw Other.|Saw Other.|C" },
  ]);
});

test.each([
  ["failed", [{ call: "note" }, new Error("Down")], {}],
  ["hit its limit", [{ call: "note" }], { maxTurns: 1 }],
])("a task that %s goes on from where it was", async (_, steps, fields) => {
  const note = vi.fn(() => "noted");
  const worker = role("worker", [...steps, (request) => textsOf(request).join("|")], fields);
  const { run } = team([first(), resume("first")], { subagents: [worker] }, { tools: [toolOf("note", note)] });

  expect((await run()).results[1]).toMatchObject({ status: "success", content: "Do it.||noted|Go on." });
  expect(note).toHaveBeenCalledOnce();
});

test("a task that a new message stopped can be resumed by the id in its result", async () => {
  const worker = role("worker", [{ call: "wait" }, (request) => textsOf(request).join("|")]);
  const resumeIt = (request) => resume(/task id: (\w+)/.exec(textsOf(request).join())[1]);
  const { run } = team([first(), resumeIt], { subagents: [worker] }, { tools: [toolOf("wait", () => interrupt("?"))] });

  await run();
  const { results } = await run({ messages: "Never mind. Ask it again." });

  expect(results[1]).toMatchObject({ status: "success", content: expect.stringMatching(/^Do it\.\|\|.+\|Go on\.$/s) });
});

test("an earlier answer is not passed off as the new one, and a failed start loses no history", async () => {
  let starts = 0;
  const flaky = defineMiddleware({ name: "flaky", beforeAgent: () => void (++starts === 2 && JSON.parse("")) });
  const worker = role("worker", ["One.", "", ""], { middleware: [flaky] });

  const { results } = await team([first(), resume("first"), resume("first")], { subagents: [worker] }).run();

  expect(results[1].text).toContain("flaky");
  expect(results[2]).toMatchObject({ status: "error", content: "The subagent gave no answer." });
  expect(textsOf(worker.model.requests[1])).toEqual(["Do it.", "One.", "Go on."]);
});

test("a pruned task says so, and one that waits for a person outlasts the prune", async () => {
  const checkpointer = await sqliteSaver();
  const worker = role("worker", ["One.", "Other.", { call: "ask" }, (request) => textsOf(request).join("|")]);
  const script = [first(), { ...task("worker"), id: "second" }, resume("first"), resume("second"), resume("nope")];
  const tools = [toolOf("ask", () => interrupt("?"))];
  const { agent, run } = team(script, { subagents: [worker] }, { checkpointer, tools });
  await run();

  await checkpointer.prune("t");
  const [one, other, resumed, pruned, unknown] = resultsOf(await agent.invoke(new Command({ resume: "yes" }), config));

  expect(resumed.text).toBe("Do it.|One.|Go on.||yes");
  expect(pruned).toMatchObject({ status: "error", content: expect.stringContaining("no longer kept") });
  expect(unknown.text).toContain(one.artifact.taskId);
  expect(unknown.text).not.toContain(other.artifact.taskId);
});

test("without a checkpointer, a task can be resumed until the invocation ends", async () => {
  const script = [first(), resume("first"), "Done.", resume("first")];
  const { run } = team(script, { subagents: [echo()] }, { checkpointer: undefined });

  const { results, messages } = await run();
  const later = await run({ messages: [...messages, "Again."] });

  expect(results[1].text).toBe("Saw Do it.|Saw Do it.|Go on.");
  expect(later.results[2].text).toContain("none to resume");
});

test("an agent of ours can be resumed, and any other graph says that it cannot", async () => {
  const subagents = [
    { name: "ours", description: "Ours.", runnable: createAgent({ model: echo().model }) },
    { name: "theirs", description: "Theirs.", runnable: createLangChainAgent({ model: scriptedModel(["Hi."]) }) },
  ];
  const script = [[first("ours"), { ...task("theirs"), id: "second" }], resume("first"), resume("second")];

  const { results } = await team(script, { subagents }).run();

  expect(results[1].artifact).toBeUndefined();
  expect(results[2].text).toBe("Saw Do it.|Saw Do it.|Go on.");
  expect(results[3]).toMatchObject({ status: "error", content: expect.stringContaining('"theirs" cannot be resumed') });
});

test("code can start and resume a task in one tool call", async () => {
  const twice = defineTool({
    name: "twice",
    description: "Asks twice.",
    schema: z.object({}),
    async run(_, { callTool }) {
      const { artifact } = await callTool("task", { description: "A", subagent_type: "worker" });
      return (await callTool("task", { description: "B", subagent_type: "worker", resume: artifact.taskId })).text;
    },
  });

  const { results } = await team([{ call: "twice" }], { subagents: [echo()] }, { tools: [twice] }).run();

  expect(results[0].text).toBe("Saw A|Saw A|B");
});

test("a task can be resumed in LangChain's createAgent", async () => {
  const agent = createLangChainAgent({
    model: scriptedModel([first(), resume("first"), "Done."]),
    middleware: [createSubAgentMiddleware({ subagents: [echo()] })],
    checkpointer: new MemorySaver(),
  });

  expect(resultsOf(await agent.invoke({ messages: "Go." }, config))[1].text).toBe("Saw Do it.|Saw Do it.|Go on.");
});

test("the latest 100 tasks can be resumed", async () => {
  const others = Array.from({ length: 100 }, (_, index) => ({ ...task("worker"), id: `other-${index}` }));
  const script = [first(), others, [resume("first"), resume("other-0")]];

  const { results } = await team(script, { subagents: [echo()] }, { checkpointer: undefined }).run();

  expect(results.slice(-2).map(({ status }) => status)).toEqual(["error", "success"]);
  expect(results.at(-2).text.match(/^- /gm)).toHaveLength(20);
});
