import { ToolMessage } from "@langchain/core/messages";

export const thread = (id = "t", more = {}) => ({ configurable: { thread_id: id, ...more } });

export const resultsIn = ({ messages }) => messages.filter((message) => ToolMessage.isInstance(message));

export const outline = ({ messages }) => messages.map(({ type, text }) => `${type}: ${text}`);

/** A promise, and the function that resolves it. */
export function gate() {
  let open;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open: () => open(), opened };
}

export async function collect(items) {
  const all: any[] = [];
  for await (const item of await items) all.push(item);
  return all;
}

export const forever = () => new Promise(() => {});
export const fail = () => Promise.reject(new Error("boom"));
