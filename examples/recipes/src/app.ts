import { createDeepAgent, type DeepAgentOptions } from "@deep/agent";
import { createInbox, createSteeringMiddleware } from "@deep/middleware-steering";
import { createRuns } from "@deep/runs";
import { createHandler, type HandlerOptions } from "@deep/server";
import { openSqlite } from "@deep/sqlite";

type Options = Pick<DeepAgentOptions, "model"> & Pick<HandlerOptions, "authenticate"> & { path: string };

export async function createApp({ model, authenticate, path }: Options) {
  const storage = await openSqlite({ path });
  const inbox = createInbox({ store: storage.store });
  const agent = createDeepAgent({
    model,
    checkpointer: storage.checkpointer,
    interruptOn: { write_file: true },
    middleware: [createSteeringMiddleware({ inbox })],
  });
  const runs = await createRuns({ agent, storage, inbox });
  const handler = createHandler({ runs, authenticate });
  return { agent, handler, close: () => runs.close().then(storage.close) };
}
