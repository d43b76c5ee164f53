import {
  appendSystemPrompt,
  type BackendOption,
  checkOptions,
  DeepError,
  defineMiddleware,
  type Middleware,
  type ModelRequest,
  normalizePath,
  optionKinds,
  type Runtime,
  type Tool,
} from "@deep/core";
import { omitPayload } from "@langchain/core/tracers/tracer_langchain";
import { z } from "zod";
import { backendLibrary } from "./backend-library.js";
import { chooseSkills, linesWithin, listedSkills } from "./catalogue.js";
import { loaderLibrary, type SkillsLoader } from "./loader-library.js";
import { cataloguePrompt } from "./prompt.js";
import { type SkillMetadata, type Snapshot, stateSchema } from "./state.js";
import { createFindSkillsTool, createReadSkillTool } from "./tools.js";

const MAX_WARNINGS = 20;

export interface SkillsOptions {
  /** Folders of skills. Of two skills with one name, the later wins, and later sources are listed first. */
  sources?: readonly string[];
  /** Default: the agent's. */
  backend?: BackendOption;
  /** Wins over `sources` and `backend`. */
  loader?: SkillsLoader;
  /** Leaves out skills whose `target_agents` name only others. By default none is left out. */
  agentName?: string;
  /** Whether to look for changes at each run. Default `true`; `false` keeps the first load for the whole thread. */
  reload?: boolean;
  /** For the catalogue in the prompt. Default 16,000. The model can search for the skills that do not fit. */
  maxCharacters?: number;
}

const optionsSchema = z
  .strictObject({
    sources: z.array(z.string().min(1)).optional(),
    backend: optionKinds.backend.optional(),
    loader: optionKinds.having("load", "an object with a load method").optional(),
    agentName: z.string().min(1).optional(),
    reload: z.boolean().optional(),
    maxCharacters: z.int().positive().optional(),
  })
  .refine(({ sources, loader }) => sources ?? loader, "Pass `sources` or a `loader`");

/** Lists skills in the system prompt, for the model to read when it needs one. They load at the start of a run. */
export function createSkillsMiddleware(
  options: SkillsOptions,
): Middleware<
  typeof stateSchema,
  Middleware["contextSchema"],
  readonly (Tool | ReturnType<typeof createReadSkillTool | typeof createFindSkillsTool>)[]
> {
  checkOptions("createSkillsMiddleware", optionsSchema, options);
  const { sources = [], backend, loader, agentName, reload = true, maxCharacters = 16_000 } = options;
  const library = loader ? loaderLibrary(loader) : backendLibrary(sources.map(normalizePath), backend);

  const catalogues = new WeakMap<Snapshot, SkillMetadata[]>();
  function catalogueOf(snapshot: Snapshot): SkillMetadata[] {
    const skills = catalogues.get(snapshot) ?? listedSkills(snapshot.files, agentName);
    catalogues.set(snapshot, skills);
    return skills;
  }
  // `stateSchema` declares this key.
  const skillsOf = (runtime: Runtime): SkillMetadata[] => catalogueOf(runtime.readState("_skills") as Snapshot);

  const findSkills = createFindSkillsTool(skillsOf);
  // On the agent's own backend, only `read_file` reads: another tool would get round its permissions.
  const readSkill = (loader ?? backend) && createReadSkillTool(library, skillsOf);

  function needsOwnReader({ tools, runtime }: ModelRequest): boolean {
    if (!backend || loader) return loader !== undefined;
    const agentBackend = runtime.agent.backend ?? backend;
    return agentBackend !== backend || !hasReadFile(tools);
  }

  return defineMiddleware({
    name: "skills",
    stateSchema,
    tools: readSkill ? [readSkill, findSkills] : [findSkills],
    tracePolicy: { processInputs: omitPayload },
    onBuild(agent) {
      if (readSkill || (agent.backend && hasReadFile(agent.tools))) return;
      const message = agent.backend
        ? '"skills" needs "filesystem" to open SKILL.md files. Add createFilesystemMiddleware() to the list.'
        : '"skills" has no backend. Pass `backend` to it or to the agent.';
      throw new DeepError("invalid_options", message);
    },
    async beforeAgent({ _skills: saved, skillsMetadata: savedSkills }, runtime) {
      const { userId } = runtime;
      // Several users may write in one thread.
      const previous = saved.userId === userId ? saved : undefined;
      const { files, failures, ...scan } =
        !reload && previous?.isComplete
          ? { ...previous, failures: [] }
          : await library.scan(runtime, previous?.files ?? []);
      const { skills, ...choice } = chooseSkills(files, agentName);
      const warnings = [...new Set([...scan.warnings, ...choice.warnings])];
      const given = new Set(previous?.warnings);
      warn(runtime, [...failures, ...warnings.filter((warning) => !given.has(warning))]);

      const _skills: Snapshot = { version: 1, userId, isComplete: failures.length === 0, files, warnings };
      if (JSON.stringify([_skills, skills]) === JSON.stringify([saved, savedSkills])) return undefined;
      // The caller gets a copy, since the cache holds the same objects for other threads.
      return { _skills, skillsMetadata: structuredClone(skills) };
    },
    wrapModelCall(request, handler) {
      const skills = catalogueOf(request.state._skills);
      const lines = linesWithin(skills, maxCharacters);
      const leftOut = skills.length - lines.length;
      const reader = skills.length > 0 && needsOwnReader(request) ? "read_skill" : "read_file";
      const unneeded: unknown[] = [leftOut === 0 && findSkills.name, reader === "read_file" && readSkill?.name];
      const tools = request.tools.filter(({ name }) => !name || !unneeded.includes(name));
      const text = skills.length > 0 ? cataloguePrompt(lines, { reader, leftOut }) : "";
      return handler(appendSystemPrompt({ ...request, tools }, text));
    },
  });
}

function hasReadFile(tools: readonly Tool[]): boolean {
  return tools.some(({ name }) => name === "read_file");
}

function warn({ emit }: Runtime, warnings: readonly string[]): void {
  const more = warnings.length > MAX_WARNINGS ? [`${warnings.length - MAX_WARNINGS} more warnings were left out.`] : [];
  for (const message of [...warnings.slice(0, MAX_WARNINGS), ...more])
    emit({ type: "warning", source: "skills", message });
}
