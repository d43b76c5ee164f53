import { type Entry, INTERNAL_ROOT, isWithin, parentPaths } from "@deep/core";
import * as prompt from "../prompt.js";
import type { Place, Workspace } from "../workspace.js";
import {
  IGNORE_FILE,
  type IgnoreRules,
  isIgnored,
  nameOf,
  prefixOf,
  rulesAbove,
  withoutRulesAgainst,
  withRulesOf,
} from "./ignore-rules.js";
import { inBatches } from "./in-batches.js";
import { listSorted, MAX_ENTRIES, type Notes, skipUnreadable } from "./list-sorted.js";

export interface WalkOptions {
  /** 1 is the directory's own files. */
  maxDepth: number;
  /** Names that the model asked for, which are never ignored. */
  named: ReadonlySet<string>;
  /** Files whose paths end otherwise are counted, but not kept. */
  ending: string;
  notes: Notes;
}

export interface Found {
  files: Entry[];
  /** The files and directories that were passed over because of an ignore rule. */
  ignored: Entry[];
}

interface Directory {
  path: string;
  rules: IgnoreRules;
  /** The real paths of the directories that lead here, and its own. */
  trail: readonly string[];
}

/** The files below a directory, in no set order. It never enters a directory that is ignored or forbidden. */
export async function walk(workspace: Workspace, start: Place, options: WalkOptions): Promise<Found> {
  const { maxDepth, named, ending, notes } = options;
  const ignored: Entry[] = [];
  const tree = workspace.isFlat && maxDepth > 1 ? await loadTree(workspace, start.path) : undefined;

  async function visit({ path, rules: outer, trail }: Directory): Promise<{ own: Entry[]; below: Directory[] }> {
    const listing = tree
      ? tree.get(path)
      : await listSorted(workspace, path, notes, { namesOnly: true }).catch((error) => skip(error, path));
    const entries = listing ?? [];
    const hasRules = entries.some((entry) => entry.path.endsWith(`/${IGNORE_FILE}`));
    const all = hasRules ? await withRulesOf(workspace, path, outer) : outer;
    const isNamed = path === start.path ? path !== "/" : named.has(nameOf(path)) || isWithin(path, INTERNAL_ROOT);
    const rules = isNamed ? withoutRulesAgainst(all, path) : all;
    const kept: Entry[] = [];
    for (const entry of entries) {
      if (!isIgnored(rules, entry) || named.has(nameOf(entry.path))) kept.push(entry);
      else if (entry.type === "file" || trail.length < maxDepth) ignored.push(entry);
    }

    const below: Directory[] = [];
    const directories = trail.length < maxDepth ? kept.filter(({ type }) => type === "directory") : [];
    const realPrefix = prefixOf(trail.at(-1) ?? path);
    const admit = (entry: Entry): ReturnType<Workspace["admit"]> =>
      workspace.admit(entry, "isLink" in entry && entry.isLink === false ? realPrefix + nameOf(entry.path) : undefined);
    for await (const child of inBatches(directories, admit)) {
      if (!child) continue;
      if (trail.some((above) => isWithin(above, child.realPath))) notes.add(prompt.LINK_LOOP);
      else below.push({ path: child.path, rules, trail: [...trail, child.realPath] });
    }
    return { own: kept.filter((entry) => entry.type === "file" && workspace.allows("read", entry.path)), below };
  }

  function skip(error: unknown, path: string): undefined {
    if (path === start.path) throw error;
    return skipUnreadable(error, notes);
  }

  const files: Entry[][] = [];
  let count = 0;
  let level: Directory[] = [
    { path: start.path, rules: await rulesAbove(workspace, start.path), trail: [start.realPath] },
  ];
  while (level.length > 0 && count <= MAX_ENTRIES) {
    const next: Directory[][] = [];
    for await (const { own, below } of inBatches(level, visit)) {
      files.push(own.filter(({ path }) => path.endsWith(ending)));
      next.push(below);
      count += own.length + below.length;
      if (count > MAX_ENTRIES) break;
    }
    level = next.flat();
  }
  if (count > MAX_ENTRIES) notes.add(prompt.stoppedAtEntries(MAX_ENTRIES));
  return { files: files.flat(), ignored };
}

/** Each directory's entries, from one listing. `undefined` if there are too many, and pruning is the better way. */
async function loadTree(workspace: Workspace, path: string): Promise<Map<string, Entry[]> | undefined> {
  const notes: Notes = new Set();
  const tree = new Map<string, Entry[]>();
  for (const entry of await listSorted(workspace, path, notes, { recursive: true, namesOnly: true })) {
    const parent = parentPaths(entry.path).at(-1) ?? "/";
    const siblings = tree.get(parent) ?? [];
    siblings.push(entry);
    tree.set(parent, siblings);
  }
  return notes.size === 0 ? tree : undefined;
}
