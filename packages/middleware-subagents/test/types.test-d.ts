import { createAgent } from "@deep/core";
import { createSubAgentMiddleware, type SubAgentMiddleware } from "@deep/middleware-subagents";
import { scriptedModel } from "@deep/testing";
import type { BaseMessage } from "@langchain/core/messages";
import { MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { expectTypeOf } from "vitest";

const model = scriptedModel([]);
const graph = new StateGraph(MessagesAnnotation).addNode("node", () => ({})).compile();

const agent = createAgent({
  model,
  middleware: [
    createSubAgentMiddleware({
      subagents: [
        { name: "writer", description: "Writes.", tools: ["write_file"] },
        { name: "ours", description: "Compiled.", runnable: createAgent({ model }) },
        { name: "theirs", description: "Compiled.", runnable: createLangChainAgent({ model }) },
        { name: "graph", description: "Compiled.", runnable: graph },
      ],
    }),
  ],
});

const run = await agent.streamEvents({ messages: "Go." }, { version: "v3" });
for await (const task of run.subagents) {
  expectTypeOf(task.name).toEqualTypeOf<"writer" | "ours" | "theirs" | "graph" | "general-purpose">();
  expectTypeOf((await task.output).messages).toEqualTypeOf<BaseMessage[]>();
  for await (const message of task.messages) expectTypeOf(await message.text).toEqualTypeOf<string>();
}

const byDefault = createSubAgentMiddleware();
expectTypeOf(byDefault).toEqualTypeOf<SubAgentMiddleware<"general-purpose">>();

const alone = createSubAgentMiddleware({ subagents: [{ name: "a", description: "A." }], generalPurposeAgent: false });
expectTypeOf(alone).toEqualTypeOf<SubAgentMiddleware<"a">>();

createLangChainAgent({ model, middleware: [createSubAgentMiddleware({ defaultModel: model })] });

// @ts-expect-error A subagent needs a description.
createSubAgentMiddleware({ subagents: [{ name: "a" }] });
