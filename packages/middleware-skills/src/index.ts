export type { LoadedSkill, SkillsLoader } from "./loader-library.js";
export { createSkillsMiddleware, type SkillsOptions } from "./skills-middleware.js";
export type { SkillMetadata } from "./state.js";
