import { type Backend, backendFor, type BackendOption, type Entry, isWithin, type Runtime } from "@deep/core";
import { toBackendPath } from "@deep/core/kit";
import { findSkillFiles, mapInParallel } from "./find-skill-files.js";
import { MAX_FRONTMATTER_BYTES } from "./frontmatter.js";
import { failureOf, type Library, LINK_FIX, MAX_FILE_BYTES, type Scan, toText } from "./library.js";
import { notText, tooLarge } from "./prompt.js";
import { SkillCache } from "./skill-cache.js";
import type { SkillFile } from "./state.js";

/** The skills in the folders `sources`. A file is read only if neither the thread nor the cache has it as it is. */
export function backendLibrary(sources: readonly string[], own: BackendOption | undefined): Library {
  const cache = new SkillCache();

  async function scanSource(source: string, runtime: Runtime, previous: readonly SkillFile[]): Promise<Scan> {
    const { signal } = runtime;
    const failures: string[] = [];
    const standIn = (path: string, error: unknown): SkillFile[] => {
      failures.push(failureOf(path, error, runtime));
      return previous.filter((file) => isWithin(file.path, path));
    };
    let folder = source;
    try {
      const backend = backendFor(runtime, own);
      folder = await toBackendPath(backend, source, { signal });
      const root = await backend.stat(folder, { signal });
      if (!root) return { files: [], warnings: [`The source ${source} does not exist.`], failures };

      const { files: entries, failed, outsideLinks, limit } = await findSkillFiles(backend, root, { signal });
      const scope = cache.scopeOf(own ?? runtime.agent.backend, backend, runtime);
      const inThread = new Map(previous.map((file) => [file.path, file]));
      const files = await mapInParallel(entries, async (entry) => {
        const [{ path }, stamp] = [entry, stampOf(entry)];
        const known = [inThread.get(path), cache.get(scope, path)].find((file) => stamp && file?.stamp === stamp);
        try {
          return known ?? cache.add(scope, { path, stamp, text: await readStart(backend, path, runtime) });
        } catch (error) {
          return standIn(path, error);
        }
      });
      const kept = failed.flatMap(({ path, error }) => standIn(path, error));
      const warnings = limit ? [`The search of ${source} left out ${limit}.`] : [];
      warnings.push(
        ...outsideLinks
          .toSorted()
          .map(
            (link) => `${link} is a link that leaves the backend's root, so no skill was loaded from it. ${LINK_FIX}`,
          ),
      );
      return { files: [...files.flat(), ...kept], warnings, failures };
    } catch (error) {
      return { files: standIn(folder, error), warnings: [], failures };
    }
  }

  return {
    async scan(runtime, previous) {
      const scans = await Promise.all(sources.map((source) => scanSource(source, runtime, previous)));
      // Sources may overlap. A file then counts once, in its last place.
      const files = new Map(
        scans
          .flatMap((scan, sourceIndex) => scan.files.map((file) => ({ ...file, sourceIndex })))
          .toReversed()
          .map((file) => [file.path, file]),
      );
      return {
        files: [...files.values()].toReversed(),
        warnings: scans.flatMap(({ warnings }) => warnings),
        failures: scans.flatMap(({ failures }) => failures),
      };
    },
    async read(runtime, { path }) {
      const range = { start: 0, end: MAX_FILE_BYTES + 1 };
      const { bytes } = await backendFor(runtime, own).read(path, { range, signal: runtime.signal });
      if (bytes.length > MAX_FILE_BYTES) throw new Error(tooLarge(path, MAX_FILE_BYTES));
      return toText(bytes) ?? notText(path);
    },
  };
}

function stampOf({ version, size, modifiedAt }: Entry): string | undefined {
  return version ?? (modifiedAt && `${size}@${modifiedAt}`);
}

async function readStart(backend: Backend, path: string, { signal }: Runtime): Promise<string | undefined> {
  const { bytes } = await backend.read(path, { range: { start: 0, end: MAX_FRONTMATTER_BYTES }, signal });
  return toText(bytes, bytes.length === MAX_FRONTMATTER_BYTES);
}
