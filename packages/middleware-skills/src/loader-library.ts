import { encodeName, normalizePath, type Runtime } from "@deep/core";
import { z } from "zod";
import { describeSkill } from "./describe-skill.js";
import { failureOf, folderOf, type Library, MAX_SKILLS, type Scan, toText } from "./library.js";
import { noSuchAsset, notText, skillGone, withAssetList } from "./prompt.js";
import { SkillCache } from "./skill-cache.js";
import type { SkillMetadata } from "./state.js";

/** Fields that are left out are taken from the frontmatter of `content`. */
export interface LoadedSkill extends Partial<Omit<SkillMetadata, "path" | "metadata">> {
  /** The text of its `SKILL.md`. */
  content: string;
  /** The folder that the model is shown. Default `/skills/<name>`. */
  path?: string;
  metadata?: Record<string, unknown>;
  /** Its other files, by their paths inside the folder. A function is called when the model asks for that file. */
  assets?: Record<string, string | (() => Promise<string | Uint8Array>)>;
}

/** Supplies skills from somewhere other than a backend. */
export interface SkillsLoader {
  /**
   * Called at the start of a run, and whenever the model reads from a skill. Later skills win a clash of names.
   * A throw is a warning, and what was yielded before it still counts.
   */
  load(runtime: Runtime): Promise<readonly LoadedSkill[]> | AsyncIterable<LoadedSkill>;
}

const MAX_FOLDER_LENGTH = 200;

const loadedSkill = z.object({
  content: z.string(),
  name: z.string().optional(),
  path: z.string().optional(),
  assets: z.record(z.string(), z.union([z.string(), z.function()])).optional(),
});

/** The skills of a loader. Bodies and assets stay with the loader, and out of the thread's state. */
export function loaderLibrary(loader: SkillsLoader): Library {
  const cache = new SkillCache();

  /** Gives each skill a folder of its own, in a way that comes out the same at each load. */
  async function* load(runtime: Runtime): AsyncGenerator<{ path: string; loaded: LoadedSkill }> {
    const taken = new Set<string>();
    for await (const loaded of await loader.load(runtime)) {
      const { error } = loadedSkill.safeParse(loaded);
      if (error) throw new Error(`Its skill number ${taken.size + 1} is not valid.\n${z.prettifyError(error)}`);
      if (taken.size === MAX_SKILLS) throw new Error(`It has more than ${MAX_SKILLS} skills.`);
      const typed = loaded.name ?? cache.fieldsOf(loaded.content)?.name;
      const name = typeof typed === "string" ? encodeName(typed).slice(0, MAX_FOLDER_LENGTH) : "skill";
      const wanted = folderFrom(loaded.path) ?? `/skills/${name}`;
      let folder = taken.has(wanted) ? `${wanted}/${name}` : wanted;
      while (taken.has(folder)) folder += `-${taken.size}`;
      taken.add(folder);
      yield { path: `${folder}/SKILL.md`, loaded };
    }
  }

  return {
    async scan(runtime, previous) {
      const scan: Scan = { files: [], warnings: [], failures: [] };
      try {
        for await (const { path, loaded } of load(runtime)) {
          const given = Object.entries(loaded).filter(([, value]) => value !== undefined && value !== "");
          const fields = Object.fromEntries(given.map(([key, value]) => [toKebabCase(key), value]));
          scan.files.push(describeSkill(path, { ...cache.fieldsOf(loaded.content), ...fields }));
        }
      } catch (error) {
        scan.failures.push(failureOf("The loader", error, runtime));
        const fresh = new Set(scan.files.map(({ path }) => path));
        scan.files.push(...previous.filter(({ path }) => !fresh.has(path)));
      }
      return scan;
    },
    async read(runtime, { skillPath, path }) {
      for await (const each of load(runtime)) {
        if (each.path !== skillPath) continue;
        const assets = new Map(
          Object.entries(each.loaded.assets ?? {}).map(([name, asset]) => [name.replace(/^\.?\//, ""), asset]),
        );
        if (path === skillPath) return withAssetList(each.loaded.content, [...assets.keys()]);
        const asset = assets.get(path.slice(folderOf(skillPath).length + 1));
        if (asset === undefined) throw new Error(withAssetList(noSuchAsset(path), [...assets.keys()]));
        return toText(typeof asset === "string" ? asset : await asset()) ?? notText(path);
      }
      throw new Error(skillGone(skillPath));
    },
  };
}

function folderFrom(path = ""): string | undefined {
  try {
    return normalizePath(path).replace(/\/(?:skill\.md)?$/i, "") || undefined;
  } catch {
    // The folder is only a label, so another will do.
    return undefined;
  }
}

function toKebabCase(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
