import { StateBackend } from "@deep/backend-state";
import { createAgent, defineMiddleware, type FileRecord, type StopReason } from "@deep/core";
import { createTodoListMiddleware, type Todo } from "@deep/middleware-todo";
import { scriptedModel } from "@deep/testing";
import { tool } from "@langchain/core/tools";
import { Command } from "@langchain/langgraph";
import {
  createAgent as createLangChainAgent,
  modelCallLimitMiddleware,
  providerStrategy,
  toolStrategy,
} from "langchain";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const model = scriptedModel([]);
const add = tool(({ amount }) => amount, { name: "add", schema: z.object({ amount: z.number() }) });

const counter = defineMiddleware({
  name: "counter",
  stateSchema: z.object({ count: z.number().default(0), _secret: z.string().default("") }),
  contextSchema: z.object({ step: z.number().default(1), team: z.string() }),
  tools: [add],
  beforeModel(state, runtime) {
    expectTypeOf(state.count).toEqualTypeOf<number>();
    expectTypeOf(state._secret).toEqualTypeOf<string>();
    expectTypeOf(runtime.context).toEqualTypeOf<{ step: number; team: string }>();
    return { count: state.count + runtime.context.step, jumpTo: "end" };
  },
  wrapToolCall(request, handler) {
    expectTypeOf(request.state.count).toEqualTypeOf<number>();
    return handler(request);
  },
});

defineMiddleware({
  name: "wrong",
  stateSchema: z.object({ count: z.number() }),
  // @ts-expect-error An update must fit the schema.
  beforeModel: () => ({ count: "one" }),
});

const agent = createAgent({
  model,
  backend: new StateBackend(),
  stateSchema: z.object({ topic: z.string().optional() }),
  responseFormat: z.object({ city: z.string() }),
  middleware: [
    counter,
    createTodoListMiddleware(),
    modelCallLimitMiddleware({ runLimit: 1 }),
    { name: "inline", beforeToolCall: ({ toolCall }) => toolCall.name !== "add" },
  ],
});

const result = await agent.invoke({ messages: "Go", count: 1, files: { "/a": "text" } }, { context: { team: "a" } });
expectTypeOf(result.count).toEqualTypeOf<number>();
expectTypeOf(result.todos).toEqualTypeOf<Todo[]>();
expectTypeOf(result.files).toEqualTypeOf<Record<string, FileRecord>>();
expectTypeOf(result.topic).toEqualTypeOf<string | undefined>();
expectTypeOf(result.runModelCallCount).toEqualTypeOf<number>();
expectTypeOf(result.structuredResponse).toEqualTypeOf<{ city: string } | undefined>();
expectTypeOf(result.stopReason).toEqualTypeOf<StopReason | undefined>();
expectTypeOf(result).not.toHaveProperty("_secret");

await agent.invoke(new Command({ resume: true }));
// @ts-expect-error Input is typed.
await agent.invoke({ count: "one" });
// @ts-expect-error Private keys are not input.
await agent.invoke({ _secret: "" });
// @ts-expect-error Context is typed.
await agent.invoke({ messages: "Go" }, { context: { team: 1 } });
// @ts-expect-error Context is typed on streams too.
await agent.stream({ messages: "Go" }, { context: { team: 1 } });
// @ts-expect-error A mistyped option is refused.
createAgent({ model, prompt: "Hi" });

for await (const state of await agent.stream({ messages: "Go" }, { streamMode: "values" })) {
  expectTypeOf(state.count).toEqualTypeOf<number>();
}

const run = await agent.streamEvents({ messages: "Go" }, { version: "v3" });
expectTypeOf((await run.output).count).toEqualTypeOf<number>();
for await (const call of run.toolCalls) {
  expectTypeOf(call.callId).toEqualTypeOf<string>();
}
for await (const call of (await createAgent({ model, tools: [add] }).streamEvents(null, { version: "v3" })).toolCalls) {
  expectTypeOf(call.name).toEqualTypeOf<"add">();
  expectTypeOf(call.input).toEqualTypeOf<{ amount: number }>();
}

expectTypeOf(await createAgent({ model }).invoke(null)).not.toHaveProperty("structuredResponse");
const city = z.object({ city: z.string() });
const byTool = await createAgent({ model, responseFormat: toolStrategy(city) }).invoke(null);
const byProvider = await createAgent({ model, responseFormat: providerStrategy(city) }).invoke(null);
expectTypeOf(byTool.structuredResponse).toEqualTypeOf<{ city: string } | undefined>();
expectTypeOf(byProvider.structuredResponse).toEqualTypeOf<Record<string, unknown> | undefined>();

const hosted = createLangChainAgent({ model, middleware: [createTodoListMiddleware()] });
expectTypeOf((await hosted.invoke({ messages: "Go" })).todos).toEqualTypeOf<Todo[]>();
