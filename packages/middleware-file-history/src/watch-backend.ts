import {
  type Backend,
  BackendError,
  type CallOptions,
  INTERNAL_ROOT,
  isWithin,
  normalizePath,
  type Runtime,
} from "@deep/core";
import { isRefusal } from "./contents.js";
import { changesOfRemove, changesOfWrite, type Site } from "./foresee.js";
import type { Begun, Change, Recorder } from "./recorder.js";
import { UNREACHABLE } from "./sources.js";
import { recordsIn } from "./state-files.js";

interface Watch {
  runtime: Runtime;
  recorder: Recorder;
  source: string;
}

interface Operation<Result> extends CallOptions {
  path: string;
  foresee: (site: Site) => AsyncIterable<Change>;
  apply: () => Promise<Result>;
  /** Whether a change was left unmade by a call that the backend refused. */
  isUnmade: (change: Begun) => Promise<boolean>;
}

/** The methods that change things, each of which first puts on record what it is about to do. */
export function watchBackend(backend: Backend, { runtime, recorder, source }: Watch): Partial<Backend> {
  const write = backend.write?.bind(backend);
  const remove = backend.remove?.bind(backend);
  const execute = backend.execute?.bind(backend);
  const spawn = backend.spawn?.bind(backend);

  async function change<Result>({ path, signal, foresee, apply, isUnmade }: Operation<Result>): Promise<Result> {
    if (isWithin(normalizePath(path), INTERNAL_ROOT)) return apply();
    // One at a time: two subagents that changed a file at once would each take the other's change for a person's.
    // Backends with no name may lie on top of each other, and must not wait for themselves.
    return recorder.alone(source === UNREACHABLE ? crypto.randomUUID() : source, runtime, async () => {
      const begun = await recorder.begin(runtime, (readLimit) => foresee({ backend, source, readLimit, signal }));
      const before = recordsIn(runtime);
      const result = await apply().catch(async (error: unknown) => {
        const unmade: Begun[] = [];
        for (const each of isRefusal(error) ? begun : []) if (await isUnmade(each)) unmade.push(each);
        await recorder.end(runtime, { unmade });
        throw error;
      });
      const after = recordsIn(runtime);
      const inState = begun.filter(({ entry }) => before[entry.path] !== after[entry.path]);
      await recorder.end(runtime, { made: begun, inState });
      return result;
    });
  }

  async function run<Result>(command: string, start: () => Promise<Result>): Promise<Result> {
    const takeBack = await recorder.noteCommand(runtime, command);
    return start().catch(async (error: unknown) => {
      if (error instanceof BackendError && error.code === "denied") await takeBack();
      throw error;
    });
  }

  /** A folder's removal may fail half way. */
  async function isStillThere({ entry }: Begun): Promise<boolean> {
    return Boolean(await backend.stat(entry.path, { signal: runtime.signal }).catch(isRefusal));
  }

  return {
    write:
      write &&
      ((path, bytes, options) =>
        change({
          path,
          signal: options?.signal,
          foresee: (site) => changesOfWrite(site, path, bytes),
          apply: () => write(path, bytes, options),
          isUnmade: async () => true,
        })),
    remove:
      remove &&
      ((path, options) =>
        change({
          path,
          signal: options?.signal,
          foresee: (site) => changesOfRemove(site, path, options?.recursive),
          apply: () => remove(path, options),
          isUnmade: isStillThere,
        })),
    execute: execute && ((command, options) => run(command, () => execute(command, options))),
    spawn: spawn && ((command, options) => run(command, () => spawn(command, options))),
  };
}
