import { type DefinedTool, defineTool, isWithin, normalizePath, type Runtime } from "@deep/core";
import { sliceWhole } from "@deep/core/kit";
import { z } from "zod";
import { linesWithin, searchSkills } from "./catalogue.js";
import { folderOf, type Library } from "./library.js";
import { continueNote, FIND_DESCRIPTION, NO_MATCH, NOTHING_MORE, notInSkill, READ_DESCRIPTION } from "./prompt.js";
import type { SkillMetadata } from "./state.js";

const PAGE_CHARACTERS = 40_000;
const RESULT_CHARACTERS = 8000;
const MAX_QUERY_LENGTH = 1000;

type SkillsOf = (runtime: Runtime) => readonly SkillMetadata[];

const offset = z.int().min(0).default(0);

/** Reads from the folders of the thread's skills, and from nowhere else. */
export function createReadSkillTool(
  library: Library,
  skillsOf: SkillsOf,
): DefinedTool<"read_skill", { path: string; offset?: number }> {
  return defineTool({
    name: "read_skill",
    strict: true,
    description: READ_DESCRIPTION,
    schema: z.object({ path: z.string(), offset }),
    aliases: { file_path: "path" },
    async run(args, runtime) {
      const path = normalizePath(args.path);
      const around = skillsOf(runtime).filter((skill) => isWithin(path, folderOf(skill.path)));
      const [innermost] = around.toSorted((a, b) => folderOf(b.path).length - folderOf(a.path).length);
      if (!innermost) throw new Error(notInSkill(path));
      const rest = (await library.read(runtime, { skillPath: innermost.path, path })).slice(args.offset);
      if (rest.length <= PAGE_CHARACTERS) return rest || NOTHING_MORE;
      const page = sliceWhole(rest, 0, PAGE_CHARACTERS);
      return `${page}\n${continueNote(args.offset + page.length)}`;
    },
  });
}

export function createFindSkillsTool(
  skillsOf: SkillsOf,
): DefinedTool<"find_skills", { query: string; offset?: number }> {
  return defineTool({
    name: "find_skills",
    strict: true,
    description: FIND_DESCRIPTION,
    schema: z.object({ query: z.string().max(MAX_QUERY_LENGTH), offset }),
    run(args, runtime) {
      const matches = searchSkills(skillsOf(runtime), args.query);
      if (matches.length === 0) return NO_MATCH;
      const lines = linesWithin(matches.slice(args.offset), RESULT_CHARACTERS);
      const end = args.offset + lines.length;
      return [...lines, ...(end < matches.length ? [continueNote(end)] : [])].join("\n") || NOTHING_MORE;
    },
  });
}
