import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { createDeepAgent } from "@deep/agent";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";
import { changedFiles, createFileHistoryMiddleware, rewindFiles } from "@deep/middleware-file-history";
import { scriptedModel } from "@deep/testing";
import { MemorySaver } from "@langchain/langgraph";
import { onTestFinished } from "vitest";

export const write = (file_path, content) => ({ call: "write_file", args: { file_path, content } });
export const read = (file_path) => ({ call: "read_file", args: { file_path } });
export const remove = (file_path) => ({ call: "delete", args: { file_path } });
export const execute = (command) => ({ call: "execute", args: { command } });
export const task = (description) => ({ call: "task", args: { description, subagent_type: "general-purpose" } });
export const edit = (file_path, old_string, new_string) => ({
  call: "edit_file",
  args: { file_path, old_string, new_string },
});

export const NOTHING = { restored: [], conflicts: [], commands: [] };

export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const rootDir = mkdtempSync(join(tmpdir(), "deep-file-history-"));
  onTestFinished(() => rmSync(rootDir, { recursive: true, force: true }));
  const at = (path) => join(rootDir, path);
  function put(path, content) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content);
  }
  for (const [path, content] of Object.entries(files)) put(path, content);

  function texts() {
    const found = readdirSync(rootDir, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
    const paths = found.map(({ parentPath, name }) => `/${relative(rootDir, join(parentPath, name))}`);
    return Object.fromEntries(paths.map((path) => [path, readFileSync(at(path), "utf8")]));
  }
  return { rootDir, at, put, texts, backend: new FilesystemBackend({ rootDir }) };
}

export function shellOn({ rootDir }) {
  const backend = new RestrictedSubprocessBackend({ rootDir });
  onTestFinished(() => backend.close());
  return backend;
}

/** An agent whose model takes the steps that `say` is given. A subagent takes those under its task in `tasks`. */
export function setUp({ limits, tasks = {}, middleware = [], create = createDeepAgent, ...options }: any = {}) {
  let steps: any[] = [];
  const model = scriptedModel((request) => {
    const order = request.messages.find(({ type }) => type === "human")!.text;
    const step = (tasks[order] ?? steps).shift() ?? "Done.";
    return typeof step === "function" ? step(request) : step;
  });
  const agent = create({
    model,
    checkpointer: new MemorySaver(),
    middleware: [...middleware, createFileHistoryMiddleware(limits)],
    ...options,
  });
  const config = { configurable: { thread_id: "t", user_id: "ada" } };
  return {
    agent,
    model,
    config,
    say: (script: any[], { input = { messages: "Go on." }, ...more }: any = {}) => {
      steps = [...script];
      return agent.invoke(input, { ...config, ...more });
    },
    undo: (given?) => rewindFiles(agent, config, given),
    changed: () => changedFiles(agent, config),
    inState: async () => {
      const { files } = (await agent.getState(config)).values;
      return Object.fromEntries(Object.entries<any>(files).map(([path, { content }]) => [path, content]));
    },
  };
}
