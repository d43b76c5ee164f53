import { BackendError } from "../errors.js";
import { clip } from "../kit/text.js";

const MAX_PATH_BYTES = 4096;
const MAX_NAME_BYTES = 255;
const utf8 = new TextEncoder();

/**
 * The one spelling of a path: absolute, with no `.`, `..`, doubled or final slash. A relative path starts at the root.
 * Throws `invalid_path` if it leaves the root, holds NUL, or is over 4,096 bytes or has a name over 255.
 */
export function normalizePath(path: string): string {
  const refuse = (reason: string): never => {
    const shown = clip(path, 200);
    throw new BackendError("invalid_path", shown, { message: `The path ${JSON.stringify(shown)} ${reason}.` });
  };
  if (isLonger(path, MAX_PATH_BYTES)) refuse(`is longer than ${MAX_PATH_BYTES} bytes`);
  if (path.includes("\0") || /\p{Surrogate}/u.test(path)) refuse("holds a character that no file name can have");
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (isLonger(name, MAX_NAME_BYTES)) refuse(`has a name longer than ${MAX_NAME_BYTES} bytes`);
    if (name === ".." && names.pop() === undefined) refuse("leaves the root");
    if (name !== "" && name !== "." && name !== "..") names.push(name);
  }
  return `/${names.join("/")}`;
}

function isLonger(text: string, maxBytes: number): boolean {
  return text.length * 3 > maxBytes && (text.length > maxBytes || utf8.encode(text).length > maxBytes);
}

/** Whether `path` is `directory` or lies below it, by whole names. Both must be normalised. */
export function isWithin(path: string, directory: string): boolean {
  return directory === "/" || path === directory || path.startsWith(`${directory}/`);
}

/** The directories above a normalised path, outermost first, without the root. */
export function parentPaths(path: string): string[] {
  const parents: string[] = [];
  for (let end = path.indexOf("/", 1); end > 0; end = path.indexOf("/", end + 1)) parents.push(path.slice(0, end));
  return parents;
}

/**
 * Any text, such as a user's or a thread's id, as one name of letters, digits, `-` and `_`. Different texts give
 * different names: each other UTF-16 unit, `_` included, becomes `_` and four hex digits.
 */
export function encodeName(text: string): string {
  return text.replace(/[^A-Za-z0-9-]/g, (unit) => `_${unit.charCodeAt(0).toString(16).padStart(4, "0")}`) || "_";
}

/** Any text as one label of a store's namespace. It is `encodeName` with `=` for `_`, which the stock Postgres store refuses. */
export function encodeLabel(text: string): string {
  return encodeName(text).replaceAll("_", "=");
}
