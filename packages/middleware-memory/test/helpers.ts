import { mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { BackendError, createAgent } from "@deep/core";
import { scriptedModel, toolOf } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { onTestFinished } from "vitest";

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

/** A folder with `files` in it. `again` makes another backend on it. */
export async function diskWith(files) {
  const rootDir = await mkdtemp(join(tmpdir(), "memory-"));
  onTestFinished(() => rm(rootDir, { recursive: true }));
  async function write(path, content) {
    await mkdir(dirname(join(rootDir, path)), { recursive: true });
    await writeFile(join(rootDir, path), content);
  }
  for (const [path, content] of Object.entries(files)) await write(path, content);
  const again = () => new FilesystemBackend({ rootDir });
  return { rootDir, backend: again(), again, write, link: (target, path) => symlink(target, join(rootDir, path)) };
}
