import { defineTool, type Runtime } from "@deep/core";
import { z } from "zod";

/** A tool that takes any arguments, for tests that care only whether and how it is called. Answers "ok" by default. */
export function toolOf<const Name extends string>(
  name: Name,
  run?: (args: Record<string, unknown>, runtime: Runtime) => unknown,
): ReturnType<typeof defineTool<Name, z.ZodObject>> {
  return defineTool({
    name,
    description: `The ${name} tool.`,
    schema: z.looseObject({}),
    run: async (args, runtime) => (await run?.(args, runtime)) ?? "ok",
  });
}
