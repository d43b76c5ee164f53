import { realpath } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import type { Backend, CallOptions } from "@deep/core";
import { toBackendPath } from "@deep/core/kit";

/** Translates between the agent's names for files and the editor's. Each gives `undefined` where there is no such name. */
export interface FileNames {
  /** Takes a path as the model wrote it. */
  forEditor(given: unknown): Promise<string | undefined>;
  forAgent(hostPath: string): Promise<string | undefined>;
}

/** The folder that is open in the editor. */
export class Project {
  readonly #cwd: string;
  readonly #realCwd: string;

  private constructor(cwd: string, realCwd: string) {
    this.#cwd = cwd;
    this.#realCwd = realCwd;
  }

  static async open(cwd: string): Promise<Project> {
    return new Project(cwd, await realpath(cwd));
  }

  /** Where a backend's file lies on the host. If the editor reached the folder by a link, it knows only that spelling. */
  async locate(backend: Backend, path: string, options?: CallOptions): Promise<string | undefined> {
    const hostPath = await backend.toHostPath?.(path, options);
    return hostPath && moved(hostPath, { from: this.#realCwd, to: this.#cwd });
  }

  /** A path that the backend refuses has no name: the tool that is called with it says why. */
  seenThrough(backend: Backend | undefined): FileNames {
    return {
      forEditor: async (given) => {
        if (!backend?.toHostPath || typeof given !== "string") return undefined;
        return toBackendPath(backend, given)
          .then((path) => this.locate(backend, path))
          .catch(() => undefined);
      },
      forAgent: async (hostPath) =>
        backend?.fromHostPath?.(moved(hostPath, { from: this.#cwd, to: this.#realCwd })).catch(() => undefined),
    };
  }
}

function moved(path: string, { from, to }: { from: string; to: string }): string {
  const inside = relative(from, path);
  return isAbsolute(inside) || inside.split(sep)[0] === ".." ? path : join(to, inside);
}
