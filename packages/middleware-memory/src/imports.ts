import { type BackendOption, errorMessage, normalizePath, parentPaths, type Runtime } from "@deep/core";
import { isGuarded, refusalOf } from "./read-guard.js";
import { BRING_INSIDE, fileSource, ownPath, readSources } from "./sources.js";
import type { Memory } from "./state.js";

const MAX_DEPTH = 5;
const MAX_IMPORTS = 20;

const FENCE = /^[\s>]*(`{3,}(?!.*`)|~{3,})/;
const CODE_SPAN = /``.*?``|`[^`]*`/g;
/** Only text documents, so that "@alice", "@types/node" and "@.env" are not imports. A space is written `\ `. */
const IMPORT = /(?<=^|[\s([*"'“‘,;])@((?:\\ |(?![,;]@)\S){1,1024}?\.(?:md|mdx|markdown|txt))(?![\w/-]|\.\w)/giu;

export interface ImportOptions {
  backend: BackendOption | undefined;
  /** How many characters of a file are needed at most. */
  length: number;
  /** Stand in for a file that fails. */
  previous?: readonly Memory[];
  /** The backend's own paths of the files that the model is shown anyway. */
  shown?: readonly string[];
}

interface Imported {
  memories: Memory[];
  isComplete: boolean;
  warnings: string[];
  /** The imports that do not exist. */
  missing: string[];
}

/** The memories, each followed by the files that it names with `@path`. No file comes twice. */
export async function withImports(
  memories: readonly Memory[],
  runtime: Runtime,
  { backend, length, previous = [], shown = [] }: ImportOptions,
): Promise<Imported> {
  const result: Imported = { memories: [], isComplete: true, warnings: [], missing: [] };
  const ownPaths = await Promise.all(memories.map(({ source }) => ownPath(source, runtime, backend)));
  const seen = new Set([...shown, ...ownPaths]);
  let importCount = 0;

  /** The file, or why it is left out. A failure to read it has had its warning. */
  async function open(path: string): Promise<Memory | string | undefined> {
    const read = await readSources([fileSource(path, backend)], runtime, { previous, length });
    result.isComplete &&= read.isComplete;
    const [memory] = read.memories;
    if (!read.isComplete) return memory;
    if (!memory) {
      result.missing.push(path);
      return `${path} does not exist. A path is relative to the file that names it.`;
    }
    return ((await isGuarded(path, runtime, backend)) && (await refusalOf(path, runtime))) || memory;
  }

  async function add(memory: Memory, depth: number): Promise<void> {
    result.memories.push(memory);
    for (const name of importsIn(memory.content)) {
      const warn = (reason: string): void =>
        void result.warnings.push(`@${name} in ${memory.source} was not followed. ${reason}`);
      const target = resolve(name, memory.source);
      if ("path" in target) target.path = await ownPath(target.path, runtime, backend);
      if ("path" in target && seen.has(target.path)) continue;
      if (depth === MAX_DEPTH) return warn(`Imports go ${MAX_DEPTH} levels deep. Name it in an earlier file.`);
      if (++importCount > MAX_IMPORTS) return warn(`The limit is ${MAX_IMPORTS} imports. Join some of the files.`);
      if ("path" in target) seen.add(target.path);
      const opened = "path" in target ? await open(target.path) : target.problem;
      if (typeof opened === "string") warn(opened);
      else if (opened) await add(opened, depth + 1);
    }
  }

  const distinct = memories.filter((_, index) => ownPaths.findIndex((path) => path === ownPaths[index]) === index);
  for (const memory of distinct) await add(memory, 0);
  return result;
}

/** The paths after `@`, outside code. */
function importsIn(text: string): Set<string> {
  const names = new Set<string>();
  let openFence: string | undefined;
  for (const line of text.split(/\r\n?|\n/)) {
    const fence = FENCE.exec(line)?.[1];
    if (openFence) {
      if (fence?.startsWith(openFence)) openFence = undefined;
    } else if (fence) {
      openFence = fence;
    } else {
      for (const [, name = ""] of line.replace(CODE_SPAN, " ").matchAll(IMPORT)) names.add(name);
    }
  }
  return names;
}

function resolve(name: string, importer: string): { path: string } | { problem: string } {
  const typed = name.replaceAll("\\ ", " ").replaceAll("\\", "/");
  if (/^(~\/|\w+:\/)/.test(typed)) return { problem: `It is outside the backend. ${BRING_INSIDE}` };
  try {
    return { path: normalizePath(typed.startsWith("/") ? typed : `${parentPaths(importer).at(-1) ?? ""}/${typed}`) };
  } catch (error) {
    return { problem: `${errorMessage(error)} ${BRING_INSIDE}` };
  }
}
