import { readlink, realpath } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { BackendError } from "@deep/core";
import { errnoOf, ignoreMissing } from "./disk-errors.js";

const MAX_LINKS = 40;

/** Where a normalised path is on the host, with every link followed. Throws `denied` if any step leaves the root. */
export async function locate(root: string, path: string): Promise<string> {
  const plain = join(root, path);
  if (isInside(plain, root) && (await realpath(plain).catch(() => undefined)) === plain) return plain;

  // Step by step, so that the outcome never depends on what exists beyond a link that leaves.
  let location = root;
  for (const name of path.split("/").slice(1)) {
    location = await followLinks(join(location, name));
    if (!isInside(location, root)) {
      throw new BackendError("denied", path, { message: `${path} follows a link that leaves the root.` });
    }
  }
  return location;
}

/** Like `realpath`, but the end of the path, or of a link's target, need not exist. */
export async function followLinks(location: string, budget = { links: MAX_LINKS }): Promise<string> {
  const real = await realpath(location).catch(ignoreMissing);
  if (real !== undefined || dirname(location) === location) return real ?? location;
  const parent = await followLinks(dirname(location), budget);
  const own = join(parent, basename(location));
  const target = await readlink(own).catch((error) => (errnoOf(error) === "EINVAL" ? undefined : ignoreMissing(error)));
  if (target === undefined) return own;
  if (budget.links-- === 0) throw Object.assign(new Error("Too many links"), { code: "ELOOP" });
  return followLinks(resolve(parent, target), budget);
}

/** Like `join` for one name, without the cost of normalising what is normal already. */
export function append(directory: string, name: string, separator: string = sep): string {
  return directory.endsWith(separator) ? directory + name : directory + separator + name;
}

export function isInside(location: string, directory: string): boolean {
  return location === directory || location.startsWith(directory.endsWith(sep) ? directory : directory + sep);
}
