import { RequestError } from "@agentclientprotocol/sdk";
import { type Backend, BackendError, type CallOptions, errorMessage, INTERNAL_ROOT, isWithin } from "@deep/core";
import type { Editor } from "../editor.js";
import type { Project } from "../project.js";
import { editorDidNotRead, editorDidNotWrite } from "../prompt.js";

const TIMEOUT_MS = 60_000;
const MAX_KNOWN_FILES = 10_000;
const RESOURCE_NOT_FOUND = -32002;

/** A file by both its names. Errors are for the model, and so use `path`. */
export interface HostFile {
  path: string;
  hostPath: string;
}

/** What the editor held when it was last asked. */
interface Known {
  /** Of the text, the last time that the buffer and the disk agreed. */
  savedDigest: string | undefined;
  isUnsaved: boolean;
}

/** The files as the editor has them, saved or not. */
export class Buffers {
  /** The calls of tools whose search could not ask about every file. */
  readonly partialSearches = new Set<string | undefined>();
  readonly #editor: Editor;
  readonly #project: Project;
  readonly #known = new Map<string, Known>();
  #hasWarned = false;

  constructor(editor: Editor, project: Project) {
    this.#editor = editor;
    this.#project = project;
  }

  get canRead(): boolean {
    return this.#editor.capabilities.fs?.readTextFile === true;
  }

  get canWrite(): boolean {
    return this.#editor.capabilities.fs?.writeTextFile === true;
  }

  /** The paths, as the agent has them, of the files that had unsaved changes when they were last read. */
  async unsavedPaths(backend: Backend): Promise<Set<string | undefined>> {
    const unsaved = [...this.#known].filter(([, { isUnsaved }]) => isUnsaved);
    const names = this.#project.seenThrough(backend);
    return new Set(await Promise.all(unsaved.map(([hostPath]) => names.forAgent(hostPath))));
  }

  /** `undefined` for a file that the editor has no business with: one that is not on the host, or a middleware's own. */
  async locate(backend: Backend, path: string, options?: CallOptions): Promise<HostFile | undefined> {
    const hostPath = isWithin(path, INTERNAL_ROOT) ? undefined : await this.#project.locate(backend, path, options);
    return hostPath === undefined ? undefined : { path, hostPath };
  }

  /** `undefined` if the editor does not serve the file, as when it lies outside the project. */
  async read({ path, hostPath }: HostFile, { signal }: CallOptions, isOnDisk: boolean): Promise<string | undefined> {
    const request = { sessionId: this.#editor.sessionId, path: hostPath };
    try {
      return (await this.#editor.request("fs/read_text_file", request, { timeoutMs: TIMEOUT_MS, signal })).content;
    } catch (cause) {
      signal?.throwIfAborted();
      if (!(cause instanceof RequestError)) {
        throw new BackendError("unavailable", path, { message: editorDidNotRead(path, errorMessage(cause)), cause });
      }
      if (isOnDisk && cause.code !== RESOURCE_NOT_FOUND) await this.#warnOnce(hostPath, cause);
      return undefined;
    }
  }

  /** It takes no signal, because a write that has been sent may land whatever becomes of the run. */
  async write({ path, hostPath }: HostFile, content: string): Promise<void> {
    const request = { sessionId: this.#editor.sessionId, path: hostPath, content };
    await this.#editor.request("fs/write_text_file", request, { timeoutMs: TIMEOUT_MS }).catch((cause: unknown) => {
      throw new BackendError("unavailable", path, { message: editorDidNotWrite(path, errorMessage(cause)), cause });
    });
  }

  savedDigestOf({ hostPath }: HostFile): string | undefined {
    return this.#known.get(hostPath)?.savedDigest;
  }

  noteSaved(file: HostFile, savedDigest: string): void {
    this.#note(file, { savedDigest, isUnsaved: false });
  }

  noteUnsaved(file: HostFile): void {
    this.#note(file, { savedDigest: this.savedDigestOf(file), isUnsaved: true });
  }

  #note({ hostPath }: HostFile, known: Known): void {
    this.#known.delete(hostPath);
    this.#known.set(hostPath, known);
    const [oldest = ""] = this.#known.keys();
    if (this.#known.size > MAX_KNOWN_FILES) this.#known.delete(oldest);
  }

  async #warnOnce(hostPath: string, error: RequestError): Promise<void> {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    await this.#editor.warn(`The editor did not give ${hostPath}, so such files are used as saved. ${error.message}`);
  }
}
