import { DeepError, type Entry } from "@deep/core";
import * as prompt from "../prompt.js";
import { openFile } from "../text/text-file.js";
import type { Workspace } from "../workspace.js";
import { type FileQuery, findFiles } from "./find-files.js";
import { inBatches } from "./in-batches.js";
import { skipUnreadable } from "./list-sorted.js";
import { compileMatcher, type Matcher } from "./matcher.js";
import { narrow, type Query } from "./narrow.js";
import { type FileSearch, searchFile } from "./search-file.js";

const MAX_IGNORED_SHOWN = 5;

/** Why `grep` found nothing in `files`: the first likely slip whose correction does find something. */
export async function explainEmptyGrep(
  workspace: Workspace,
  query: Query,
  { files, deadline }: { files: Entry[]; deadline: number },
): Promise<string | undefined> {
  const [first] = files;
  if (!first) return prompt.NOTHING_SEARCHED;
  if (files.length === 1 && (await isBinary(workspace, first))) return prompt.binaryNotSearched(first.path);

  for (const [change, advice] of corrections(query)) {
    const corrected = { ...query, ...change };
    const find = usefulMatcher(corrected);
    if (!find || Date.now() > deadline) continue;
    const search: FileSearch = { find, mode: "files_with_matches", context: 0, deadline, notes: new Set() };
    const candidates = await narrow(workspace, corrected, files);
    for await (const found of inBatches(candidates, (file) => searchFile(workspace, file, search, 1))) {
      if (found) return prompt.wouldMatch(advice, found.path);
      if (Date.now() > deadline) break;
    }
  }
  return undefined;
}

function* corrections({ pattern, regex, ignoreCase }: Query): Iterable<[Partial<Query>, advice: string]> {
  if (pattern.includes("\\|")) {
    yield [{ pattern: pattern.replaceAll("\\|", "|"), regex: true }, prompt.CORRECTIONS.alternatives];
  }
  if (/[\\^$.*+?()[\]{}|]/.test(pattern)) {
    yield [{ regex: !regex }, regex ? prompt.CORRECTIONS.literal : prompt.CORRECTIONS.regex];
  }
  if (!ignoreCase && pattern.toLowerCase() !== pattern.toUpperCase()) {
    yield [{ ignoreCase: true }, prompt.CORRECTIONS.ignoreCase];
  }
  for (const spelling of new Set([pattern.normalize("NFC"), pattern.normalize("NFD")])) {
    if (spelling !== pattern) yield [{ pattern: spelling }, prompt.withPattern(spelling)];
  }
}

/** `undefined` for a pattern that is invalid, or that matches every line, as `a || b` does. */
function usefulMatcher(query: Query): Matcher | undefined {
  try {
    const find = compileMatcher(query);
    return find("") < 0 ? find : undefined;
  } catch (error) {
    if (error instanceof DeepError && error.code === "bad_pattern") return undefined;
    throw error;
  }
}

async function isBinary(workspace: Workspace, entry: Entry): Promise<boolean> {
  const file = (await workspace.admit(entry)) && (await openFile(workspace, entry.path).catch(skipUnreadable));
  return file !== undefined && !file.format;
}

/** Why `glob` found nothing: the pattern stays in one directory, or it names directories. */
export async function explainEmptyGlob(
  workspace: Workspace,
  { path, pattern }: FileQuery,
): Promise<string | undefined> {
  const wider = [
    !pattern.includes("/") && !pattern.includes("**") && `**/${pattern}`,
    pattern.includes("*") && !/[*/]$/.test(pattern) && `${pattern}/**`,
  ];
  for (const each of wider.filter((candidate) => candidate !== false)) {
    const files = await findFiles(workspace, { path, pattern: each }, new Set()).catch(skipUnreadable);
    for await (const file of inBatches(files?.files ?? [], (entry) => workspace.admit(entry))) {
      if (file) return prompt.wouldMatch(prompt.withPattern(each), file.path);
    }
  }
  return undefined;
}

/** Names the first of the ignored files and directories that a search passed over. */
export async function describeIgnored(workspace: Workspace, ignored: Entry[]): Promise<string | undefined> {
  const paths: string[] = [];
  for await (const entry of inBatches(ignored, (each) => workspace.admit(each))) {
    if (!entry || entry.path.endsWith("/.git")) continue;
    if (paths.length === MAX_IGNORED_SHOWN) return prompt.ignoredNotSearched([...paths, "…"]);
    paths.push(entry.path);
  }
  return paths.length > 0 ? prompt.ignoredNotSearched(paths) : undefined;
}
