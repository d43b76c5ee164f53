import { type CompiledSubAgent, createDeepAgent, type CreateDeepAgentParams, type FileData } from "@deep/deepagents";
import type * as theirs from "deepagents";
import { expectTypeOf } from "vitest";
import { z } from "zod";

expectTypeOf<CreateDeepAgentParams>().toEqualTypeOf<theirs.CreateDeepAgentParams>();
expectTypeOf<CompiledSubAgent>().toEqualTypeOf<theirs.CompiledSubAgent>();
expectTypeOf<FileData>().toEqualTypeOf<theirs.FileData>();

const agent = createDeepAgent({ stateSchema: z.object({ count: z.number() }) });
expectTypeOf((await agent.invoke({ messages: [], count: 1 })).count).toEqualTypeOf<number>();
