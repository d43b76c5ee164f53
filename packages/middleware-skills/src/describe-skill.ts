import { clip } from "@deep/core/kit";
import { type Fields, isFields } from "./frontmatter.js";
import type { SkillFile, SkillMetadata } from "./state.js";

const MAX_NAME_LENGTH = 64;
const MAX_DESCRIPTION_LENGTH = 1024;
const MAX_COMPATIBILITY_LENGTH = 500;
/** A name over the spec's limit is kept whole up to this, so that two long names stay apart. */
const MAX_KEPT_NAME_LENGTH = 255;
const VALID_NAME = /^[\p{Ll}\p{Lo}\p{Nd}]+(?:-[\p{Ll}\p{Lo}\p{Nd}]+)*$/u;

/** Checks fields against the Agent Skills spec. Only a skill with no description is left out. */
export function describeSkill(path: string, fields: Fields | undefined): SkillFile {
  if (!fields) return { path, problems: ["does not start with frontmatter between two --- lines, and was skipped"] };
  const description = lineOf(fields.description);
  if (!description) return { path, problems: ["has no description, and was skipped"] };

  const folder = lineOf(path.split("/").at(-2));
  const typedName = lineOf(fields.name)?.replace(/^[“‘„](.+)[”’“]$/, "$1");
  const name = shorten(typedName ?? folder ?? "skill", MAX_KEPT_NAME_LENGTH);
  const compatibility = lineOf(fields.compatibility);
  const problems = [
    !typedName && "has no name, so it takes its folder's",
    (name.length > MAX_NAME_LENGTH || !VALID_NAME.test(name)) &&
      `has the name "${name}", which should be at most ${MAX_NAME_LENGTH} lower-case letters, digits and hyphens`,
    folder && folder.normalize() !== name.normalize() && `has the name "${name}", which is not its folder's`,
    description.length > MAX_DESCRIPTION_LENGTH && `has its description cut to ${MAX_DESCRIPTION_LENGTH} characters`,
  ].filter((problem) => typeof problem === "string");

  const metadata = isFields(fields.metadata) ? fields.metadata : undefined;
  const listed = (key: string): unknown => fields[key] ?? metadata?.[key] ?? metadata?.[key.replace("-", "_")];
  const skill: SkillMetadata = {
    name,
    description: shorten(description, MAX_DESCRIPTION_LENGTH),
    path,
    license: lineOf(fields.license),
    compatibility: compatibility && shorten(compatibility, MAX_COMPATIBILITY_LENGTH),
    metadata: metadata && Object.fromEntries(Object.entries(metadata).map(([key, value]) => [key, textOf(value)])),
    // A tool may have a pattern with spaces, as in "Bash(git add:*)".
    allowedTools: listOf(listed("allowed-tools"), /(?:\([^()]*\)|[^\s,])+/g),
    targetAgents: listOf(listed("target-agents"), /[^\s,[\]"']+/g),
    disableModelInvocation: /^(?:true|yes|on)$/i.test(textOf(fields["disable-model-invocation"])) || undefined,
  };
  for (const [key, value] of Object.entries(skill)) if (value === undefined) Reflect.deleteProperty(skill, key);
  return problems.length > 0 ? { path, skill, problems } : { path, skill };
}

/** On one line, so that no skill's text can pass for another line of the catalogue. */
function lineOf(value: unknown): string | undefined {
  return (typeof value === "string" && value.replace(/[\s\p{Cc}]+/gu, " ").trim()) || undefined;
}

function textOf(value: unknown): string {
  try {
    return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  } catch {
    // YAML's aliases can make a value hold itself.
    return "";
  }
}

function listOf(value: unknown, item: RegExp): string[] | undefined {
  if (Array.isArray(value)) return value.map(textOf);
  return typeof value === "string" ? [...(value.match(item) ?? [])] : undefined;
}

function shorten(text: string, length: number): string {
  return text.length > length ? clip(text, length - 1) : text;
}
