import { listSorted, skipUnreadable } from "./search/list-sorted.js";
import { nameOf, prefixOf } from "./search/ignore-rules.js";
import type { Workspace } from "./workspace.js";

/**
 * For a path that does not exist: the one that differs from it only in how spaces and accents are spelled. macOS puts a
 * narrow space in a screenshot's name and stores "é" as two characters, and a model types neither. Names that have no
 * look-alike stay as they are, so the result may not exist either.
 */
export async function findLookAlike(workspace: Workspace, path: string): Promise<string | undefined> {
  const exists = async (each: string): Promise<boolean> =>
    (await workspace.backend.stat(each, workspace.callOptions).catch(skipUnreadable)) !== undefined;
  if (!hasOtherSpellings(path) || (await exists(path))) return undefined;

  let found = "/";
  for (const name of path.split("/").slice(1)) {
    const typed = prefixOf(found) + name;
    const isSettled = !hasOtherSpellings(name) || (await exists(typed));
    found = (isSettled ? undefined : await onlyLookAlike(workspace, found, name)) ?? typed;
  }
  return found === path ? undefined : found;
}

async function onlyLookAlike(workspace: Workspace, directory: string, name: string): Promise<string | undefined> {
  const entries = await listSorted(workspace, directory, new Set(), { namesOnly: true }).catch(skipUnreadable);
  const [match, ...others] = (entries ?? []).filter(({ path }) => fold(nameOf(path)) === fold(name));
  return match && others.length === 0 ? (await workspace.admit(match))?.path : undefined;
}

function hasOtherSpellings(name: string): boolean {
  return /[^!-~]/.test(name);
}

function fold(name: string): string {
  return name.normalize("NFC").replace(/\p{Zs}/gu, " ");
}
