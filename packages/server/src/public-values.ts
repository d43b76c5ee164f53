import { fieldsOf } from "@deep/core/kit";
import type { Call } from "./call.js";

export type Fields = Record<string, unknown>;

/** A state as clients see it. */
type PublicValues = Fields & { messages: Fields[] };

/** Left out are a provider's ids, headers and signatures, and whatever middleware notes on a message. */
const MESSAGE_FIELDS = [
  "type",
  "id",
  "name",
  "content",
  "tool_calls",
  "invalid_tool_calls",
  "usage_metadata",
  "tool_call_id",
  "status",
  "artifact",
];

export async function readValues({ runs, where }: Call): Promise<PublicValues> {
  const { values } = await runs.agent.getState(await runs.configOf(where));
  return publicValues(values);
}

/** `files` stays behind with the private keys: it is large, and it also holds what middleware keeps for itself. */
export function publicValues(state: unknown): PublicValues {
  const shown = Object.entries(fieldsOf(state)).filter(([key]) => key !== "files" && !key.startsWith("_"));
  const messages = messagesOf(state).filter(isForUser);
  return { ...Object.fromEntries(shown), messages: messages.map((message) => pick(message, MESSAGE_FIELDS)) };
}

export function messagesOf(state: unknown): Fields[] {
  const { messages } = fieldsOf(state);
  return Array.isArray(messages) ? messages.map(fieldsOf) : [];
}

/** System messages are for the model, and so are the notes that middleware writes in the user's role. */
function isForUser({ type, additional_kwargs }: Fields): boolean {
  return type === "human" ? !fieldsOf(additional_kwargs).lc_source : type === "ai" || type === "tool";
}

export function pick(fields: Fields, keys: readonly string[]): Fields {
  return Object.fromEntries(keys.filter((key) => fields[key] !== undefined).map((key) => [key, fields[key]]));
}
