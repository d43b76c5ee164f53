import { type Backend, BackendError, isWithin } from "@deep/core";

/** A backend and where it is shown. It translates between the full paths and the backend's own. */
export class Mount {
  readonly path: string;
  readonly backend: Backend;

  constructor(path: string, backend: Backend) {
    this.path = path;
    this.backend = backend;
  }

  isBelow(directory: string): boolean {
    return this.path !== directory && isWithin(this.path, directory);
  }

  ownPath(fullPath: string): string {
    return this.path === "/" ? fullPath : fullPath.slice(this.path.length) || "/";
  }

  fullPath(ownPath: string): string {
    return joinPaths(this.path, ownPath);
  }

  /** Calls the backend with its own name for `path`. An error comes back with the full path. */
  async call<Result>(path: string, use: (backend: Backend, ownPath: string) => Promise<Result>): Promise<Result> {
    try {
      return await use(this.backend, this.ownPath(path));
    } catch (error) {
      throw this.#withFullPath(error);
    }
  }

  /** The backend's results and errors, with full paths. */
  async *stream<Item extends { path: string }>(
    open: (backend: Backend) => AsyncIterable<Item> | Iterable<Item>,
  ): AsyncIterable<Item> {
    try {
      for await (const item of open(this.backend)) yield { ...item, path: this.fullPath(item.path) };
    } catch (error) {
      throw this.#withFullPath(error);
    }
  }

  #withFullPath(error: unknown): unknown {
    if (this.path === "/" || !(error instanceof BackendError) || !error.path.startsWith("/")) return error;
    const path = this.fullPath(error.path);
    const literal = error.path.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
    const mention = new RegExp(`(?<![^\\s"'\`(])${literal}(?=[.,:;]?(?:[\\s"'\`)]|$))`, "g");
    return new BackendError(error.code, path, { message: error.message.replace(mention, () => path), cause: error });
  }
}

/** Both paths must be normalised. */
export function joinPaths(directory: string, path: string): string {
  if (directory === "/") return path;
  return path === "/" ? directory : directory + path;
}
