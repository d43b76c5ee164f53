import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { BackendError, isWithin } from "@deep/core";

/** What programs need in order to start. The rest of /etc may hold secrets. */
const SYSTEM_PATHS = [
  "/usr",
  "/bin",
  "/sbin",
  "/lib",
  "/lib64",
  "/etc/alternatives",
  "/etc/ld.so.cache",
  "/etc/localtime",
];

/** What to put before a program so that it has no network, and sees only the system, `readOnlyPaths` and `root`. */
export function bubblewrap(root: string, readOnlyPaths: readonly string[]): string[] {
  const readOnly = (paths: readonly string[]): string[] => paths.flatMap((path) => ["--ro-bind", path, path]);
  return [
    [findBubblewrap(root), "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session"],
    SYSTEM_PATHS.flatMap((path) => ["--ro-bind-try", path, path]),
    ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"],
    // A later mount covers an earlier one.
    readOnly(readOnlyPaths.filter((path) => !isWithin(path, root))),
    ["--bind", root, root],
    readOnly(readOnlyPaths.filter((path) => isWithin(path, root))),
    ["--chdir", root, "--remount-ro", "/", "--"],
  ].flat();
}

/** Never from inside the root, where a command could have put a program of that name. */
function findBubblewrap(root: string): string {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((each) => isAbsolute(each) && !isWithin(each, root));
  const program = folders.map((folder) => join(folder, "bwrap")).find((each) => existsSync(each));
  if (program) return program;
  const message = "The command did not run: isolation needs bubblewrap, and `bwrap` is not on the PATH.";
  throw new BackendError("unavailable", "/", { message });
}
