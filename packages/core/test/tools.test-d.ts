import {
  type Agent,
  type AgentOptions,
  createAgent,
  defineTool,
  type Exactly,
  type Middleware,
  type Runtime,
  type Tool,
} from "@deep/core";
import { createTodoListMiddleware, type Todo } from "@deep/middleware-todo";
import { scriptedModel } from "@deep/testing";
import { type StructuredToolInterface, tool } from "@langchain/core/tools";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const model = scriptedModel([]);
const v3 = { version: "v3" } as const;
declare const loaded: Tool[];

const add = tool(({ amount }) => amount, { name: "add", schema: z.object({ amount: z.number() }) });
const raw = tool(() => "ok", { name: "raw", schema: { type: "object" } });
const weather = defineTool({
  name: "weather",
  description: "Looks up the weather.",
  schema: z.object({ city: z.string(), days: z.number().default(1) }),
  run(args, runtime) {
    expectTypeOf(args).toEqualTypeOf<{ city: string; days: number }>();
    expectTypeOf(runtime.context).toBeUnknown();
  },
});

// Calls narrow by name.
const agent = createAgent({ model, tools: [add, raw, weather] });
for await (const call of (await agent.streamEvents(null, v3)).toolCalls) {
  expectTypeOf(call.name).toEqualTypeOf<"add" | "raw" | "weather">();
  if (call.name === "add") expectTypeOf(call.input).toEqualTypeOf<{ amount: number }>();
  if (call.name === "raw") expectTypeOf(call.input).toBeUnknown();
  if (call.name === "weather") expectTypeOf(call.input).toEqualTypeOf<{ city: string; days?: number | undefined }>();
}

// Tools that are loaded at run time may have any name, and do not spoil the others.
const mixed = createAgent({ model, tools: [weather, ...loaded], middleware: [createTodoListMiddleware()] });
for await (const call of (await mixed.streamEvents(null, v3)).toolCalls) {
  if (call.name === "weather") expectTypeOf(call.input.city).toBeString();
  if (call.name === "write_todos") expectTypeOf(call.input).toEqualTypeOf<{ todos: Todo[] }>();
  if (call.name === "search") expectTypeOf(call.input).toBeNever();
}
for await (const call of (await createAgent({ model, tools: loaded }).streamEvents(null, v3)).toolCalls) {
  expectTypeOf(call.name).toEqualTypeOf<string>();
  expectTypeOf(call.input).toBeUnknown();
}

// Typed things still fit where plain ones are asked for.
expectTypeOf(weather).toExtend<StructuredToolInterface>();
agent satisfies Agent;
mixed satisfies Agent;
mixed satisfies Agent<AgentOptions>;

// A tool names the context that it expects.
const greet = defineTool({
  name: "greet",
  description: "Greets.",
  schema: z.object({ loud: z.boolean() }),
  run(args, runtime: Runtime<{ user: string }>) {
    expectTypeOf(args).toEqualTypeOf<{ loud: boolean }>();
    expectTypeOf(runtime.context).toEqualTypeOf<{ user: string }>();
  },
});
createAgent({ model, tools: [greet], contextSchema: z.object({ user: z.string() }) });

// The compiler prints the type that a mistyped option fails to fit, so that type holds the option's name.
type Mistyped = Exactly<{ model: typeof model; maxTurn: 3 }, AgentOptions>;
expectTypeOf<Mistyped["maxTurn"]["is not an option"]>().toEqualTypeOf<"maxTurn">();
// @ts-expect-error A mistyped option is refused.
createAgent({ model, maxTurn: 3 });

// Any middleware can state what it interrupts with.
const confirm: Middleware & { "~interrupt"?: { question: string } } = { name: "confirm" };
const paused = await createAgent({ model, middleware: [confirm] }).invoke(null);
expectTypeOf(paused.__interrupt__?.[0]?.value.question).toEqualTypeOf<string | undefined>();
