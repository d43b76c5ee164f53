// The model keeps a plan, and the program shows it each time that it changes.
import { createAgent } from "@deep/core";
import { createTodoListMiddleware } from "@deep/middleware-todo";
import { scriptedModel, type ScriptStep } from "@deep/testing";

const plan = (outline: string, draft: string): ScriptStep => {
  const todos = [
    { content: "Outline the talk", status: outline },
    { content: "Draft the slides", status: draft },
  ];
  return { call: "write_todos", args: { todos } };
};
const model = scriptedModel([plan("in_progress", "pending"), plan("completed", "in_progress"), "Here is the draft."]);
const agent = createAgent({ model, middleware: [createTodoListMiddleware()] });

for await (const { tools } of await agent.stream({ messages: "Prepare my talk." }, { streamMode: "updates" })) {
  if (tools?.todos) console.log(tools.todos.map(({ content, status }) => `${content}: ${status}`).join("; "));
}
