import { runInNewContext } from "node:vm";
import { BackendError, type CallOptions, DeepError, type Entry, isWithin, normalizePath } from "@deep/core";
import { compileGlob, endingOf, isLiteral, splitGlob } from "../glob.js";
import * as prompt from "../prompt.js";
import type { Workspace } from "../workspace.js";
import { nameOf, prefixOf } from "./ignore-rules.js";
import { byPath, type Notes } from "./list-sorted.js";
import { type Found, walk } from "./walk.js";

const MATCH_TIMEOUT_MS = 3000;

export interface FileQuery {
  path: string;
  /** A glob, from `path` on. */
  pattern: string;
  exclude?: string;
}

/** The files that match a glob, sorted. One may still be a link to a forbidden file: show none without `admit`. */
export async function findFiles(workspace: Workspace, query: FileQuery, notes: Notes): Promise<Found> {
  const from = await workspace.find(await workspace.toVirtual(query.path));
  if (from.type === "file") {
    return { files: matching([from], { ...query, pattern: nameOf(query.pattern) }, nameOf), ignored: [] };
  }

  const { base, rest } = splitGlob(query.pattern);
  if (/(?:^|[/{,])\.\.(?:$|[/},])/.test(rest))
    throw new BackendError("invalid_path", rest, { message: prompt.CLIMBING_GLOB });
  const absolute = base.startsWith("/") ? await workspace.toVirtual(base) : undefined;
  const path = absolute && isWithin(absolute, from.path) ? absolute : normalizePath(`${from.path}/${base}`);
  // With no wildcard, the pattern asks whether one file exists.
  const start = await workspace.find(path).catch((error) => {
    if (rest === "" && error instanceof BackendError && error.code === "not_found") return undefined;
    throw error;
  });
  if (start?.type !== "directory") return { files: start && rest === "" ? [start] : [], ignored: [] };

  const pattern = rest.replace(/\/$/, "/*") || "*";
  const maxDepth = pattern.includes("**") ? Infinity : pattern.split("/").length;
  const named = new Set(pattern.split("/").filter(isLiteral));
  workspace.callOptions.purpose = purposeOf(workspace, { pattern, directory: start.path });
  const { files, ignored } = await walk(workspace, start, { maxDepth, named, ending: endingOf(pattern), notes });
  const { length } = prefixOf(start.path);
  const wanted = (entries: Entry[]): Entry[] => matching(entries, { ...query, pattern }, (file) => file.slice(length));
  const ignoredFiles = wanted(ignored.filter(({ type }) => type === "file"));
  const ignoredDirectories = ignored.filter(({ type }) => type === "directory");
  return { files: wanted(files).sort(byPath), ignored: [...ignoredFiles, ...ignoredDirectories].sort(byPath) };
}

/** A grep finds its files here too, and stays a grep. */
function purposeOf({ callOptions }: Workspace, glob: { pattern: string; directory: string }): CallOptions["purpose"] {
  return callOptions.purpose?.kind === "grep" ? callOptions.purpose : { kind: "glob", ...glob };
}

function matching(files: Entry[], { pattern, exclude }: FileQuery, relative: (path: string) => string): Entry[] {
  const isIncluded = compileGlob(pattern);
  const isExcluded = exclude ? compileGlob(exclude) : () => false;
  const filter = (): Entry[] => files.filter(({ path }) => isIncluded(relative(path)) && !isExcluded(relative(path)));
  try {
    // A glob becomes a backtracking expression, and only this timeout can stop one that runs away.
    return runInNewContext("filter()", { filter }, { timeout: MATCH_TIMEOUT_MS });
  } catch (cause) {
    throw new DeepError("bad_pattern", prompt.SLOW_GLOB, { cause });
  }
}
