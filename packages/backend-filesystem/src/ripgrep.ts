import { execFile } from "node:child_process";
import { constants } from "node:fs";
import { access } from "node:fs/promises";
import { basename, delimiter, dirname, isAbsolute, join, sep } from "node:path";
import type { CallOptions, GrepQuery } from "@deep/core";
import { Folders } from "./folders.js";
import { followLinks, isInside } from "./locate.js";
import { type Target, targetsOf } from "./search-targets.js";

const TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
/** In characters. Keeps a command line well under the system's limit. */
const MAX_BATCH_LENGTH = sep === "/" ? 128 * 1024 : 16 * 1024;
const RETRY_FILE_COUNT = 1000;
const FLAGS = ["--no-config", "--files-with-matches", "--null", "--text", "--encoding=none", "--no-messages"];
/** A directory stands for every one of its own files. */
const DIRECTORY_FLAGS = ["--no-ignore", "--hidden", "--max-depth=1"];

/** UTF-16 text has one of these bytes. In every other encoding, ASCII is itself. */
const MAYBE_UTF_16 = String.raw`(?-u:[\x00\xFF])`;
/** With these bytes, encodings, line ends and the two dialects' `\w`, `\s` and `\b` may differ. */
const NOT_PLAIN_ASCII = String.raw`(?-u:[\x00-\x08\x0B-\x1F\x7F-\xFF])`;
/** Syntax that RE2 and ripgrep both take, but read differently: in classes, escapes, counts and flags. */
const AMBIGUOUS_SYNTAX =
  /&&|--|~~|\[\^?\]|\[(?:\\.|[^\]\\])*\[|\\[<>AzpPQC\d]|\{(?!(?:0|[1-9]\d*)(?:,(?:0|[1-9]\d*)?)?\})|\(\?(?!:|i\))/;

let packagedPath: Promise<string | undefined> | undefined;

/** Loads `@vscode/ripgrep`, if it is installed. Call it before any agent runs: the package may lie inside the root. */
export function loadPackagedRipgrep(): Promise<string | undefined> {
  packagedPath ??= import("@vscode/ripgrep").then(({ rgPath }) => rgPath).catch(() => undefined);
  return packagedPath;
}

/** The program from `@vscode/ripgrep`, or else `rg` on the PATH. Never one inside the root, where the agent can write. */
export async function findRipgrep(root: string): Promise<string | undefined> {
  const packaged = await loadPackagedRipgrep();
  if (packaged && !isInside(packaged, root)) return packaged;
  for (const directory of (process.env.PATH ?? "").split(delimiter).filter(isAbsolute)) {
    try {
      const program = await followLinks(join(directory, sep === "/" ? "rg" : "rg.exe"));
      await access(program, constants.X_OK);
      if (!isInside(program, root) && !isInside(await followLinks(directory), root)) return program;
    } catch {
      // Not in this directory.
    }
  }
  return undefined;
}

/** The paths that may match. Whenever ripgrep's answer could differ from the general search's, the file is kept. */
export async function ripgrep(
  program: string,
  root: string,
  query: GrepQuery,
  callOptions: CallOptions,
): Promise<readonly string[]> {
  const { signal } = callOptions;
  const { pattern, regex, ignoreCase, paths } = query;
  if (regex && AMBIGUOUS_SYNTAX.test(pattern)) return paths;
  const isPlain = !regex && /^[\x20-\x7e]*$/.test(pattern);
  const wanted = regex ? pattern : pattern.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const patterns = [`(?${ignoreCase ? "i" : ""}:${wanted})`, isPlain ? MAYBE_UTF_16 : NOT_PLAIN_ASCII];
  const options = [...FLAGS, ...DIRECTORY_FLAGS, ...patterns.map((each) => `--regexp=${each}`)];

  /** The paths of a batch that may match. */
  async function search(batch: Target<string>[]): Promise<string[]> {
    const output = await run(program, [...options, "--", ...batch.map(({ location }) => location)], signal);
    signal?.throwIfAborted();
    if (output !== undefined) return pathsAt(output.split("\0"), batch);
    // One unreadable file fails a whole run, and should not cost all the others their speed.
    const parts = split(batch, RETRY_FILE_COUNT, (target) => target.paths.length);
    return parts.length > 1 ? searchEach(parts) : batch.flatMap((target) => target.paths);
  }

  async function searchEach(batches: Target<string>[][]): Promise<string[]> {
    const found: string[][] = [];
    for (const batch of batches) found.push(await search(batch));
    return found.flat();
  }

  const targets = await targetsOf(Folders.for(root, callOptions), paths, signal);
  const searchable = targets.filter((target): target is Target<string> => target.location !== undefined);
  const matching = await searchEach(split(searchable, MAX_BATCH_LENGTH, ({ location }) => location.length));
  const unsearched = targets.flatMap((target) => (target.location === undefined ? target.paths : []));
  const kept = new Set([...matching, ...unsearched]);
  return paths.filter((path) => kept.has(path));
}

/** The paths of the files that ripgrep named. With links, one file may have several. */
function pathsAt(locations: string[], targets: Target<string>[]): string[] {
  const files = new Set(locations);
  const namesIn = new Map<string, string[]>();
  for (const location of files) {
    const names = namesIn.get(dirname(location)) ?? [];
    names.push(basename(location));
    namesIn.set(dirname(location), names);
  }
  return targets.flatMap(({ location, paths, prefix }) => {
    if (prefix === undefined) return files.has(location) ? paths : [];
    return namesIn.get(location)?.map((name) => prefix + name) ?? [];
  });
}

/** Each batch ends with the target that brings it to `limit`. */
function split<Item>(targets: Item[], limit: number, sizeOf: (target: Item) => number): Item[][] {
  const batches: Item[][] = [];
  let size = limit;
  for (const target of targets) {
    if (size >= limit) {
      batches.push([]);
      size = 0;
    }
    batches.at(-1)?.push(target);
    size += sizeOf(target);
  }
  return batches;
}

/** `undefined` if it failed in any way. Exit code 1 means only that nothing matched. */
function run(program: string, args: string[], signal: AbortSignal | undefined): Promise<string | undefined> {
  return new Promise<string | undefined>((resolve) => {
    execFile(program, args, { signal, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES, env: {} }, (error, output) => {
      resolve(!error || error.code === 1 ? output : undefined);
    });
  }).catch(() => undefined);
}
