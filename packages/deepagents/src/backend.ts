import { posix } from "node:path";
import { DeepAgentsBackend, type DeepAgentsProtocol } from "@deep/backend-deepagents";
import { StateBackend } from "@deep/backend-state";
import {
  type Backend,
  type BackendOption,
  checkOptions,
  DeepError,
  defineMiddleware,
  filesSchema,
  type Invocation,
  isWithin,
  type Middleware,
  normalizePath,
  optionKinds,
  type Runtime,
} from "@deep/core";
import { fieldsOf, liveState, unwrapStore } from "@deep/core/kit";
import { getConfig } from "@langchain/langgraph";
import { z } from "zod";

type Factory = (runtime: object) => DeepAgentsProtocol | Promise<DeepAgentsProtocol>;

export type TheirBackend = DeepAgentsProtocol | Factory;

export interface BackendParts {
  backend: BackendOption;
  /** These go before all other middleware. */
  first: Middleware[];
  /** These go after the approval, whose previews read files. */
  afterApproval: Middleware[];
}

const backendSchema = z.object({
  backend: optionKinds.having(
    "edit",
    "a deepagents backend, or a function that gives one. Await a promise first. For one of Deep's own backends, import createDeepAgent from @deep/agent",
  ),
});

/** `sources` are the paths of the memories and skills. */
export function adaptBackend(theirs: TheirBackend | undefined, sources: readonly string[]): BackendParts {
  if (!theirs) return { backend: new StateBackend(), first: [], afterApproval: [] };
  const paths = createPathMiddleware(sources);
  if (typeof theirs !== "function") return { backend: adapt(theirs), first: [paths], afterApproval: [] };
  const parts = adaptFactory(theirs);
  return { ...parts, first: [...parts.first, paths] };
}

/** The adapter's own error would speak of a class that the program has never named. */
function adapt(theirs: DeepAgentsProtocol): Backend {
  checkOptions("createDeepAgent", backendSchema, { backend: theirs });
  return new DeepAgentsBackend(theirs);
}

/** Theirs may be async and ours may not, so a hook waits for it at the start of each step. */
function adaptFactory(factory: Factory): BackendParts {
  const made = new WeakMap<Invocation, Map<string, DeepAgentsProtocol>>();

  function call(runtime: Runtime): ReturnType<Factory> {
    const known = made.get(runtime.invocation)?.get(runtime.idempotencyKey);
    return (
      known ??
      factory({ ...runtime, store: unwrapStore(runtime.store), state: liveState(runtime), config: getConfig() })
    );
  }

  async function prepare(runtime: Runtime): Promise<undefined> {
    const steps = made.get(runtime.invocation) ?? new Map<string, DeepAgentsProtocol>();
    made.set(runtime.invocation, steps);
    steps.set(runtime.idempotencyKey, await call(runtime));
  }

  function backend(runtime: Runtime): Backend {
    const theirs = call(runtime);
    if (!(theirs instanceof Promise)) return adapt(theirs);
    theirs.catch(() => {});
    throw new DeepError("invalid_options", "An async `backend` function cannot serve this hook. Make it synchronous.");
  }

  const first = defineMiddleware({
    name: "backend-factory",
    stateSchema: filesSchema,
    beforeAgent: (_, runtime) => prepare(runtime),
    beforeModel: (_, runtime) => prepare(runtime),
    async wrapToolCall(request, handler) {
      await prepare(request.runtime);
      return handler(request);
    },
  });
  const review = defineMiddleware({ name: "backend-factory-review", afterModel: (_, runtime) => prepare(runtime) });
  return { backend, first: [first], afterApproval: [review] };
}

/** Where the root is a whole disk's, makes relative sources and searches with no path start in the working directory. */
function createPathMiddleware(sources: readonly string[]): Middleware {
  // Our memory and skills have put a slash before each by the time that the backend sees it.
  const relative = sources.filter((path) => !path.startsWith("/")).map(normalizePath);
  return defineMiddleware({
    name: "working-directory",
    wrapBackend(backend, { runtime }) {
      // In a tool call, an absolute path means what it says, in a permission too.
      if (runtime.toolCallId !== undefined) return undefined;
      return {
        async fromHostPath(path, options) {
          if (!relative.some((source) => (source === "/" ? path === source : isWithin(path, source)))) return undefined;
          return normalizePath(`${(await backend.workingDirectory?.(options)) ?? ""}/${path}`);
        },
      };
    },
    wrapToolCall(request, handler) {
      const { toolCall, runtime } = request;
      const path: unknown = toolCall.args.path ?? toolCall.args.file_path;
      // To their disk backend, a glob from "/" is one from the working directory.
      const isDiskGlob = toolCall.name === "glob" && path === "/" && runtime.backend?.realPath !== undefined;
      if (!isDiskGlob && !(["glob", "grep"].includes(toolCall.name) && path == null)) return handler(request);
      return handler({ ...request, toolCall: { ...toolCall, args: { ...toolCall.args, path: "." } } });
    },
  });
}

/** Goes before file tools of theirs. They save "a.md", which the state keeps as "/a.md", and would then not find it. */
export const findRelativeFiles = defineMiddleware({
  name: "relative-files",
  wrapToolCall(request, handler) {
    const { toolCall, runtime } = request;
    const given: unknown = toolCall.args.file_path;
    const isFileTool = ["read_file", "write_file", "edit_file", "delete"].includes(toolCall.name);
    if (!isFileTool || typeof given !== "string") return handler(request);
    const path = posix.join("/", given);
    if (!(path in fieldsOf(runtime.readState("files")))) return handler(request);
    return handler({ ...request, toolCall: { ...toolCall, args: { ...toolCall.args, file_path: path } } });
  },
});
