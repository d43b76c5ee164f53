import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { text } from "node:stream/consumers";
import { withTimeLimit } from "@deep/core/kit";
import { findProgram, SYSTEM_MOUNTS } from "./bubblewrap.js";

const START_TIMEOUT_MS = 30_000;

interface Namespaces {
  /** What to put before a program so that it runs in them. */
  enter: string[];
  descriptors: number[];
}

export interface Membership extends Pick<Namespaces, "enter"> {
  leave: () => void;
}

/**
 * By root, because a `backend` function may make a new backend for each call, and a job's server must still be in reach.
 * Backends on one root can already reach each other through its files and sockets.
 */
const networks = new Map<string, { namespaces: Promise<Namespaces>; members: number }>();

/**
 * A network with nothing but a loopback interface, which the commands on one root share so that one can reach a server
 * that another runs. Bubblewrap can make such a network but cannot join one, so `nsenter` does that. It exists only
 * while it has members.
 */
export class PrivateNetwork {
  #hasWorked = false;

  /** Rejects, with the reason, where the system does not allow it. */
  async join(root: string): Promise<Membership> {
    const network = networks.get(root) ?? {
      namespaces: openNamespaces(root, { tryOut: !this.#hasWorked }),
      members: 0,
    };
    networks.set(root, network);
    network.members++;
    const leave = (descriptors: readonly number[]): void => {
      if (--network.members > 0) return;
      networks.delete(root);
      for (const descriptor of descriptors) closeSync(descriptor);
    };
    const { enter, descriptors } = await network.namespaces.catch((error: unknown) => {
      leave([]);
      throw error;
    });
    this.#hasWorked = true;
    return { enter, leave: () => leave(descriptors) };
  }
}

/** Open descriptors keep namespaces alive, so no process has to stay behind for them. */
async function openNamespaces(root: string, { tryOut }: { tryOut: boolean }): Promise<Namespaces> {
  const [bwrap, nsenter] = [findProgram("bwrap", root), findProgram("nsenter", root)];
  if (!bwrap || !nsenter) throw new Error("`nsenter`, from util-linux, is not on the PATH.");
  const descriptors: number[] = [];
  try {
    const flags = ["--unshare-user", "--unshare-net", "--cap-drop", "ALL", ...SYSTEM_MOUNTS];
    const options = await whileRunning([bwrap, ...flags, "--"], (pid) =>
      ["user", "net"].map((kind) => {
        descriptors.push(openSync(`/proc/${pid}/ns/${kind}`, "r"));
        return `--${kind}=/proc/${process.pid}/fd/${descriptors.at(-1)}`;
      }),
    );
    const enter = [nsenter, ...options, "--preserve-credentials", "--"];
    // Some systems let bubblewrap make namespaces, but not inside others.
    if (tryOut) await whileRunning([...enter, bwrap, "--unshare-all", "--share-net", ...SYSTEM_MOUNTS, "--"], () => {});
    return { enter, descriptors };
  } catch (error) {
    for (const descriptor of descriptors) closeSync(descriptor);
    throw error;
  }
}

/** Starts an idle shell under `prefix`, and lets it end once `use` has had its process id. */
async function whileRunning<Result>([program = "", ...args]: string[], use: (pid: number) => Result): Promise<Result> {
  const child = spawn(program, [...args, "/bin/sh", "-c", "echo $$; read -r _"], { env: {} });
  const failure = Promise.all([once(child, "exit"), text(child.stderr)]).then(([, reason]) => {
    throw new Error(reason.trim());
  });
  try {
    const printed = Promise.race([once(child.stdout, "data"), failure]);
    const [pid]: unknown[] = await withTimeLimit({ timeoutMs: START_TIMEOUT_MS }, () => printed);
    return use(Number(String(pid)));
  } finally {
    child.stdin.destroy();
  }
}
