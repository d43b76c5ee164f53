import { createDeepAgent, defineMiddleware, rewindThread } from "@deep/agent";
import type { FileRecord } from "@deep/core";
import type { Todo } from "@deep/middleware-todo";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const model = "anthropic:claude-sonnet-4-6";
const counter = defineMiddleware({ name: "counter", stateSchema: z.object({ count: z.number().default(0) }) });

const agent = createDeepAgent({
  model,
  middleware: [counter],
  memory: ["/AGENTS.md"],
  responseFormat: z.object({ city: z.string() }),
  subagents: [
    { name: "writer", description: "Writes.", tools: ["write_file"] },
    { name: "reviewer", description: "Reviews.", model },
    { name: "remote", description: "Far away.", graphId: "graph" },
  ],
});

const result = await agent.invoke({ messages: "Go", files: { "/a": "text" } });
expectTypeOf(result.todos).toEqualTypeOf<Todo[]>();
expectTypeOf(result.files).toEqualTypeOf<Record<string, FileRecord>>();
expectTypeOf(result.count).toEqualTypeOf<number>();
expectTypeOf(result.structuredResponse).toEqualTypeOf<{ city: string } | undefined>();
expectTypeOf(result).toHaveProperty("memoryContents");
expectTypeOf(result).toHaveProperty("asyncTasks");
expectTypeOf(result).not.toHaveProperty("skillsMetadata");

for await (const subagent of (await agent.streamEvents({ messages: "Go" }, { version: "v3" })).subagents) {
  expectTypeOf(subagent.name).toEqualTypeOf<"writer" | "reviewer" | "general-purpose">();
}

expectTypeOf(await createDeepAgent({ model, todo: false }).invoke(null)).not.toHaveProperty("todos");
await rewindThread(agent, {});
// @ts-expect-error A mistyped option is refused.
createDeepAgent({ model, sumarization: false });
type Mistyped = Parameters<typeof createDeepAgent<{ model: typeof model; sumarization: false }>>[0];
expectTypeOf<Mistyped["sumarization"]["is not an option"]>().toEqualTypeOf<"sumarization">();
