import { createTodoListMiddleware } from "@deep/middleware-todo";
import { runMiddleware, scriptedModel } from "@deep/testing";
import { createAgent as createLangChainAgent } from "langchain";
import { expect, test } from "vitest";

const plan = (...contents) => contents.map((content) => ({ content, status: "pending" }));
const write = (todos) => ({ call: "write_todos", args: { todos } });

test("the plan starts empty, and the model is told when to write one", async () => {
  const { result, requests } = await runMiddleware(createTodoListMiddleware());

  expect(result.todos).toEqual([]);
  expect(requests[0].system).toContain("write_todos");
});

test("of two plans in one turn, the later wins", async () => {
  const { result, toolResults } = await runMiddleware(createTodoListMiddleware(), {
    script: [[write(plan("old")), write(plan("read", "edit"))]],
  });

  expect(result.todos).toEqual(plan("read", "edit"));
  expect(toolResults.map(({ status }) => status)).toEqual(["success", "success"]);
});

test.each([
  ["an unknown status", [{ content: "a", status: "done" }], "in_progress"],
  ["too many items", plan(...Array(201).fill("a")), "200"],
])("a plan with %s is refused, and the old one stays", async (_, todos, hint) => {
  const { result, toolResults } = await runMiddleware(createTodoListMiddleware(), {
    script: [write(plan("kept")), write(todos)],
  });

  expect(toolResults[1]).toMatchObject({ status: "error", content: expect.stringContaining(hint) });
  expect(result.todos).toEqual(plan("kept"));
});

test("its texts can be replaced, and a mistyped option is refused", async () => {
  const { requests } = await runMiddleware(createTodoListMiddleware({ systemPrompt: "", toolDescription: "Plan." }));

  expect(requests[0]).toMatchObject({ system: "", tools: [{ description: "Plan." }] });
  expect(() => createTodoListMiddleware({ prompt: "" } as any)).toThrow('"prompt"');
});

test("it works in LangChain's createAgent", async () => {
  const model = scriptedModel([write(plan("read")), "Done."]);

  const { todos } = await createLangChainAgent({ model, middleware: [createTodoListMiddleware()] }).invoke({
    messages: "Go",
  });

  expect(todos).toEqual(plan("read"));
  expect(model.requests[0].system).toContain("write_todos");
});
