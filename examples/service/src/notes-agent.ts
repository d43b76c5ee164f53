import { createDeepAgent, type DeepAgent, type DeepAgentOptions } from "@deep/agent";
import { StoreBackend } from "@deep/backend-store";
import { scriptedModel } from "@deep/testing";

/** Stands in when no model is set: it saves each message as a note, and lists the notes when asked to. */
const standIn = scriptedModel(
  ({ messages }) => {
    const { type, text = "" } = messages.at(-1) ?? {};
    if (type === "tool") return `(Scripted reply.) ${text}`;
    if (text === "list") return { call: "ls" };
    return { call: "write_file", args: { file_path: `/${crypto.randomUUID()}.md`, content: text } };
  },
  { record: false },
);

/** One agent for all users. Each has files of their own, which last across their threads. */
export function createNotesAgent({
  model = standIn,
  ...storage
}: Partial<Pick<DeepAgentOptions, "model" | "checkpointer" | "store">>): DeepAgent {
  return createDeepAgent({
    ...storage,
    model,
    systemPrompt: "You keep the user's notes as files.",
    backend: new StoreBackend(),
    interruptOn: { write_file: true, edit_file: true, delete: true },
    busyTimeoutMs: 30_000,
  });
}
