import { checkOptions, type Runtime } from "@deep/core";
import { z } from "zod";
import { readBuiltInSkills, type Skill } from "./built-in-skills.js";
import { BasementClient } from "./client.js";
import { DEFAULT_CACHE_TTL_MS, LoadCache } from "./load-cache.js";
import type { BasementMemory } from "./replies.js";

type Token = string | null | undefined;

export interface BasementLoaderOptions {
  /** The token of the run's user. With none, nothing is loaded from the API. */
  tokenProvider: (runtime: Runtime) => Token | Promise<Token>;
  /** Default: a new client for `BASEMENT_API`. */
  client?: BasementClient;
}

export interface BasementSkillsLoaderOptions extends BasementLoaderOptions {
  /** Folders on this machine with skills for every user. The API's skills win a clash of names. */
  builtInDirs?: readonly string[];
}

const optionsSchema = z.strictObject({
  tokenProvider: z.function(),
  client: z
    .custom((value) => typeof Object(value).getActiveSkills === "function", "Expected a BasementClient")
    .optional(),
});
const skillsOptionsSchema = optionsSchema.extend({ builtInDirs: z.array(z.string().min(1)).optional() });

function warnerOf({ emit }: Runtime): (message: string) => void {
  return (message) => emit({ type: "warning", source: "basement", message });
}

/** A `loader` for `createMemoryMiddleware`: the active memories of the run's user. */
export class BasementMemoryLoader {
  readonly #tokenProvider: BasementLoaderOptions["tokenProvider"];
  readonly #client: BasementClient;

  constructor(options: BasementLoaderOptions) {
    checkOptions("BasementMemoryLoader", optionsSchema, options);
    this.#tokenProvider = options.tokenProvider;
    this.#client = options.client ?? new BasementClient();
  }

  async load(runtime: Runtime): Promise<readonly BasementMemory[]> {
    const token = await this.#tokenProvider(runtime);
    return token ? this.#client.getActiveMemories(token, { signal: runtime.signal, onWarning: warnerOf(runtime) }) : [];
  }
}

/** A `loader` for `createSkillsMiddleware`: the built-in skills, then the active ones of the run's user. */
export class BasementSkillsLoader {
  readonly #tokenProvider: BasementLoaderOptions["tokenProvider"];
  readonly #client: BasementClient;
  readonly #builtInDirs: readonly string[];
  readonly #builtIn = new LoadCache<Skill[]>(DEFAULT_CACHE_TTL_MS);

  constructor(options: BasementSkillsLoaderOptions) {
    checkOptions("BasementSkillsLoader", skillsOptionsSchema, options);
    this.#tokenProvider = options.tokenProvider;
    this.#client = options.client ?? new BasementClient();
    this.#builtInDirs = options.builtInDirs ?? [];
  }

  /** The built-in skills are yielded before the API is asked, so they work while it is down. */
  async *load(runtime: Runtime): AsyncGenerator<Skill> {
    const { signal } = runtime;
    const warn = warnerOf(runtime);
    yield* await this.#builtIn.get("", () => readBuiltInSkills(this.#builtInDirs, warn), signal);

    const token = await this.#tokenProvider(runtime);
    for (const skill of token ? await this.#client.getActiveSkills(token, { signal, onWarning: warn }) : []) {
      const assets: Skill["assets"] = {};
      for (const { path, content, storagePath } of skill.assets) {
        if (content !== undefined) assets[path] = content;
        else if (storagePath) assets[path] = () => this.#client.readAsset(storagePath, { signal });
      }
      yield { ...skill, assets };
    }
  }
}
