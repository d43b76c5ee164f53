export { BasementClient, type BasementClientOptions } from "./client.js";
export {
  type BasementLoaderOptions,
  BasementMemoryLoader,
  BasementSkillsLoader,
  type BasementSkillsLoaderOptions,
} from "./loaders.js";
export type { BasementMemory, BasementSkill } from "./replies.js";
