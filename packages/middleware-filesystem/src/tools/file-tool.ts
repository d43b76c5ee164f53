import {
  BackendError,
  backendFor,
  type BackendOption,
  type CallPreview,
  DeepError,
  type DefinedTool,
  defineTool,
  errorMessage,
  errorResult,
  isControlFlow,
  normalizePath,
  parentPaths,
  type PathAccess,
  type Runtime,
} from "@deep/core";
import { type ContentBlock, ToolMessage } from "@langchain/core/messages";
import type { z } from "zod";
import { hasBegun } from "../changes/change-once.js";
import type { ToolName } from "../options.js";
import type { Permissions } from "../permissions.js";
import { TOOL_DESCRIPTIONS } from "../prompt.js";
import { Workspace } from "../workspace.js";

const MAX_CLAIMED_DEPTH = 32;

/** The middleware's options, as its tools need them. */
export interface ToolSettings {
  backend: BackendOption | undefined;
  permissions: Permissions;
  descriptions: Partial<Record<ToolName, string>>;
  maxPageLength: number;
  grepMaxCount: number;
  hasProcessTool: boolean;
}

export type Reply = string | { content: string | ContentBlock[]; artifact?: string };

interface FileToolDefinition<Name extends ToolName, Schema extends z.ZodObject> {
  name: Name;
  schema: Schema;
  aliases?: Record<string, keyof Schema["shape"] & string>;
  access: (args: z.output<Schema>) => PathAccess;
  /** Throws what `run` would throw. */
  preview?: (args: z.output<Schema>, workspace: Workspace) => Promise<CallPreview | undefined>;
  run: (args: z.output<Schema>, workspace: Workspace, callId: string) => Promise<Reply>;
  onAbandoned?: (args: z.output<Schema>, runtime: Runtime) => Promise<string | undefined>;
}

/** Makes a tool that works on a `Workspace`. It reports its own failures, as LangChain's agent would end the run. */
export function defineFileTool<Name extends ToolName, Schema extends z.ZodObject>(
  { backend, permissions, descriptions }: ToolSettings,
  { name, preview, run, ...definition }: FileToolDefinition<Name, Schema>,
): DefinedTool<Name, z.input<Schema>> {
  async function openWorkspace(runtime: Runtime): Promise<Workspace> {
    const files = backendFor(runtime, backend);
    return new Workspace(files, runtime, await permissions.on(files, { signal: runtime.signal }));
  }

  async function previewCall(args: z.output<Schema>, runtime: Runtime): Promise<CallPreview | undefined> {
    // The file may already hold the change, and a diff would show it being made twice.
    if (hasBegun(runtime)) return undefined;
    const workspace = await openWorkspace(runtime);
    try {
      return await preview?.(args, workspace);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return { refusal: describeFailure(error, workspace) };
    }
  }

  return defineTool({
    ...definition,
    name,
    strict: true,
    description: descriptions[name] ?? TOOL_DESCRIPTIONS[name],
    preview: preview && previewCall,
    async run(args, runtime, { id }) {
      let workspace: Workspace | undefined;
      try {
        workspace = await openWorkspace(runtime);
        const reply = await run(args, workspace, id);
        const fields = typeof reply === "string" ? { content: reply } : reply;
        const note = workspace.shellNote();
        const content = note && typeof fields.content === "string" ? `${fields.content}\n${note}` : fields.content;
        return new ToolMessage({ ...fields, content, tool_call_id: id, name, status: "success" });
      } catch (error) {
        if (isControlFlow(error, runtime.signal)) throw error;
        return errorResult({ id, name }, describeFailure(error, workspace));
      }
    },
  });
}

/** Whether the same call would fail in the same way again. */
function isRefusal(error: unknown): boolean {
  return error instanceof DeepError && error.code !== "unavailable";
}

function describeFailure(error: unknown, workspace: Workspace | undefined): string {
  const note = error instanceof BackendError && error.code === "not_found" && workspace?.shellNote();
  return [errorMessage(error), note].filter(Boolean).join(" ");
}

/**
 * Every path that `given` may stand for. Calls are ordered before the backend is known, and any leading part of a
 * path may turn out to be the root's place on the host.
 */
export function spellingsOf(given: string): string[] {
  const path = normalizePath(given);
  const parents = parentPaths(path);
  return parents.length > MAX_CLAIMED_DEPTH ? ["/"] : [path, ...parents.map(({ length }) => path.slice(length))];
}
