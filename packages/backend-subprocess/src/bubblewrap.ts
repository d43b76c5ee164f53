import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { BackendError, isWithin } from "@deep/core";
import type { Launch } from "./process-group.js";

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

export const SYSTEM_MOUNTS = readOnlyIfPresent(SYSTEM_PATHS);

/** What it takes to look up a name and to check a certificate. The private keys lie beside these. */
const NETWORK_PATHS = [
  "/etc/hosts",
  "/etc/resolv.conf",
  "/etc/nsswitch.conf",
  "/etc/services",
  "/etc/ssl/certs",
  "/etc/ssl/cert.pem",
  "/etc/ca-certificates",
  "/etc/pki/ca-trust",
  "/etc/pki/tls/certs",
  "/etc/pki/tls/cert.pem",
];

/** Without it, most programs cannot look up "localhost". The host's own file may name other machines. */
const LOOPBACK_HOSTS = "127.0.0.1 localhost\n::1 localhost\n";

export interface Isolation {
  root: string;
  readOnlyPaths: readonly string[];
  /** The host's network, one that bubblewrap is started in, or one for this command alone. */
  network: "host" | "shared" | "own";
}

/** What to put before a program so that it sees only the system, `readOnlyPaths` and `root`. */
export function bubblewrap({ root, readOnlyPaths, network }: Isolation): Pick<Launch, "argv" | "data"> {
  const program = findProgram("bwrap", root);
  if (!program) {
    const message = "The command did not run: isolation needs bubblewrap, and `bwrap` is not on the PATH.";
    throw new BackendError("unavailable", "/", { message });
  }
  const readOnly = (paths: readonly string[]): string[] => paths.flatMap((path) => ["--ro-bind", path, path]);
  const argv = [
    [program, "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session"],
    network === "own" ? [] : ["--share-net"],
    SYSTEM_MOUNTS,
    network === "host" ? readOnlyIfPresent(NETWORK_PATHS) : ["--file", "4", "/etc/hosts"],
    ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"],
    // A later mount covers an earlier one.
    readOnly(readOnlyPaths.filter((path) => !isWithin(path, root))),
    ["--bind", root, root],
    readOnly(readOnlyPaths.filter((path) => isWithin(path, root))),
    ["--chdir", root, "--remount-ro", "/", "--"],
  ].flat();
  return { argv, data: network === "host" ? undefined : LOOPBACK_HOSTS };
}

/** Never from inside the root, where a command could have put a program of that name. */
export function findProgram(name: string, root: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((each) => isAbsolute(each) && !isWithin(each, root));
  return folders.map((folder) => join(folder, name)).find((each) => existsSync(each));
}

function readOnlyIfPresent(paths: readonly string[]): string[] {
  return paths.flatMap((path) => ["--ro-bind-try", path, path]);
}
