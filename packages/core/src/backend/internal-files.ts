import { sha256 } from "@langchain/core/utils/hash";
import { BackendError } from "../errors.js";
import type { Runtime } from "../middleware/types.js";
import { encodeName } from "./paths.js";
import type { Backend } from "./protocol.js";

/** Holds the files that middleware saves for itself. Listings and searches of the root leave it out. */
export const INTERNAL_ROOT = "/.deep";

const MAX_NAME_LENGTH = 128;

/** This thread's directory under `/.deep`. A run with no thread gets one of its own. */
export function internalDirectory({ threadId, invocation }: Runtime): string {
  const name = encodeName(threadId ?? invocation.id);
  return `${INTERNAL_ROOT}/${name.length > MAX_NAME_LENGTH ? `~${sha256(name)}` : name}`;
}

/** Saves text as `name` in this thread's directory, which ignores itself in git, and gives its path. */
export async function saveInternalFile(
  backend: Backend,
  runtime: Runtime,
  { name, text }: { name: string; text: string },
): Promise<string> {
  const directory = internalDirectory(runtime);
  const path = `${directory}/${name}`;
  if (!backend.write) throw new BackendError("read_only", path);
  const { signal } = runtime;
  const utf8 = new TextEncoder();
  const ignoreFile = `${directory}/.gitignore`;
  if (!(await backend.stat(ignoreFile, { signal }))) await backend.write(ignoreFile, utf8.encode("*\n"), { signal });
  await backend.write(path, utf8.encode(text), { signal });
  return path;
}
