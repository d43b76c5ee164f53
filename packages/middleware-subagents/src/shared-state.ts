import { type AgentInfo, growingValue } from "@deep/core";
import { getSchemaDefaultGetter, StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import { currentHandover } from "./handover.js";

/**
 * Declares the shared fields for a subagent, with the parent's values as their defaults. A default is never saved, so
 * a task stores its changes and no copy of what it started with. The parent gives the same values again on a resume.
 */
export function seededSchema(sharedState: AgentInfo["sharedState"]): StateSchema<{}> {
  const fields = Object.entries(sharedState).map(([key, { valueSchema, inputSchema, reducer, merge, compact }]) => {
    const initial = (): object => {
      const value: object = Object(currentHandover()?.shared[key] ?? getSchemaDefaultGetter(valueSchema)?.());
      return Array.isArray(value) ? [...value] : { ...value };
    };
    // `growingValue` made this field, from a Zod schema and functions of an object.
    const options = { updateSchema: inputSchema, reducer, merge, compact } as Parameters<
      typeof growingValue<object, unknown>
    >[1];
    return [key, growingValue(z.custom<object>().default(initial), options)];
  });
  return new StateSchema(Object.fromEntries(fields));
}
