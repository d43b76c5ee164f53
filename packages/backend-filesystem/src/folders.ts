import type { Dirent } from "node:fs";
import { readdir } from "node:fs/promises";
import type { CallOptions } from "@deep/core";
import { append, locate } from "./locate.js";

const searches = new WeakMap<object, Map<string, Folders>>();

/** What one search has learnt of the folders under a root, so that it finds and reads each of them once. */
export class Folders {
  readonly root: string;
  /** By path: the folders that their parent's listing showed to be no links. */
  readonly #locations = new Map<string, string>();
  readonly #dirents = new Map<string, Promise<Dirent[]>>();

  constructor(root: string) {
    this.root = root;
  }

  /** Those of the search that the call is part of. Any other call starts with nothing. */
  static for(root: string, { purpose }: CallOptions): Folders {
    if (!purpose || purpose.kind === "edit") return new Folders(root);
    // One search may pass through several backends.
    const byRoot = searches.get(purpose) ?? new Map<string, Folders>();
    const folders = byRoot.get(root) ?? new Folders(root);
    searches.set(purpose, byRoot.set(root, folders));
    return folders;
  }

  note(path: string, location: string): void {
    this.#locations.set(path, location);
  }

  async locate(path: string): Promise<string> {
    return this.#locations.get(path) ?? locate(this.root, path);
  }

  /** Through ".", so that it fails for a folder whose names can be read but whose files cannot be reached. */
  read(location: string): Promise<Dirent[]> {
    const dirents = this.#dirents.get(location) ?? readdir(append(location, "."), { withFileTypes: true });
    this.#dirents.set(location, dirents);
    return dirents;
  }
}
