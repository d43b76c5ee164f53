import {
  BackendError,
  backendFor,
  type BackendOption,
  decodeText,
  DeepError,
  detectTextFormat,
  errorMessage,
  isControlFlow,
  type Runtime,
} from "@deep/core";
import { toBackendPath } from "@deep/core/kit";
import { z } from "zod";
import type { Memory, Snapshot } from "./state.js";

/** Supplies memories from somewhere other than a backend. */
export interface MemoryLoader {
  /** Called at the start of a run, and when the model reads past a cut. A throw is a warning. */
  load(runtime: Runtime): Promise<readonly { name: string; content: string }[]>;
}

/** One file, or one loader: it answers as a whole, or is down as a whole. */
export interface Source {
  label: string;
  /** Whether a memory of that name comes from here. */
  holds(name: string): boolean;
  /** Each memory has its whole text, or more than `length` characters of it. */
  read(runtime: Runtime, length: number): Promise<Memory[]>;
}

const MAX_BYTES_PER_CHARACTER = 4;
const MAX_MEMORIES = 100;
const MAX_NAME_LENGTH = 200;
const OVERFLOW_NAME = "other memories";

export const BRING_INSIDE = "Copy the file into the backend, or mount its folder with a CompositeBackend.";

const MOUNT_HOME =
  "To read it from the home folder, give the memory a `backend` that mounts that: " +
  'new CompositeBackend({ default: backend, routes: { "/~/": new FilesystemBackend({ rootDir: homedir() }) } }).';

export function fileSource(path: string, backend: BackendOption | undefined): Source {
  return {
    label: path,
    holds: (name) => name === path,
    async read(runtime, length) {
      const range = { start: 0, end: (length + 2) * MAX_BYTES_PER_CHARACTER };
      try {
        const [files, { signal }] = [backendFor(runtime, backend), runtime];
        const { bytes } = await files.read(await toBackendPath(files, path, { signal }), { range, signal });
        const format = detectTextFormat(bytes, { partial: bytes.length === range.end });
        if (!format) throw new Error("It is not a text file.");
        return [{ source: path, content: decodeText(bytes, format), isCut: false }];
      } catch (error) {
        if (error instanceof BackendError && ["not_found", "not_directory"].includes(error.code)) return [];
        throw error;
      }
    },
  };
}

/** The backend's own name for a file, which may be given as a host path. A failure is left for the read to report. */
export async function ownPath(path: string, runtime: Runtime, backend: BackendOption | undefined): Promise<string> {
  try {
    return await toBackendPath(backendFor(runtime, backend), path, { signal: runtime.signal });
  } catch (error) {
    if (isControlFlow(error, runtime.signal)) throw error;
    return path;
  }
}

/** A missing source is fine. But one in the home folder, or that is a file of the host, was surely meant to be read. */
export async function warningsOfMissing(paths: readonly string[]): Promise<string[]> {
  // Not imported, so that the package loads where there is no disk.
  const disk = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  const entries = await Promise.all(paths.map(async (path) => disk?.stat(path).catch(() => undefined)));
  return paths.flatMap((path, index) => {
    if (path.startsWith("/~/")) return `${path.slice(1)} was left out, because the backend has no "~". ${MOUNT_HOME}`;
    if (!entries[index]?.isFile()) return [];
    return `${path} was left out, because it is a file of the host outside the backend. ${BRING_INSIDE}`;
  });
}

const loaded = z.array(z.object({ name: z.string(), content: z.string() }));

export function loaderSource(loader: MemoryLoader): Source {
  return {
    label: "The loader",
    holds: () => true,
    async read(runtime) {
      const { data, error } = loaded.safeParse(await loader.load(runtime));
      if (error) throw new Error(`It must give a list of { name, content }.\n${z.prettifyError(error)}`);
      const contents = new Map<string, string>();
      for (const { name, content } of data) {
        // Each memory has a tag that the budget does not count, so their number is bounded too.
        const own = name.slice(0, MAX_NAME_LENGTH);
        const hasRoom = contents.has(own) || contents.size < MAX_MEMORIES;
        const [source, text] = hasRoom ? [own, content] : [OVERFLOW_NAME, `## ${name}\n${content}`];
        contents.set(source, contents.has(source) ? `${contents.get(source)}\n\n${text}` : text);
      }
      return Array.from(contents, ([source, content]) => ({ source, content, isCut: false }));
    },
  };
}

/** Reads every source. For one that fails, there is a warning, and its memories in `previous` stand in. */
export async function readSources(
  sources: readonly Source[],
  runtime: Runtime,
  { previous, length }: { previous: readonly Memory[]; length: number },
): Promise<Pick<Snapshot, "isComplete" | "memories">> {
  let isComplete = true;
  const reads = sources.map(async (source) => {
    try {
      return await source.read(runtime, length);
    } catch (error) {
      const isBadSetUp = error instanceof DeepError && error.code === "invalid_options";
      if (isBadSetUp || isControlFlow(error, runtime.signal)) throw error;
      isComplete = false;
      const message = `${source.label} failed, so the thread keeps the memory that it had: ${errorMessage(error)}`;
      runtime.emit({ type: "warning", source: "memory", message });
      return previous.filter((memory) => source.holds(memory.source));
    }
  });
  const memories = (await Promise.all(reads)).flat();
  return { isComplete, memories };
}
