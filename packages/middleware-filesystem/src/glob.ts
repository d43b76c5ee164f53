import micromatch from "micromatch";

const SPECIAL = /[*?[\]{}\\]|[!+@]\(/;
// Without the "s" flag, a line break in a name would slip past a rule. The published types have `flags` as a boolean.
const OPTIONS = { dot: true, nonegate: true, windows: false, flags: "s" } as unknown as micromatch.Options;

/** Compiles a glob. Dotfiles match, and so do names such as `[...slug]` and `(group)` when they are typed as they are. */
export function compileGlob(pattern: string): (path: string) => boolean {
  const plainParentheses = pattern.replace(/(?<![\\!?*+@])\(([^()|]*)\)/g, "\\($1\\)");
  const plainBrackets = plainParentheses.replace(/(?<!\\)[[\]]/g, "\\$&");
  const expressions = [...new Set([plainParentheses, plainBrackets])].map((each) =>
    micromatch.makeRe(rooted(each), OPTIONS),
  );
  return (path) => path === pattern || expressions.some((expression) => expression.test(rooted(path)));
}

// In micromatch a globstar just after the first slash needs a directory to match, which would leave out the root's files.
function rooted(path: string): string {
  return path.startsWith("/") ? `root${path}` : path;
}

export function isLiteral(pattern: string): boolean {
  return !SPECIAL.test(pattern);
}

/** What every path that a simple glob matches ends in, such as ".md". It is "" for any other glob. */
export function endingOf(pattern: string): string {
  return /^[\w./*-]*$/.test(pattern) ? (pattern.split(/[*/]/).at(-1) ?? "") : "";
}

/** Splits a glob before its first name with a wildcard. `rest` is "" if it has none. */
export function splitGlob(pattern: string): { base: string; rest: string } {
  const names = pattern.split("/");
  const first = names.findIndex((name) => !isLiteral(name));
  if (first < 0) return { base: pattern, rest: "" };
  return { base: names.slice(0, first).join("/"), rest: names.slice(first).join("/") };
}
