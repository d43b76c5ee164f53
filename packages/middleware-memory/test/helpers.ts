import { BackendError, createAgent } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";

export const fileTools = ["read_file", "write_file", "edit_file"].map((name) => toolOf(name));

/** A backend over `files`, which a test may change. Reading an `Error` throws it. */
export function backendOf(files) {
  const backend: any = {
    bytesRead: 0,
    stat: async () => undefined,
    list: async () => [],
    write: async () => ({ version: "1" }),
    async read(path, { range }) {
      if (files[path] === undefined) throw new BackendError("not_found", path);
      if (files[path] instanceof Error) throw files[path];
      const bytes = Buffer.from(files[path]).subarray(range.start, range.end);
      backend.bytesRead += bytes.length;
      return { bytes, version: "1" };
    },
  };
  return backend;
}

/** An agent on one thread. `run` gives the result, with the prompt and the warnings of that run. */
export function threadOf(middleware, options = {}) {
  const [model, checkpointer, warnings] = [scriptedModel(() => "Done."), new MemorySaver(), [] as string[]];
  const onEvent = ({ message }: any) => void warnings.push(message);
  const agent = createAgent({ model, middleware: [middleware], checkpointer, onEvent, ...options });
  async function run(input = {}, configurable = {}): Promise<any> {
    const result = await agent.invoke(
      { messages: "Go", ...input },
      { configurable: { thread_id: "t", ...configurable } },
    );
    return { ...result, system: model.requests.at(-1)!.system, warnings: warnings.splice(0) };
  }
  return { run, checkpointer };
}
