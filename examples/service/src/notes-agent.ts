import { createDeepAgent, type DeepAgent, type DeepAgentOptions } from "@deep/agent";
import { StoreBackend } from "@deep/backend-store";
import { createAskUserMiddleware } from "@deep/middleware-ask-user";
import { createFileHistoryMiddleware } from "@deep/middleware-file-history";
import { createSteeringMiddleware, type Inbox } from "@deep/middleware-steering";

type Options = Pick<DeepAgentOptions, "model" | "checkpointer" | "store"> & { inbox: Inbox };

/** One agent for all users. Each has files of their own, which last across their threads. */
export function createNotesAgent({ inbox, ...options }: Options): DeepAgent {
  return createDeepAgent({
    ...options,
    systemPrompt: "You keep the user's notes as files. To offer one for download, link to it as [name](/its/path).",
    backend: new StoreBackend(),
    interruptOn: { write_file: true, edit_file: true, delete: true },
    middleware: [createSteeringMiddleware({ inbox }), createAskUserMiddleware(), createFileHistoryMiddleware()],
    busyTimeoutMs: 30_000,
  });
}
