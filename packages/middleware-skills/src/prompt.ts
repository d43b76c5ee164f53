import type { SkillMetadata } from "./state.js";

const MAX_LISTED_ASSETS = 100;

export const READ_DESCRIPTION = "Read a skill's SKILL.md, or a file in its folder, by its full path.";

export const FIND_DESCRIPTION = "Search all skills by keywords. An empty query lists them.";

export const NO_MATCH = "No skill matches. Try other words, or an empty query.";

export const NOTHING_MORE = "Nothing is at that offset.";

export function cataloguePrompt(
  lines: readonly string[],
  { reader, leftOut }: { reader: string; leftOut: number },
): string {
  const introduction =
    `Skills are instructions for particular tasks. When one fits, first read all of its file with ${reader}, ` +
    "then follow it. Paths in a skill are relative to its folder.";
  const cut = leftOut > 0 ? [`[${leftOut} more are not listed. Search them with find_skills.]`] : [];
  return [introduction, ...lines, ...cut].join("\n");
}

export function skillLine({ name, description, path }: SkillMetadata): string {
  return `- ${name}: ${description} (${/\p{Cc}/u.test(path) ? JSON.stringify(path) : path})`;
}

export function continueNote(offset: number): string {
  return `[Cut here. For the rest, call again with offset ${offset}.]`;
}

export function withAssetList(text: string, assets: readonly string[]): string {
  if (assets.length === 0) return text;
  const more = assets.length > MAX_LISTED_ASSETS ? `, and ${assets.length - MAX_LISTED_ASSETS} more` : "";
  return `${text}\n\n[Files in the skill's folder: ${assets.slice(0, MAX_LISTED_ASSETS).join(", ")}${more}]`;
}

export const notInSkill = (path: string): string => `${path} is in no skill's folder. Use a skill's path as listed.`;

export const noSuchAsset = (path: string): string => `${path} does not exist.`;

export const skillGone = (path: string): string => `${path} is no longer available.`;

export const notText = (path: string): string => `${path} is not a text file.`;

export const tooLarge = (path: string, maxBytes: number): string => `${path} is over the limit of ${maxBytes} bytes.`;
