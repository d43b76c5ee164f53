import { randomUUID } from "node:crypto";
import {
  appendSystemPrompt,
  type Backend,
  backendFor,
  checkOptions,
  DeepError,
  defineMiddleware,
  type Middleware,
  type Tool,
} from "@deep/core";
import { noteReply } from "./changes/parallel-writes.js";
import { runningJobsNote } from "./commands/job-news.js";
import { lendOwner, ownerClaim } from "./commands/owner.js";
import { giveWayToNamesake, isProcessOffered, sendWithProcessTool } from "./commands/process-offer.js";
import { forgetStoppedOutput } from "./commands/stopped-output.js";
import { dateNote } from "./date.js";
import { sendWithNews } from "./news.js";
import { type FilesystemOptions, optionsSchemaFor, ruleLists, TOOL_NAMES, type ToolName } from "./options.js";
import { Permissions } from "./permissions.js";
import { shellFacts, SYSTEM_PROMPT } from "./prompt.js";
import { moveRelativeKeys } from "./relative-keys.js";
import { sendWithMedia } from "./send-media.js";
import { spillResult } from "./spill.js";
import { stateSchema } from "./state.js";
import { createDeleteTool } from "./tools/delete.js";
import { createEditFileTool } from "./tools/edit-file.js";
import { createExecuteTool } from "./tools/execute.js";
import type { ToolSettings } from "./tools/file-tool.js";
import { createGlobTool } from "./tools/glob.js";
import { createGrepTool } from "./tools/grep.js";
import { createLsTool } from "./tools/ls.js";
import { createProcessTool, isProcessTool } from "./tools/process.js";
import { createReadFileTool } from "./tools/read-file.js";
import { createWriteFileTool } from "./tools/write-file.js";

const CHARACTERS_PER_TOKEN = 4;
const MIN_PAGE_LENGTH = 1000;
const MAX_PAGE_LENGTH = 80_000;

/** How to make each tool, and the method that a backend must have for it to be offered. */
const TOOLS = {
  ls: { create: createLsTool, needs: "list" },
  read_file: { create: createReadFileTool, needs: "read" },
  write_file: { create: createWriteFileTool, needs: "write" },
  edit_file: { create: createEditFileTool, needs: "write" },
  delete: { create: createDeleteTool, needs: "remove" },
  glob: { create: createGlobTool, needs: "list" },
  grep: { create: createGrepTool, needs: "list" },
  execute: { create: createExecuteTool, needs: "execute" },
  process: { create: createProcessTool, needs: "spawn" },
} satisfies Record<ToolName, { create: (settings: ToolSettings) => Tool; needs: keyof Backend }>;

type FileTool = ReturnType<(typeof TOOLS)[ToolName]["create"]>;

/** Gives the model file tools, and a shell where the backend has one. Saves any tool's oversized result to a file. */
export function createFilesystemMiddleware(
  options: FilesystemOptions = {},
): Middleware<typeof stateSchema, Middleware["contextSchema"], readonly (Tool | FileTool)[]> {
  checkOptions("createFilesystemMiddleware", optionsSchemaFor(options), options);
  const { backend: ownBackend, systemPrompt = SYSTEM_PROMPT, tools: chosen = TOOL_NAMES } = options;
  const { customToolDescriptions = {}, toolTokenLimitBeforeEvict = 20_000, grepMaxCount = 1000 } = options;
  const maxLength = (toolTokenLimitBeforeEvict ?? Infinity) * CHARACTERS_PER_TOKEN;
  const permissions = new Permissions(ruleLists(options));
  const settings: ToolSettings = {
    backend: ownBackend,
    permissions,
    descriptions: customToolDescriptions,
    maxPageLength: Math.max(MIN_PAGE_LENGTH, Math.min(maxLength, MAX_PAGE_LENGTH)),
    grepMaxCount,
    hasProcessTool: chosen.includes("process"),
  };
  const hasShell = chosen.includes("execute");
  // Unless it is asked for by name, `process` is not declared, but added to each request that has room for it.
  const addedProcess = options.tools ? undefined : createProcessTool(settings);
  const names = TOOL_NAMES.filter(
    (name) => chosen.includes(name) && (name !== "process" || (hasShell && !addedProcess)),
  );
  const unsavedOwnerId = randomUUID();
  // Here too, because LangChain's `createAgent` has no `onBuild`.
  if (hasShell && typeof ownBackend === "object") permissions.assertHoldAgainstShell(ownBackend);

  function isServed(tool: Tool, backend: Backend): boolean {
    // A tool of the program's own may have taken this name.
    if (tool.name === "process") return !isProcessTool(tool) || runsJobs(backend);
    return names.every((name) => name !== tool.name || Boolean(backend[TOOLS[name].needs]));
  }

  return defineMiddleware({
    name: "filesystem",
    stateSchema,
    ownBackend,
    // Rules, or a tool that was left out, make it a guard. `process` does nothing that `execute` could not.
    replaceable:
      ruleLists(options).flat().length === 0 && TOOL_NAMES.every((name) => name === "process" || chosen.includes(name)),
    tools: names.map((name) => TOOLS[name].create(settings)),

    onBuild(agent) {
      const backend = ownBackend ?? agent.backend;
      if (!backend) {
        throw new DeepError("invalid_options", '"filesystem" needs a backend. Pass `backend` to the agent or to it.');
      }
      if (hasShell && typeof backend === "object") permissions.assertHoldAgainstShell(backend);
    },

    async wrapModelCall(request, handler) {
      const backend = backendFor(request.runtime, ownBackend);
      if (hasShell) permissions.assertHoldAgainstShell(backend);
      moveRelativeKeys(request.runtime, backend);
      const tools = request.tools.filter((tool) => isServed(tool, backend));
      const offered = names.filter((name) => tools.some((tool) => tool.name === name));
      const shell = offered.includes("execute") && backend.shell;
      const guidance = [offered.length > 0 && systemPrompt, shell && shellFacts(shell)].filter(Boolean).join(" ");
      const hasJobs = hasShell && runsJobs(backend);
      const claim = hasJobs && ownerClaim(request.runtime, unsavedOwnerId);
      if (claim) request.runtime.updateState(claim);
      forgetStoppedOutput(request.runtime);
      const guided = appendSystemPrompt({ ...request, tools }, guidance);
      const hasDate = offered.length > 0 && systemPrompt !== "";
      const send: typeof handler =
        hasJobs && addedProcess ? (each) => sendWithProcessTool(each, addedProcess, handler) : handler;
      const reply = await sendWithNews(guided, { hasDate }, (told) =>
        sendWithMedia(told, request.state._refusedMedia, send),
      );
      noteReply(request.runtime);
      return reply;
    },

    wrapProviderCall: (request, handler) => handler(giveWayToNamesake(request)),

    keepInView: (runtime) => [dateNote(runtime), runningJobsNote(runtime)].filter(Boolean).join("\n") || undefined,

    async wrapToolCall(request, handler) {
      lendOwner(request.runtime);
      const isAdded = request.toolCall.name === "process" && !request.tool && isProcessOffered(request.runtime);
      const result = await handler(isAdded ? { ...request, tool: addedProcess } : request);
      // Its pages are bounded, and it is the way to read what was saved.
      if (request.toolCall.name === "read_file") return result;
      // A result that goes to code takes no room in the model's window.
      if (request.runtime.callerKey) return result;
      return spillResult(result, { runtime: request.runtime, backend: ownBackend, maxLength });
    },
  });
}

function runsJobs(backend: Backend): boolean {
  return backend.spawn !== undefined && backend.execute !== undefined;
}
