import { getInteropZodObjectShape, type InteropZodType, isInteropZodObject } from "@langchain/core/utils/types";
import { DeepError, errorMessage } from "../errors.js";
import { printIfWarning } from "../events.js";
import type { Plan, Run } from "../loop/run.js";
import type { Invocation } from "../middleware/types.js";
import { parserOf } from "../state/fields.js";
import { Supervisor } from "./supervisor.js";

type EndListener = Parameters<Invocation["onEnd"]>[0];

export interface OpenRun {
  run: Run;
  /** The caller's context, with the defaults of the agent's schema. */
  context: Record<string, unknown>;
  /** Tells those who asked that the call has ended. Never rejects. */
  end: EndListener;
}

export interface RunSetting extends Pick<Run, "parent" | "streamsEvents"> {
  context: Record<string, unknown> | undefined;
  contextSchema: InteropZodType | undefined;
  /** What the caller passed as `configurable.origin_invocation`. */
  origin: Invocation | undefined;
}

/** Sets up one call of `invoke` or `stream`. Throws `invalid_input` if the context does not fit every schema. */
export async function openRun(
  plan: Plan,
  { context: given, contextSchema, origin, ...setting }: RunSetting,
): Promise<OpenRun> {
  const context = { ...given, ...(contextSchema && parseContext("the agent", contextSchema, given)) };
  const contexts = new Map<string, unknown>();
  for (const { name, contextSchema: schema } of plan.middleware) {
    if (schema) contexts.set(name, parseContext(`"${name}"`, schema, context));
  }

  const listeners: EndListener[] = [];
  const outer = setting.parent?.run;
  const invocation: Invocation = outer?.invocation ?? {
    id: crypto.randomUUID(),
    ...(origin && { origin }),
    onEnd: (listener) => void listeners.push(listener),
  };
  const agent = { ...plan.info, model: await plan.loadModel(), depth: outer ? outer.agent.depth + 1 : 0 };

  const end: EndListener = async (outcome) => {
    for (const listener of listeners.splice(0)) {
      try {
        await listener(outcome);
      } catch (error) {
        printIfWarning({ type: "warning", source: "onEnd", message: errorMessage(error) });
      }
    }
  };
  const run = {
    plan,
    agent,
    invocation,
    contexts,
    supervisor: new Supervisor(),
    isClosing: setting.parent?.closesSubagents,
    ...setting,
  };
  return { run, context, end };
}

/** Each schema sees only its own keys, so that a strict one does not trip over the others'. */
function parseContext(owner: string, schema: InteropZodType, context: Record<string, unknown> = {}): object {
  const shape = isInteropZodObject(schema) ? getInteropZodObjectShape(schema) : context;
  try {
    // Zod schemas are Standard Schemas; LangChain's interop type hides that.
    const parse = parserOf(schema as Parameters<typeof parserOf>[0]);
    return Object(parse(Object.fromEntries(Object.entries(context).filter(([key]) => key in shape))));
  } catch (cause) {
    throw new DeepError("invalid_input", `The context does not fit the schema of ${owner}:\n${errorMessage(cause)}`, {
      cause,
    });
  }
}
