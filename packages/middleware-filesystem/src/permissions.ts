import { type Backend, DeepError, isWithin, normalizePath } from "@deep/core";
import { z } from "zod";
import { compileGlob, splitGlob } from "./glob.js";

export type Operation = "read" | "write";

export interface FilesystemPermission {
  /** Deleting is a write. Editing is both. */
  operations: readonly Operation[];
  /** Absolute globs, which match dotfiles too. Denying a path with no wildcard denies all that is below it. */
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

  constructor(lists: readonly (readonly FilesystemPermission[])[]) {
    this.#lists = lists
      .filter((rules) => rules.length > 0)
      .map((rules) => rules.flatMap((rule) => rule.paths.map((path) => compileRule(rule, path))));
  }

  get isEmpty(): boolean {
    return this.#lists.length === 0;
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

function compileRule({ operations, mode = "allow" }: FilesystemPermission, path: string): Rule {
  const pattern = path.replace(/\/+/g, "/").replace(/(?<=.)\/$/, "");
  const base = normalizePath(splitGlob(pattern).base);
  const matchesGlob = compileGlob(pattern);
  const matches = (each: string): boolean => matchesGlob(each) || (mode === "deny" && isWithin(each, pattern));
  return { operations, isAllowed: mode === "allow", base, matches };
}
