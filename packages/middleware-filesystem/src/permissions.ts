import { isDeepStrictEqual } from "node:util";
import { type Backend, type CallOptions, DeepError, isWithin, normalizePath } from "@deep/core";
import { z } from "zod";
import { compileGlob, splitGlob } from "./glob.js";

export type Operation = "read" | "write";

export interface FilesystemPermission {
  /** Deleting is a write. Editing is both. */
  operations: readonly Operation[];
  /**
   * Absolute globs, which match dotfiles too. Denying a path with no wildcard denies all that is below it. Denying a
   * host path under the backend's root denies that file under both its names.
   */
  paths: readonly string[];
  /** Default "allow". */
  mode?: "allow" | "deny";
}

export const ruleSchema = z.strictObject({
  operations: z.array(z.enum(["read", "write"])).min(1),
  paths: z
    .array(
      z
        .string()
        .max(4096)
        .startsWith("/")
        .refine((path) => !/\/\.\.?(\/|$)|\0/.test(path), 'Must not hold "." or ".."'),
    )
    .min(1),
  mode: z.enum(["allow", "deny"]).optional(),
});

interface Rule {
  operations: readonly Operation[];
  isAllowed: boolean;
  /** Everything that the rule matches is within this path. */
  base: string;
  matches: (path: string) => boolean;
}

/** Lists of rules, each of which must allow. It judges paths as they are spelled; `Workspace` follows the links. */
export class Permissions {
  /** Only those that have rules. */
  readonly #lists: Rule[][];
  readonly #written: readonly (readonly FilesystemPermission[])[];

  constructor(lists: readonly (readonly FilesystemPermission[])[]) {
    this.#written = lists;
    this.#lists = lists
      .filter((rules) => rules.length > 0)
      .map((rules) => rules.flatMap((rule) => rule.paths.map((path) => compileRule(rule, path))));
  }

  get isEmpty(): boolean {
    return this.#lists.length === 0;
  }

  /**
   * The rules as they hold on `backend`. Calls are judged by the backend's own paths, which a rule on a host path would
   * never match. With the root at /app, "/app/a" can be read both ways, so a list must allow under both readings.
   */
  async on(backend: Backend, options: CallOptions): Promise<Permissions> {
    const translate = async (rule: FilesystemPermission): Promise<FilesystemPermission> => ({
      ...rule,
      paths: await Promise.all(rule.paths.map((path) => toOwnPattern(backend, path, options))),
    });
    const translated = await Promise.all(this.#written.map((rules) => Promise.all(rules.map(translate))));
    const added = translated.filter((rules, index) => !isDeepStrictEqual(rules, this.#written[index]));
    return added.length === 0 ? this : new Permissions([...this.#written, ...added]);
  }

  allows(operation: Operation, path: string): boolean {
    if (this.isEmpty) return true;
    const applies = (rule: Rule): boolean => rule.operations.includes(operation) && rule.matches(path);
    return this.#lists.every((rules) => rules.find(applies)?.isAllowed ?? true);
  }

  /** Whether a directory may be read, or lies on the way to something that may. */
  allowsEntering(directory: string): boolean {
    const leadsIn = ({ isAllowed, base }: Rule): boolean =>
      isAllowed && (isWithin(base, directory) || isWithin(directory, base));
    const applies = (rule: Rule): boolean =>
      rule.operations.includes("read") && (rule.matches(directory) || leadsIn(rule));
    return this.#lists.every((rules) => rules.find(applies)?.isAllowed ?? true);
  }

  /** Throws if the backend's commands could reach a path that a rule is about. */
  assertHoldAgainstShell(backend: Backend): void {
    if (!backend.execute) return;
    const unreachable = backend.shell?.unreachable?.map(normalizePath) ?? [];
    const exposed = this.#lists.flat().find(({ base }) => !unreachable.some((path) => isWithin(base, path)));
    if (!exposed) return;
    throw new DeepError(
      "invalid_options",
      `\`permissions\` cannot hold, because commands can reach ${exposed.base}. Leave "execute" out of the filesystem ` +
        "middleware's `tools`, or keep every rule under a mount that commands cannot see.",
    );
  }
}

/** Unlike `toBackendPath`, it does not ask what exists, since the model could then lift a rule by making a file. */
async function toOwnPattern(backend: Backend, written: string, options: CallOptions): Promise<string> {
  const pattern = written.replace(/\/+/g, "/");
  const root = normalizePath(backend.shell?.root ?? "/");
  if (root !== "/" && isWithin(pattern, root)) return pattern.slice(root.length) || "/";
  return (await backend.fromHostPath?.(pattern, options)) ?? written;
}

function compileRule({ operations, mode = "allow" }: FilesystemPermission, path: string): Rule {
  const pattern = path.replace(/\/+/g, "/").replace(/(?<=.)\/$/, "");
  const base = normalizePath(splitGlob(pattern).base);
  const matchesGlob = compileGlob(pattern);
  const matches = (each: string): boolean => matchesGlob(each) || (mode === "deny" && isWithin(each, pattern));
  return { operations, isAllowed: mode === "allow", base, matches };
}
