import { mkdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { type CodingAgent, type CodingAgentOptions, openCodingAgent } from "./coding-agent.js";
import type { Flags } from "./flags.js";
import { readMcpConfig } from "./mcp.js";
import { modelsFrom } from "./models.js";
import { readSettings } from "./settings.js";

export const HOME = process.env.DEEP_HOME || join(homedir(), ".deep-coding-agent");

/** The real path of the folder that `--dir` names. */
export function projectDirOf({ dir = "." }: Flags): string {
  if (!statSync(pathOf(dir), { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${pathOf(dir)} is not a folder.`);
  return realpathSync(pathOf(dir));
}

/** Builds the agent that the flags, the environment and the user's settings describe. */
export async function openProject(
  flags: Flags,
  extras: Pick<CodingAgentOptions, "approve" | "answer" | "tools">,
): Promise<CodingAgent> {
  const [model, ...spares] = modelsFrom(process.env);
  if (!model) throw new Error("A project needs a model. Run: export DEEP_MODEL=anthropic:claude-sonnet-4-6");
  const projectDir = projectDirOf(flags);
  mkdirSync(HOME, { recursive: true, mode: 0o700 });
  const { allow, prices } = await readSettings(join(HOME, "settings.json"));

  return openCodingAgent({
    ...extras,
    models: [model, ...spares],
    projectDir,
    databasePath: join(HOME, "threads.db"),
    mcpServers: flags.mcp ? await readMcpConfig(pathOf(flags.mcp)) : {},
    allow: [...allow, ...(flags.allow ?? [])],
    prices,
  });
}

export async function threadOf(coder: CodingAgent, { resume }: Flags): Promise<string> {
  const threadId = resume ? await coder.lastThread() : crypto.randomUUID();
  if (!threadId) throw new Error("This project has no thread to resume. Start without --resume.");
  return threadId;
}

/** npm runs scripts from the repository's root, and says where it was called. */
function pathOf(path: string): string {
  return resolve(process.env.INIT_CWD ?? ".", path);
}
