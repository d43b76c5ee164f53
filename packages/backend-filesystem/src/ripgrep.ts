import { execFile } from "node:child_process";
import { constants } from "node:fs";
import { access, stat } from "node:fs/promises";
import { delimiter, isAbsolute, join, sep } from "node:path";
import { type CallOptions, type GrepQuery, normalizePath } from "@deep/core";
import { followLinks, isInside, locate } from "./locate.js";

const TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
const FLAGS = ["--no-config", "--files-with-matches", "--null", "--text", "--encoding=none", "--no-messages"];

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
  { signal }: CallOptions,
): Promise<readonly string[]> {
  const { pattern, regex, ignoreCase, paths } = query;
  if (regex && AMBIGUOUS_SYNTAX.test(pattern)) return paths;
  const locations = await Promise.all(paths.map((path) => locateFile(root, path).catch(() => undefined)));
  const files = locations.filter((location) => location !== undefined);
  if (files.length === 0) return paths;

  const isPlain = !regex && /^[\x20-\x7e]*$/.test(pattern);
  const wanted = regex ? pattern : pattern.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const patterns = [`(?${ignoreCase ? "i" : ""}:${wanted})`, isPlain ? MAYBE_UTF_16 : NOT_PLAIN_ASCII];
  const output = await run(program, [...FLAGS, ...patterns.map((each) => `--regexp=${each}`), "--", ...files], signal);
  signal?.throwIfAborted();
  if (output === undefined) return paths;
  const matched = new Set<string | undefined>([undefined, ...output.split("\0")]);
  return paths.filter((_, index) => matched.has(locations[index]));
}

/** Ripgrep would follow any link, and wait on a pipe. */
async function locateFile(root: string, path: string): Promise<string | undefined> {
  const location = await locate(root, normalizePath(path));
  return (await stat(location)).isFile() ? location : undefined;
}

/** `undefined` if it failed in any way. Exit code 1 means only that nothing matched. */
function run(program: string, args: string[], signal: AbortSignal | undefined): Promise<string | undefined> {
  return new Promise<string | undefined>((resolve) => {
    execFile(program, args, { signal, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES, env: {} }, (error, output) => {
      resolve(!error || error.code === 1 ? output : undefined);
    });
  }).catch(() => undefined);
}
