import { BackendError, DeepError, encodeName } from "@deep/core";
import type { Owner, SupabaseStorageBackendOptions } from "./options.js";

/** A server that keeps its objects on a disk fails on a longer name. */
const MAX_NAME_LENGTH = 255;

const ESCAPE = /=u([\da-f]{4})/g;

/**
 * What the server refuses; `?`, a final space and dot names, which the SDK's URLs lose; text that reads as an escape;
 * and the name of the dashboard's placeholder. Every other key is its path, so files that others uploaded open too.
 */
const UNSAFE = /[^\w !$&'()*+,.:;=@-]| $|=(?=u[\da-f]{4})|^\.(?=\.?$|emptyFolderPlaceholder$)/g;

/** Holds uploads until they are moved into place. It reads as NUL, so no path leads to it. */
export const STAGING_FOLDER = "=u0000";

function escapeName(name: string): string {
  return name.replace(UNSAFE, (unit) => `=u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The folder that holds this owner's files. The user comes first, which is where storage policies look for one. */
export function rootKey(namespace: SupabaseStorageBackendOptions["namespace"], owner: Owner): string {
  if (!namespace) {
    if (owner.userId !== undefined) return `${encodeName(owner.userId)}/${encodeName(owner.mount)}`;
    const fixes = "Pass `configurable.user_id` with the run, or give the backend a `namespace` for all to share.";
    throw new DeepError(
      "invalid_options",
      `A SupabaseStorageBackend keeps users apart, and there is no user. ${fixes}`,
    );
  }
  const names = typeof namespace === "function" ? namespace(owner) : namespace;
  if (!Array.isArray(names) || names.length === 0 || !names.every((name) => typeof name === "string" && name !== "")) {
    const message = `The SupabaseStorageBackend's \`namespace\` gave ${JSON.stringify(names)}, not a list of names.`;
    throw new DeepError("invalid_options", `${message} If it needs the user, pass \`configurable.user_id\`.`);
  }
  return names.map(escapeName).join("/");
}

export function keyOf(root: string, path: string): string {
  if (path === "/") return root;
  const names = path.split("/").map(escapeName);
  if (names.every(({ length }) => length <= MAX_NAME_LENGTH)) return root + names.join("/");
  const limit = `${MAX_NAME_LENGTH} characters, where each that is not plain ASCII counts as 6`;
  throw new BackendError("invalid_path", path, { message: `${path} has a name longer than ${limit}.` });
}

/** `undefined` for a key that no path leads to, such as a placeholder or an upload in progress. */
export function pathOf(root: string, key: string): string | undefined {
  const names: string[] = [];
  for (const escaped of key.slice(root.length + 1).split("/")) {
    const name = escaped.replace(ESCAPE, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
    if (escapeName(name) !== escaped || /^\.{0,2}$|\//.test(name) || name.includes("\0")) return undefined;
    names.push(name);
  }
  return `/${names.join("/")}`;
}
