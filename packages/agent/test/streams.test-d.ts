import { createDeepAgent, type DeepAgent, defineTool } from "@deep/agent";
import { type Agent, createAgent, type Tool } from "@deep/core";
import { type ApprovalInterrupt, createApprovalMiddleware } from "@deep/middleware-approval";
import type { Todo } from "@deep/middleware-todo";
import { scriptedModel } from "@deep/testing";
import { HumanMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { useStream as useSdkStream } from "@langchain/langgraph-sdk/react";
import { useStream } from "@langchain/react";
import type { HITLRequest } from "langchain";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const model = scriptedModel([]);
const server = { assistantId: "agent", apiUrl: "http://localhost:2024" };
declare const loaded: Tool[];

const add = tool(({ amount }) => amount, { name: "add", schema: z.object({ amount: z.number() }) });
const weather = defineTool({
  name: "weather",
  description: "Looks up the weather.",
  schema: z.object({ city: z.string() }),
  run: () => "Sunny",
});

const plain = createAgent({ model, tools: [add, weather] });
const deep = createDeepAgent({
  model,
  tools: [add, weather],
  skills: ["/skills"],
  memory: ["/AGENTS.md"],
  asyncSubagents: {},
  interruptOn: { weather: true },
  responseFormat: z.object({ advice: z.string() }),
});
deep satisfies Agent;
deep satisfies DeepAgent;

// In a v3 stream, the user's tools and the built-in ones narrow by name.
for await (const call of (await deep.streamEvents(null, { version: "v3" })).toolCalls) {
  if (call.name === "add") expectTypeOf(call.input).toEqualTypeOf<{ amount: number }>();
  if (call.name === "weather") expectTypeOf(call.input).toEqualTypeOf<{ city: string }>();
  if (call.name === "write_file") expectTypeOf(call.input).toEqualTypeOf<{ file_path: string; content: string }>();
  if (call.name === "grep") expectTypeOf(call.input.pattern).toBeString();
  if (call.name === "execute") expectTypeOf(call.input.command).toBeString();
  if (call.name === "write_todos") expectTypeOf(call.input.todos).toEqualTypeOf<Todo[]>();
  if (call.name === "task") expectTypeOf(call.input.subagent_type).toBeString();
  if (call.name === "find_skills") expectTypeOf(call.input.query).toBeString();
  if (call.name === "read_memory") expectTypeOf(call.input.name).toBeString();
  if (call.name === "check_async_task") expectTypeOf(call.input).toEqualTypeOf<{ taskId: string }>();
  if (call.name === "added_by_a_hook") expectTypeOf(call.input).toBeNever();
}

// `useStream` takes plain messages, and narrows calls by name.
const plainStream = useStream<typeof plain>(server);
await plainStream.submit({ messages: [{ type: "human", content: "Go" }] });
for (const call of plainStream.toolCalls) {
  expectTypeOf(call.name).toEqualTypeOf<"add" | "weather">();
  if (call.name === "add") expectTypeOf(call.input).toEqualTypeOf<{ amount: number }>();
  if (call.name === "weather") expectTypeOf(call.input).toEqualTypeOf<{ city: string }>();
}

const stream = useStream<typeof deep, ApprovalInterrupt>(server);
await stream.submit({ messages: [{ type: "human", content: "Go" }] });
await stream.submit({ messages: [new HumanMessage("Go")] });
expectTypeOf(stream.values.todos).toEqualTypeOf<Todo[]>();
expectTypeOf(stream.values.structuredResponse).toEqualTypeOf<{ advice: string } | undefined>();
expectTypeOf(stream.interrupt?.value).toEqualTypeOf<ApprovalInterrupt | undefined>();
for (const call of stream.toolCalls) {
  if (call.name === "add") expectTypeOf(call.input).toEqualTypeOf<{ amount: number }>();
  if (call.name === "weather") expectTypeOf(call.input).toEqualTypeOf<{ city: string }>();
  if (call.name === "read_file") expectTypeOf(call.input.file_path).toBeString();
}

const sdkStream = useSdkStream<typeof deep>(server);
await sdkStream.submit({ messages: [{ type: "human", content: "Go" }] });
for (const { call } of sdkStream.toolCalls) {
  if (call.name === "weather") expectTypeOf(call.args).toEqualTypeOf<{ city: string }>();
}

// With no tools, or with tools that are loaded at run time, a call may have any name.
const bare = createAgent({ model });
const open = createDeepAgent({ model, tools: [weather, ...loaded] });
await useStream<typeof bare>(server).submit({ messages: [{ type: "human", content: "Go" }] });
expectTypeOf(useStream<typeof bare>(server).toolCalls).items.toHaveProperty("name").toEqualTypeOf<string>();
expectTypeOf(useStream<typeof open>(server).toolCalls).items.toHaveProperty("name").toEqualTypeOf<string>();

// Interrupts are typed where approval can raise one.
const interruptOn = { weather: true };
const gated = createAgent({ model, middleware: [createApprovalMiddleware({ interruptOn })] });
for (const { value } of (await gated.invoke(null)).__interrupt__ ?? []) {
  expectTypeOf(value.actionRequests).toEqualTypeOf<ApprovalInterrupt["actionRequests"]>();
}
for (const { id, value } of (await deep.invoke(null)).__interrupt__ ?? []) {
  expectTypeOf(id).toEqualTypeOf<string | undefined>();
  expectTypeOf(value.reviewConfigs).toEqualTypeOf<ApprovalInterrupt["reviewConfigs"]>();
  // Programs that came from LangChain cast to its type.
  expectTypeOf(value as HITLRequest).toHaveProperty("actionRequests");
  // A tool's own interrupt can still be read.
  expectTypeOf(value.question).toBeAny();
}

const ask = () => true;
const asking = createAgent({ model, middleware: [createApprovalMiddleware({ interruptOn, ask })] });
const deepAsking = createDeepAgent({ model, interruptOn, approval: { ask } });
expectTypeOf((await asking.invoke(null)).__interrupt__?.[0]?.value).toBeAny();
expectTypeOf((await deepAsking.invoke(null)).__interrupt__?.[0]?.value).toBeAny();
expectTypeOf((await open.invoke(null)).__interrupt__?.[0]?.value).toBeAny();
