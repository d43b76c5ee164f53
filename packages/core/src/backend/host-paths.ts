import { isWithin, normalizePath, parentPaths } from "./paths.js";
import type { Backend, CallOptions } from "./protocol.js";

/**
 * Normalises a path that a person or a model gave. One that names a file of the backend as the host or a command
 * would, such as `/home/ada/project/a.ts`, becomes the backend's own name for that file.
 */
export async function toBackendPath(backend: Backend, given: string, options?: CallOptions): Promise<string> {
  if (!given.startsWith("/")) {
    const directory = await backend.workingDirectory?.(options);
    return normalizePath(directory ? `${directory}/${given}` : given);
  }
  const path = normalizePath(given);
  const mapped = fromShellPath(backend, path) ?? (await backend.fromHostPath?.(path, options)) ?? path;
  if (mapped === path) return path;

  // The root is, say, /app and holds a folder "app", so /app/a.ts can be read both ways.
  const exists = async (each: string): Promise<boolean> => (await backend.stat(each, options)) !== undefined;
  if (await exists(path)) return path;
  const parent = parentPaths(path).at(-1);
  const isNewInParent = parent !== undefined && (await exists(parent)) && !(await exists(mapped));
  return isNewInParent ? path : mapped;
}

function fromShellPath({ shell }: Backend, path: string): string | undefined {
  const root = normalizePath(shell?.root ?? "/");
  return root !== "/" && isWithin(path, root) ? normalizePath(path.slice(root.length)) : undefined;
}
