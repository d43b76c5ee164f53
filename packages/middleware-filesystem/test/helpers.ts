import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CompositeBackend } from "@deep/backend-composite";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { StateBackend } from "@deep/backend-state";
import { StoreBackend } from "@deep/backend-store";
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";
import { backendFor, createAgent, defineMiddleware } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { scriptedModel, toolOf } from "@deep/testing";
import { InMemoryStore, MemorySaver } from "@langchain/langgraph";
import { onTestFinished } from "vitest";

export function scratch() {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "deep-files-")));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export const BACKENDS = {
  state: () => new StateBackend(),
  disk: () => new FilesystemBackend({ rootDir: scratch() }),
  "disk without ripgrep": () => new FilesystemBackend({ rootDir: scratch(), ripgrep: false }),
  store: () => new StoreBackend(),
  subprocess: () => new RestrictedSubprocessBackend({ rootDir: scratch() }),
  composite: () => new CompositeBackend(new FilesystemBackend({ rootDir: scratch() }), { "/src/": new StoreBackend() }),
};

export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
export const PDF = Buffer.from("%PDF-1.4\n%%EOF\n");

const callOf = (call, args) => ({ call, args });
export const ls = (path = "/") => callOf("ls", { path });
export const read = (file_path, page = {}) => callOf("read_file", { file_path, ...page });
export const write = (file_path, content) => callOf("write_file", { file_path, content });
export const edit = (file_path, old_string, new_string, replace_all = false) =>
  callOf("edit_file", { file_path, old_string, new_string, replace_all });
export const remove = (file_path) => callOf("delete", { file_path });
export const glob = (pattern, path = "/") => callOf("glob", { pattern, path });
export const grep = (pattern, options = {}) => callOf("grep", { pattern, ...options });
export const execute = (command, options = {}) => callOf("execute", { command, ...options });
/** A change that the file tools know nothing of. */
export const meddle = (path, text) => callOf("meddle", { path, text });

/** Plays a script on a backend that holds `files`. In `texts`, an error result starts with "! ". */
export async function play(
  script,
  { backend = new StateBackend(), files = {}, tools = [], profile, middleware = [], ...options }: any = {},
) {
  const stored: Record<string, Buffer> = {};
  const fixture = defineMiddleware({
    name: "fixture",
    tools: [toolOf("meddle", ({ path, text }: any, runtime) => runtime.backend!.write!(path, Buffer.from(text)))],
    async beforeAgent(_state, runtime) {
      for (const [path, content] of Object.entries<any>(files))
        await backendFor(runtime).write!(path, Buffer.from(content));
    },
    async afterAgent(_state, runtime) {
      for (const path of Object.keys(files)) {
        if (await backendFor(runtime).stat(path))
          stored[path] = Buffer.from((await backendFor(runtime).read(path)).bytes);
      }
    },
  });
  const model = scriptedModel([...script, "Done."], { profile });
  const events: any[] = [];
  const agent = createAgent({
    model,
    backend,
    tools,
    middleware: [fixture, createFilesystemMiddleware(options), ...middleware],
    store: new InMemoryStore(),
    checkpointer: new MemorySaver(),
    onEvent: (event) => void events.push(event),
  });
  const state: any = await agent.invoke({ messages: "Go." }, { configurable: { thread_id: "mine", user_id: "ada" } });
  const results = state.messages.filter(({ type, name }) => type === "tool" && name !== "meddle");
  const texts = results.map(({ status, text }) => (status === "error" ? `! ${text}` : text));
  return { texts, results, stored, state, events, requests: model.requests };
}
