import { decodeText, detectTextFormat, type Entry, parentPaths } from "@deep/core";
import ignore, { type Ignore } from "ignore";
import type { Workspace } from "../workspace.js";
import { skipUnreadable } from "./list-sorted.js";

const ALWAYS_IGNORED = new Set([".git", "node_modules"]);
const MAX_IGNORE_FILE_BYTES = 1024 * 1024;

/** The `.gitignore` files that hold in a directory, innermost first. */
export type IgnoreRules = readonly { prefix: string; patterns: Ignore }[];

export const IGNORE_FILE = ".gitignore";

export function prefixOf(directory: string): string {
  return directory === "/" ? "/" : `${directory}/`;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Adds a directory's own `.gitignore`, if it has one. */
export async function withRulesOf(workspace: Workspace, directory: string, outer: IgnoreRules): Promise<IgnoreRules> {
  const prefix = prefixOf(directory);
  const options = { ...workspace.callOptions, range: { start: 0, end: MAX_IGNORE_FILE_BYTES } };
  const file = await workspace.backend.read(prefix + IGNORE_FILE, options).catch(skipUnreadable);
  const format = file && detectTextFormat(file.bytes);
  if (!file || !format) return outer;
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(decodeText(file.bytes, format));
  return [{ prefix, patterns }, ...outer];
}

/** The rules that a directory inherits. */
export async function rulesAbove(workspace: Workspace, directory: string): Promise<IgnoreRules> {
  const parents = directory === "/" ? [] : ["/", ...parentPaths(directory)];
  const layers = await Promise.all(parents.reverse().map((parent) => withRulesOf(workspace, parent, [])));
  return layers.flat();
}

/** Drops the rules that would hide all of a directory, as `dist` and `dist/*` do. For one that the model named. */
export function withoutRulesAgainst(rules: IgnoreRules, directory: string): IgnoreRules {
  const anyFile = `${directory}/\0`;
  return rules.filter(({ prefix, patterns }) => !patterns.ignores(anyFile.slice(prefix.length)));
}

export function isIgnored(rules: IgnoreRules, { path, type }: Entry): boolean {
  if (ALWAYS_IGNORED.has(nameOf(path))) return true;
  for (const { prefix, patterns } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(prefix.length) + (type === "directory" ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}
