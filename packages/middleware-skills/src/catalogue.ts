import { byText } from "./library.js";
import { skillLine } from "./prompt.js";
import type { SkillFile, SkillMetadata } from "./state.js";

/** The skills that apply to `agentName`, one to a name, sorted by it. Of two with one name, the later wins. */
export function chooseSkills(
  files: readonly SkillFile[],
  agentName: string | undefined,
): { skills: SkillMetadata[]; warnings: string[] } {
  const skills = new Map<string, SkillMetadata>();
  const warnings: string[] = [];
  for (const { path, skill, problems = [] } of files) {
    if (skill && !appliesTo(skill, agentName)) continue;
    if (problems.length > 0) warnings.push(`${path} ${problems.join("; it ")}.`);
    if (!skill) continue;
    const earlier = skills.get(skill.name);
    if (earlier) warnings.push(`${path} replaces ${earlier.path}, since both are named "${skill.name}".`);
    skills.set(skill.name, skill);
  }
  return { skills: [...skills.values()].toSorted((a, b) => byText(a.name, b.name)), warnings };
}

/** The skills that the model is told of. Later sources come first, so a large pack cannot crowd out a user's own. */
export function listedSkills(files: readonly SkillFile[], agentName: string | undefined): SkillMetadata[] {
  const sourceIndexes = new Map(files.map(({ skill, sourceIndex }) => [skill, sourceIndex]));
  return chooseSkills(files, agentName)
    .skills.filter((skill) => !skill.disableModelInvocation)
    .toSorted((a, b) => (sourceIndexes.get(b) ?? 0) - (sourceIndexes.get(a) ?? 0));
}

function appliesTo({ targetAgents = [] }: SkillMetadata, agentName: string | undefined): boolean {
  if (agentName === undefined || targetAgents.length === 0) return true;
  return targetAgents.includes("*") || targetAgents.includes(agentName);
}

/** The lines of the first skills, as many as fit in `maxCharacters`. */
export function linesWithin(skills: readonly SkillMetadata[], maxCharacters: number): string[] {
  const lines: string[] = [];
  let left = maxCharacters;
  for (const skill of skills) {
    const line = skillLine(skill);
    left -= line.length + 1;
    if (left < 0) break;
    lines.push(line);
  }
  return lines;
}

/** The skills that hold any word of `query`, best first: rare words count most, and twice in a name. */
export function searchSkills(skills: readonly SkillMetadata[], query: string): SkillMetadata[] {
  const segments = [...new Intl.Segmenter("en", { granularity: "word" }).segment(query.toLowerCase())];
  const words = new Set(segments.filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment));
  if (words.size === 0) return [...skills];
  const candidates = skills.map((skill) => ({
    skill,
    text: `${skill.name} ${skill.description}`.toLowerCase(),
    score: 0,
  }));
  for (const word of words) {
    const hits = candidates.filter(({ text }) => text.includes(word));
    for (const hit of hits) hit.score += (hit.skill.name.toLowerCase().includes(word) ? 2 : 1) / hits.length;
  }
  return candidates
    .filter(({ score }) => score > 0)
    .toSorted((a, b) => b.score - a.score)
    .map(({ skill }) => skill);
}
