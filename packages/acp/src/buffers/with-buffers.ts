import { type Backend, type CallOptions, type GrepQuery, type Match, normalizePath, withWriteLock } from "@deep/core";
import { overlayBackend } from "@deep/core/kit";
import type { Buffers } from "./buffers.js";
import { readState } from "./read-file.js";
import { MAX_BUFFER_BYTES } from "./text.js";
import { writeFile } from "./write-file.js";

/** The protocol cannot list the unsaved files, so a search asks about each. An editor may open every one that it is asked. */
const MAX_ASKED_FILES = 200;

const wrappers = new WeakSet<Backend>();

/** `backend`, with the editor's buffers in place of those of its text files that lie on the host. */
export function withBuffers(backend: Backend, buffers: Buffers, toolCallId?: string): Backend {
  const mayBeOnHost = backend.toHostPath !== undefined || backend.forRun !== undefined;
  if (!buffers.canRead || !mayBeOnHost || wrappers.has(backend)) return backend;
  const write = backend.write?.bind(backend);
  const grep = backend.grep?.bind(backend);

  const wrapper = overlayBackend(backend, {
    forRun: (scope) => withBuffers(backend.forRun?.(scope) ?? backend, buffers, scope.toolCallId),

    async read(path, { range, ...options } = {}) {
      const file = await buffers.locate(backend, normalizePath(path), options);
      const isSmall = file && ((await backend.stat(path, options))?.size ?? 0) <= MAX_BUFFER_BYTES;
      const state = isSmall ? await readState({ backend, buffers, file, options }) : undefined;
      const whole = state?.unsaved ?? (state?.saved && state.disk);
      if (!whole) return backend.read(path, { ...options, range });
      return { bytes: whole.bytes.subarray(range?.start, range?.end), version: whole.version };
    },

    write:
      write &&
      (async (path, bytes, { ifVersion, ...options } = {}) => {
        const file = await buffers.locate(backend, normalizePath(path), options);
        if (!file) return write(path, bytes, { ...options, ifVersion });
        return withWriteLock({ scope: `editor:${file.hostPath}`, path: file.path, ...options }, (signal) =>
          writeFile({ backend, buffers, file, options: { signal }, write, bytes }, ifVersion),
        );
      }),

    // The backend's own search sees only what is saved, so it must rule out no file whose buffer may match.
    grep:
      grep &&
      async function* (query: GrepQuery, options?: CallOptions): AsyncIterable<Match> {
        if (query.paths.length <= MAX_ASKED_FILES) return yield* query.paths.map((path) => ({ path }));
        buffers.partialSearches.add(toolCallId);
        const unsaved = await buffers.unsavedPaths(backend);
        yield* query.paths.filter((path) => unsaved.has(path)).map((path) => ({ path }));
        yield* grep({ ...query, paths: query.paths.filter((path) => !unsaved.has(path)) }, options);
      },
  });
  wrappers.add(wrapper);
  return wrapper;
}
