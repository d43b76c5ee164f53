import type { Backend, BackendOption, Runtime } from "@deep/core";
import { LRUCache } from "lru-cache";
import { describeSkill } from "./describe-skill.js";
import { type Fields, frontmatterOf, parseFrontmatter } from "./frontmatter.js";
import type { SkillFile } from "./state.js";

const MAX_CHARACTERS = 8_000_000;
/** Keys of `configurable` that tell runs apart, and not users. */
const RUN_KEY = /^(?:__|checkpoint_|thread_id$|run_id$)/;

/** Spares reading and parsing files again. It is shared by all threads, so its keys say whose files they are. */
export class SkillCache {
  readonly #files = new LRUCache<string, SkillFile>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: (file, key) => key.length + JSON.stringify(file).length,
  });
  readonly #fields = new LRUCache<string, Fields>({
    maxSize: MAX_CHARACTERS,
    sizeCalculation: (_fields, yaml) => 2 * yaml.length + 1,
  });
  readonly #ids = new WeakMap<object, string>();

  /** Keyed by the text itself, so only someone who has that text gets the result. */
  fieldsOf(text: string): Fields | undefined {
    const yaml = frontmatterOf(text);
    if (yaml === undefined) return undefined;
    const known = this.#fields.get(yaml);
    if (known) return known;
    // A slice of a string keeps the whole of it alive; a copy does not.
    const copy = structuredClone(yaml);
    const fields = parseFrontmatter(copy);
    this.#fields.set(copy, fields);
    return fields;
  }

  /**
   * Names the storage behind `bound`. Two users' files may agree in path, size and time, so a backend that depends on
   * the run counts as the same one only for the same user, store and settings.
   */
  scopeOf(option: BackendOption | undefined, bound: Backend, runtime: Runtime): string | undefined {
    if (typeof option !== "object" || option === bound) return this.#idOf(bound);
    const { userId, store, configurable } = runtime;
    const settings = Object.entries(configurable).filter(([key]) => !RUN_KEY.test(key));
    if (userId === undefined || settings.some(([, value]) => Object(value) === value)) return undefined;
    // LangGraph wraps the store anew for each run.
    const storeId = store && this.#idOf(Reflect.get(store, "store") ?? store);
    return JSON.stringify([this.#idOf(option), storeId, settings.map(([key, value]) => [key, String(value)])]);
  }

  get(scope: string | undefined, path: string): SkillFile | undefined {
    return scope === undefined ? undefined : this.#files.get(`${scope}${path}`);
  }

  /** `text` is unset for a binary file. */
  add(
    scope: string | undefined,
    { path, stamp, text }: Pick<SkillFile, "path" | "stamp"> & { text?: string },
  ): SkillFile {
    const file =
      text === undefined
        ? { path, stamp, problems: ["is not a text file, and was skipped"] }
        : { ...describeSkill(path, this.fieldsOf(text)), stamp };
    if (scope !== undefined && stamp !== undefined) this.#files.set(`${scope}${path}`, file);
    return file;
  }

  #idOf(object: object): string {
    const id = this.#ids.get(object) ?? crypto.randomUUID();
    this.#ids.set(object, id);
    return id;
  }
}
