import {
  appendSystemPrompt,
  backendFor,
  type BackendOption,
  checkOptions,
  DeepError,
  defineMiddleware,
  type Middleware,
  type ModelRequest,
  normalizePath,
  optionKinds,
  type Runtime,
  type Tool,
} from "@deep/core";
import { describeModel } from "@deep/core/kit";
import type { BaseMessage } from "@langchain/core/messages";
import { omitPayload, type TracePolicy } from "@langchain/core/tracers/tracer_langchain";
import { z } from "zod";
import { fitBudget } from "./budget.js";
import { newNotes, remindOfNotes } from "./folder-notes.js";
import { withImports } from "./imports.js";
import { defaultPrompt, PLACEHOLDER, showMemories } from "./prompt.js";
import { createReadMemoryTool } from "./read-memory-tool.js";
import { fileSource, loaderSource, type MemoryLoader, readSources, warningsOfMissing } from "./sources.js";
import { type Memory, type Snapshot, stateSchema } from "./state.js";

export interface MemoryOptions {
  /** Paths of files, shown in this order. A missing one is fine. In one, `@path.md` brings in that file too. */
  sources?: readonly string[];
  /** Gives the model a folder's `AGENTS.md`, or else its `CLAUDE.md`, when it first works there. Default `false`. */
  nested?: boolean;
  /** Default: the agent's. */
  backend?: BackendOption;
  /** Wins over `sources` and `backend`. */
  loader?: MemoryLoader;
  /** Whether to load again at each run. Default `true`; `false` keeps the first load for the whole thread. */
  reload?: boolean;
  /** A template that holds `{agent_memory}`, or `null` to load without showing. */
  systemPrompt?: string | null;
  /** Sources that the model is not asked to update, or `true` for all: those that permissions protect, for one. */
  readOnly?: boolean | readonly string[];
  /** For the text of all memories together. Default 40,000. */
  maxCharacters?: number;
  /** Gives the memory block a cache breakpoint of its own on Anthropic models. Default `false`. */
  addCacheControl?: boolean;
  /** For LangChain's `createAgent`, which traces hooks. By default their inputs are left out. */
  tracePolicy?: TracePolicy;
}

/** The `warnings` are given only when the memories have changed, and so not at every run. */
type Loaded = Pick<Snapshot, "isComplete" | "memories"> & { warnings?: string[] };

const NESTED_NEEDS_OUR_LOOP =
  "`nested` cannot check permissions inside LangChain's agent. Use createAgent from @deep/core, or list the files in `sources`.";

const optionsSchema = z
  .strictObject({
    sources: z.array(z.string().min(1)).optional(),
    nested: z.boolean().optional(),
    backend: optionKinds.backend.optional(),
    loader: optionKinds.having("load", "an object with a load method").optional(),
    reload: z.boolean().optional(),
    systemPrompt: z
      .string()
      .includes(PLACEHOLDER, { error: `It must hold ${PLACEHOLDER}` })
      .nullish(),
    readOnly: z.union([z.boolean(), z.array(z.string())]).optional(),
    maxCharacters: z.int().positive().optional(),
    addCacheControl: z.boolean().optional(),
    tracePolicy: z.object({}).optional(),
  })
  .refine(({ sources, loader, nested }) => sources ?? loader ?? nested, "Pass `sources` or a `loader`")
  .refine(
    ({ nested, systemPrompt }) => !nested || systemPrompt !== null,
    "`nested` cannot go with `systemPrompt: null`",
  );

/** Shows `AGENTS.md`-style files in the system prompt. They load at the start of a run, and stay fixed during it. */
export function createMemoryMiddleware(
  options: MemoryOptions,
): Middleware<
  typeof stateSchema,
  Middleware["contextSchema"],
  readonly (Tool | ReturnType<typeof createReadMemoryTool>)[]
> {
  checkOptions("createMemoryMiddleware", optionsSchema, options);
  const { backend, loader, reload = true, systemPrompt, readOnly = false, maxCharacters = 40_000 } = options;
  const { nested = false, addCacheControl = false, tracePolicy = { processInputs: omitPayload } } = options;
  const paths = loader ? [] : [...new Set(options.sources?.map(normalizePath))];
  const fixedPaths = readOnly === true ? paths : (readOnly || []).map(normalizePath);
  const sources = loader ? [loaderSource(loader)] : paths.map((path) => fileSource(path, backend));
  const readMemory = createReadMemoryTool((runtime) => [
    ...sources,
    ...memoriesOf(runtime).map(({ source }) => fileSource(source, backend)),
  ]);

  /** Whether the memories are out of the file tools' reach. */
  function isElsewhere({ agent }: Runtime): boolean {
    return Boolean(loader ?? (backend && agent.backend && backend !== agent.backend));
  }

  /** Whether one of the file tools `names` is offered, and works on the backend that holds the memory. */
  function canUse({ tools, runtime }: ModelRequest, ...names: string[]): boolean {
    return !isElsewhere(runtime) && tools.some(({ name }) => names.includes(String(name)));
  }

  function editablePaths(request: ModelRequest, memories: readonly Memory[]): string[] {
    if (!canUse(request, "edit_file", "write_file") || !backendFor(request.runtime, backend).write) return [];
    const existing = canUse(request, "write_file") ? paths : memories.map(({ source }) => source);
    return existing.filter((path) => paths.includes(path) && !fixedPaths.includes(path));
  }

  async function load(runtime: Runtime, previous: readonly Memory[] = []): Promise<Loaded> {
    const read = await readSources(sources, runtime, { previous, length: maxCharacters });
    if (loader) return read;
    const imported = await withImports(read.memories, runtime, { backend, previous, length: maxCharacters });
    const missing = read.isComplete ? paths.filter((path) => !read.memories.some(({ source }) => source === path)) : [];
    return {
      memories: imported.memories,
      isComplete: read.isComplete && imported.isComplete,
      warnings: [...(await warningsOfMissing(missing)), ...imported.warnings],
    };
  }

  const roomOf = (runtime: Runtime): number =>
    memoriesOf(runtime).reduce((left, { content }) => left - content.length, maxCharacters);

  async function addNotes(
    { messages }: { messages: BaseMessage[] },
    runtime: Runtime,
  ): Promise<{ messages: BaseMessage[] } | undefined> {
    if (runtime.agent.loop === "langchain") throw new DeepError("invalid_options", NESTED_NEEDS_OUR_LOOP);
    const notes = await newNotes(messages, runtime, {
      backend: runtime.agent.backend ? undefined : backend,
      sources: isElsewhere(runtime) ? [] : paths,
      shown: isElsewhere(runtime) ? [] : memoriesOf(runtime).map(({ source }) => source),
      maxCharacters,
      room: roomOf(runtime),
    });
    return notes.length > 0 ? { messages: notes } : undefined;
  }

  return defineMiddleware({
    name: "memory",
    replaceable: true,
    stateSchema,
    tools: systemPrompt === null ? [] : [readMemory],
    tracePolicy,
    onBuild(agent) {
      if (backend ?? agent.backend ?? (loader && !nested)) return;
      throw new DeepError("invalid_options", '"memory" has no backend. Pass `backend` to it or to the agent.');
    },
    async beforeAgent({ _memory: saved, memoryContents: savedContents }, runtime) {
      const { userId } = runtime;
      // Several users may write in one thread.
      const previous = saved.userId === userId ? saved : undefined;
      const loaded: Loaded = !reload && previous?.isComplete ? previous : await load(runtime, previous?.memories);
      const { isComplete, memories, warnings = [] } = loaded;
      const _memory: Snapshot = { version: 1, userId, isComplete, memories: fitBudget(memories, maxCharacters) };
      const memoryContents = Object.fromEntries(_memory.memories.map(({ source, content }) => [source, content]));
      const isUnchanged = JSON.stringify([_memory, memoryContents]) === JSON.stringify([saved, savedContents]);
      if (isUnchanged) return undefined;
      for (const message of warnings) runtime.emit({ type: "warning", source: "memory", message });
      return { _memory, memoryContents };
    },
    ...(nested && {
      beforeModel: addNotes,
      // The loop declares `messages`.
      keepInView: (runtime: Runtime) => remindOfNotes(runtime.readState("messages") as BaseMessage[], roomOf(runtime)),
    }),
    async wrapModelCall(request, handler) {
      if (systemPrompt === null) return handler(request);
      const { memories } = request.state._memory;
      const reader = canUse(request, "read_file") ? "read_file" : "read_memory";
      const shown = showMemories(memories, { areFiles: !loader, reader });
      const text =
        systemPrompt?.split(PLACEHOLDER).join(shown) ?? defaultPrompt(shown, editablePaths(request, memories));

      const needsTool = reader === "read_memory" && memories.some(({ isCut }) => isCut);
      const tools = request.tools.filter(({ name }) => needsTool || name !== readMemory.name);
      const isCached = addCacheControl && (await goesToAnthropic(request));
      const block = isCached ? { text, cache_control: { type: "ephemeral" } } : text;
      return handler(appendSystemPrompt({ ...request, tools }, block));
    },
  });
}

function memoriesOf(runtime: Runtime): readonly Memory[] {
  // `stateSchema` declares this key.
  return (runtime.readState("_memory") as Snapshot | undefined)?.memories ?? [];
}

async function goesToAnthropic({ model, runtime }: ModelRequest): Promise<boolean> {
  return (await describeModel(model, runtime)).type === "anthropic";
}
