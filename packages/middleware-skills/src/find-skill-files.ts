import type { Backend, CallOptions, Entry } from "@deep/core";
import { isFlatBackend } from "@deep/core/kit";
import pLimit from "p-limit";
import { byText, folderOf, MAX_SKILLS } from "./library.js";

const MAX_DEPTH = 6;
const MAX_ENTRIES = 100_000;
const PARALLEL_CALLS = 32;
const SKIPPED_FOLDER = /\/(?:\.git|\.deep|node_modules|__MACOSX)$/;
const SKILL_FILE = /\/skill\.md$/i;

export interface Found {
  files: Entry[];
  /** Folders that could not be listed. */
  failed: { path: string; error: unknown }[];
  /** Links that lead outside the backend, and so could not be searched. */
  outsideLinks: string[];
  /** What the search left out, if it met a limit. */
  limit?: string;
}

/** The skill files in `source`, which may itself be a skill's folder or file. Below a skill, all files are assets. */
export async function findSkillFiles(backend: Backend, source: Entry, options: CallOptions): Promise<Found> {
  if (source.type === "file") return { files: [source], failed: [], outsideLinks: [] };
  const found: Found = { files: [], failed: [], outsideLinks: [] };
  let entriesLeft = MAX_ENTRIES;

  async function list(path: string, recursive = false): Promise<Entry[]> {
    const entries: Entry[] = [];
    const onOutsideLink = (name: string): void => {
      const link = `${path === "/" ? "" : path}/${name}`;
      if (!SKIPPED_FOLDER.test(link) && found.outsideLinks.length < MAX_SKILLS) found.outsideLinks.push(link);
    };
    for await (const entry of backend.list(path, { ...options, recursive, onOutsideLink })) {
      if (--entriesLeft < 0) break;
      entries.push(entry);
    }
    return entries;
  }

  // In a flat store, one listing is far cheaper than a call for each folder. On a disk, one listing would wade through
  // `node_modules`, and miss skills whose folders are links.
  const tree = isFlatBackend(backend) ? byFolder(await list(source.path, true)) : undefined;

  async function entriesOf(path: string): Promise<Entry[]> {
    if (tree) return tree.get(path) ?? [];
    if (path === source.path) return list(path);
    try {
      const usual = await backend.stat(`${path}/SKILL.md`, options);
      return usual?.type === "file" ? [usual] : await list(path);
    } catch (error) {
      found.failed.push({ path, error });
      return [];
    }
  }

  let folders = [source.path];
  for (let depth = 0; depth <= MAX_DEPTH && folders.length > 0; depth++) {
    folders = (await mapInParallel(folders, entriesOf)).flatMap((entries) => {
      const [file] = entries.filter(({ type, path }) => type === "file" && SKILL_FILE.test(path)).toSorted(byPath);
      if (file) found.files.push(file);
      if (file && depth > 0) return [];
      return entries
        .filter(({ type, path }) => type === "directory" && !SKIPPED_FOLDER.test(path))
        .map(({ path }) => path);
    });
  }
  if (folders.length > 0) found.limit = `folders more than ${MAX_DEPTH} levels down`;
  if (entriesLeft < 0) found.limit = `all but its first ${MAX_ENTRIES} entries`;
  if (found.files.length > MAX_SKILLS) found.limit = `all but its first ${MAX_SKILLS} skills`;
  return { ...found, files: found.files.toSorted(byPath).slice(0, MAX_SKILLS) };
}

function byPath(a: Entry, b: Entry): number {
  return byText(a.path, b.path);
}

function byFolder(entries: readonly Entry[]): Map<string, Entry[]> {
  const tree = new Map<string, Entry[]>();
  for (const entry of entries) {
    const folder = folderOf(entry.path);
    const siblings = tree.get(folder) ?? [];
    siblings.push(entry);
    tree.set(folder, siblings);
  }
  return tree;
}

/** Few enough calls at once that no disk runs out of handles, and no service is flooded. */
export function mapInParallel<Item, Result>(
  items: readonly Item[],
  map: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  return pLimit(PARALLEL_CALLS).map(items, map);
}
