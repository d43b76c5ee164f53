import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, join, sep } from "node:path";
import { decodeText, detectTextFormat } from "@deep/core";
import type { BasementSkill } from "./replies.js";

const MAX_DEPTH = 8;
const MAX_ENTRIES = 50_000;
const MAX_FILE_BYTES = 10 * 1024 * 1024;
const SKIPPED = /^(?:\..*|node_modules|__MACOSX)$/;
const SKILL_FILE = /^skill\.md$/i;

/** A skill as the skills middleware takes it. That reads what is left out here from the frontmatter of `content`. */
export interface Skill extends Partial<Omit<BasementSkill, "content" | "assets">> {
  content: string;
  assets: Record<string, string | (() => Promise<Uint8Array>)>;
}

/** The skills in folders on this machine. Their paths are made up, so that the model learns none of the host's. */
export async function readBuiltInSkills(
  directories: readonly string[],
  warn: (message: string) => void,
): Promise<Skill[]> {
  const skills: Skill[] = [];
  for (const [index, directory] of directories.entries()) {
    const root = await realpath(directory).catch(() => directory);
    const skip = (path: string, error: unknown): void =>
      warn(`Built-in skills at ${join(directory, path)} were skipped: ${reasonOf(error)}.`);
    for (const [folder, names] of bySkill(await listFiles(root, skip))) {
      const read = (name: string): Promise<Uint8Array> => readBounded(join(root, folder, name));
      const [file = ""] = names.filter((name) => SKILL_FILE.test(name));
      try {
        const bytes = await read(file);
        const format = detectTextFormat(bytes);
        skills.push({
          path: `/built-in/${index + 1}/${folder || basename(directory)}`,
          content: format ? decodeText(bytes, format) : "",
          assets: Object.fromEntries(names.filter((name) => name !== file).map((name) => [name, () => read(name)])),
        });
      } catch (error) {
        skip(folder, error);
      }
    }
  }
  return skills;
}

/** Paths relative to `root`, sorted. A link counts only if it stays inside. */
async function listFiles(root: string, skip: (path: string, error: unknown) => void): Promise<string[]> {
  const files: string[] = [];
  let entriesLeft = MAX_ENTRIES;
  async function visit(folder: string, depth: number): Promise<void> {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
      if (SKIPPED.test(entry.name)) continue;
      if (--entriesLeft < 0) return;
      const path = folder + entry.name;
      try {
        const target = entry.isSymbolicLink() ? await realpath(join(root, path)) : undefined;
        if (target && !target.startsWith(root + sep)) throw new Error("the link leaves the folder");
        const kind = target ? await stat(target) : entry;
        if (kind.isFile()) files.push(path);
        else if (kind.isDirectory() && depth < MAX_DEPTH) await visit(`${path}/`, depth + 1);
      } catch (error) {
        skip(path, error);
      }
    }
  }
  await visit("", 0).catch((error) => skip("", error));
  if (entriesLeft < 0) skip("", new Error(`only the first ${MAX_ENTRIES} entries were read`));
  return files.toSorted();
}

/** Each skill's folder, with the files below it. As on a backend, no skill but the root holds further skills. */
function bySkill(files: readonly string[]): Map<string, string[]> {
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
  const folders = new Set(files.filter((path) => SKILL_FILE.test(basename(path))).map(folderOf));
  const skills = new Map<string, string[]>();
  for (const path of files) {
    const parents = Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1));
    const folder = [...parents, ""].find((parent) => folders.has(parent));
    if (folder === undefined) continue;
    const names = skills.get(folder) ?? [];
    names.push(path.slice(folder.length));
    skills.set(folder, names);
  }
  return skills;
}

async function readBounded(location: string): Promise<Uint8Array> {
  try {
    if ((await stat(location)).size > MAX_FILE_BYTES) throw new Error(`over ${MAX_FILE_BYTES} bytes`);
    return await readFile(location);
  } catch (cause) {
    throw new Error(`${basename(location)} cannot be read (${reasonOf(cause)})`, { cause });
  }
}

/** Node's code where there is one, since its message has the host's path. */
function reasonOf(error: unknown): string {
  return String(Object(error).code ?? Object(error).message);
}
