import { createAgent, defineMiddleware, defineTool } from "@deep/core";
import { withFields } from "@deep/core/kit";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import { createSummarizationMiddleware } from "@deep/middleware-summarization";
import { StateBackend } from "@deep/backend-state";
import { scriptedModel, toolOf } from "@deep/testing";
import { HumanMessage, RemoveMessage } from "@langchain/core/messages";
import { MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { config, resume, role, task, team, textsOf } from "./team.js";

const twin = (fields = {}) => ({ name: "twin", description: "A twin.", mode: "fork", ...fields });
const namesOf = ({ tools }) => tools.map(({ name }) => name);
const first = { ...task("twin"), id: "first" };

test("a fork gets the parent's request, a result for each open call, and then its instructions and task", async () => {
  const save = defineTool({
    name: "save",
    description: "Saves.",
    schema: z.object({}),
    access: () => ({ writes: ["/"] }),
    run: () => "Saved.",
  });
  const script = [[{ call: "save" }, task("twin", "Check it."), { call: "note" }], "Checked."];
  const options = {
    subagents: [twin({ systemPrompt: "Be blunt." })],
    defaultModel: scriptedModel([]),
    defaultTools: [],
  };
  const { run, model } = team(script, options, { systemPrompt: "Lead.", tools: [save, toolOf("note")] });

  const { results } = await run();

  const [parent, fork] = model.requests;
  expect(fork.system).toBe(parent.system);
  expect(fork.tools).toEqual(parent.tools);
  const open = expect.stringContaining("not shown here");
  const given = expect.stringMatching(/^You are now a fork.*Be blunt\.\n\nTask started.*\n\nCheck it\.$/s);
  expect(textsOf(fork)).toEqual(["Go.", "", "Saved.", open, open, given]);
  expect(results[1].text).toBe("Checked.");
});

test("the tool says which subagents see the conversation", async () => {
  const descriptionWith = async (subagents) => {
    const { run, model } = team([], { subagents });
    await run();
    return model.requests[0].tools[0].description;
  };

  expect(await descriptionWith([role("a", [], { mode: "isolated" })])).toContain("cannot see this conversation");
  expect(await descriptionWith([twin()])).toMatch(
    /A fork sees this conversation.*- twin \(fork\).*- general-purpose:/s,
  );
});

test("tools that a fork lacks are described as the parent's were, and do not run", async () => {
  const ran = vi.fn();
  const parentOnly = defineMiddleware({ name: "parent-only", inherit: false, tools: [toolOf("launch", ran)] });
  const attempts = [{ call: "deploy" }, { call: "launch" }, task("twin"), { call: "search" }];
  const options = {
    tools: [toolOf("deploy", ran), toolOf("search"), { type: "web_search" }],
    middleware: [parentOnly],
  };
  const { run, model } = team(
    [task("twin"), attempts, "Tried."],
    { subagents: [twin({ tools: ["search"] })] },
    options,
  );

  await run();

  expect(namesOf(model.requests[1])).toEqual(["deploy", "search", "task", "launch"]);
  expect(textsOf(model.requests[1]).at(-1)).toMatch(/cannot hand work on.*can use only: search/);
  const statuses = model.requests[2].messages.slice(-4).map(({ status }) => status);
  expect(statuses).toEqual(["error", "error", "error", "success"]);
  expect(ran).not.toHaveBeenCalled();
});

test("a tool that the parent's state hides is hidden from its fork", async () => {
  const deploy = vi.fn();
  const planning = defineMiddleware({
    name: "planning",
    stateSchema: z.object({ isPlanning: z.boolean().default(false) }),
    wrapModelCall: (request, handler) =>
      handler({
        ...request,
        tools: request.tools.filter(({ name }) => !request.state.isPlanning || name !== "deploy"),
      }),
  });
  const options = { tools: [toolOf("deploy", deploy)], middleware: [planning] };
  const { run, model } = team([task("twin"), { call: "deploy" }, "Tried."], { subagents: [twin()] }, options);

  await run({ isPlanning: true });

  expect(namesOf(model.requests[1])).toEqual(["task"]);
  expect(deploy).not.toHaveBeenCalled();
});

test("what middleware added to the parent's messages is not added twice", async () => {
  const quote = (message) =>
    message.type === "human" ? withFields(message, { content: `<${message.text}>` }) : message;
  const framing = defineMiddleware({
    name: "framing",
    wrapModelCall: (request, handler) =>
      handler({ ...request, messages: [new HumanMessage("Example."), ...request.messages.map(quote)] }),
  });
  const { run, model } = team([task("twin"), "Checked."], { subagents: [twin()] }, { middleware: [framing] });

  await run();

  expect(textsOf(model.requests[1]).slice(0, 3)).toEqual(["Example.", "<Go.>", ""]);
});

test("a role's own model, middleware and response format apply to a fork", async () => {
  const style = defineMiddleware({
    name: "style",
    wrapModelCall: (request, handler) => handler({ ...request, systemPrompt: `${request.systemPrompt} Be brief.` }),
  });
  const fields = { mode: "fork", middleware: [style], responseFormat: z.object({ score: z.number() }) };
  const judge = role("judge", ['{"score":9}'], fields);
  const { run, model } = team([task("judge")], { subagents: [judge] }, { systemPrompt: "Lead." });

  expect((await run()).results[0].text).toBe('{"score":9}');
  expect(judge.model.requests[0].system).toBe(`${model.requests[0].system} Be brief.`);
  expect(textsOf(judge.model.requests[0])[0]).toBe("Go.");
});

test("a fork that runs long summarizes what it inherited", async () => {
  const summarizer = scriptedModel(["Things happened."]);
  const size = (value) => ({ type: "messages", value });
  const middleware = [createSummarizationMiddleware({ model: summarizer, trigger: size(6), keep: size(2) })];
  const options = { tools: [toolOf("note")], middleware, backend: new StateBackend() };
  const { run, model } = team([task("twin"), { call: "note" }, "Checked."], { subagents: [twin()] }, options);

  await run({ messages: "The launch is on Friday." });

  expect(textsOf(summarizer.requests[0]).join()).toContain("on Friday");
  expect(summarizer.requests[0].tools).toEqual([]);
  expect(textsOf(model.requests[2])).toEqual([expect.stringMatching(/Things happened.*Do it\./s), "", "ok"]);
  expect(textsOf(model.requests[3])[0]).toBe("The launch is on Friday.");
});

test("with maxDepth 2 a fork can fork, and that one cannot", async () => {
  const script = [
    task("twin", "Outer."),
    task("twin", "Inner."),
    task("twin", "Too deep."),
    "Inner done.",
    "Outer done.",
  ];
  const { run, model } = team(script, { subagents: [twin()], maxDepth: 2 });

  const { results } = await run();

  const [, outer, inner, refused] = model.requests;
  expect(textsOf(inner).slice(0, 4)).toEqual(textsOf(outer));
  expect(refused.messages.at(-1).status).toBe("error");
  expect(results[0].text).toBe("Outer done.");
});

test("a resumed fork has the conversation as it was when it began, and its own work", async () => {
  const script = [first, "One.", task("twin", "Other."), "Other.", "Done.", resume("first"), "Two."];
  const { run, model } = team(script, { subagents: [twin()] });
  await run();

  const { results } = await run({ messages: "Later." });

  expect(textsOf(model.requests[6])).toEqual([
    ...textsOf(model.requests[1]),
    "One.",
    expect.stringMatching(/Go on\.$/),
  ]);
  expect(results[2].text).toBe("Two.");
});

test("a fork whose conversation was taken out of the log cannot be resumed", async () => {
  const { agent, run } = team([first, "One.", "Done.", resume("first")], { subagents: [twin()] });
  const { messages } = await run();

  await agent.updateState(config, { messages: [new RemoveMessage({ id: messages[0].id })] });

  expect((await run()).results[1].text).toContain("no longer kept");
});

test("forks store no copy of the parent's log or prompt", async () => {
  const copiesWith = async (forks) => {
    const checkpointer = new MemorySaver();
    const script = Array.from({ length: forks }, () => [task("twin"), "Checked."]).flat();
    const systemPrompt = `The prompt. ${"p".repeat(50_000)}`;
    await team(script, { subagents: [twin()] }, { checkpointer, systemPrompt }).run({
      messages: `The log. ${"l".repeat(50_000)}`,
    });
    const decoded = (_, value) => (value instanceof Uint8Array ? new TextDecoder().decode(value) : value);
    const stored = JSON.stringify(checkpointer.writes, decoded);
    const nested = Object.entries(checkpointer.storage.t).filter(([namespace]) => namespace !== "");
    expect(JSON.stringify(nested, decoded)).not.toMatch(/The (log|prompt)\./);
    return stored.match(/The (log|prompt)\./g).length;
  };

  expect(await copiesWith(6)).toBe(await copiesWith(1));
});

test("code cannot start a fork, and neither can LangChain's agent", async () => {
  const run = (_, { callTool }) => callTool("task", task("twin").args);
  const tools = [defineTool({ name: "relay", description: "Relays.", schema: z.object({}), run })];
  const { results } = await team([{ call: "relay" }], { subagents: [twin()] }, { tools }).run();
  const middleware = [createSubAgentMiddleware({ subagents: [twin()] })];
  const theirs = createLangChainAgent({ model: scriptedModel([task("twin"), "Done."]), middleware });

  expect(results[0].text).toContain("model's own call");
  expect((await theirs.invoke({ messages: "Go." })).messages[2].text).toContain("createAgent from @deep/core");
});

test.each([
  [twin({ mode: "shared" }), /isolated.*fork/],
  [twin({ skills: ["/skills"] }), /"twin" is a fork.*skills/],
  [twin({ runnable: createAgent({ model: scriptedModel([]) }) }), /only a role can be a fork/],
])("what cannot go with a fork fails the build: %#", (subagent, message) => {
  expect(() => team([], { subagents: [subagent] })).toThrow(message);
});
