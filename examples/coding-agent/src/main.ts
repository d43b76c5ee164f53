import { mkdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { errorMessage } from "@deep/core";
import { createAsk } from "./approvals.js";
import { openCodingAgent } from "./coding-agent.js";
import { converse } from "./conversation.js";
import { readMcpConfig } from "./mcp.js";
import { modelsFrom } from "./models.js";
import { Screen } from "./screen.js";
import { tour } from "./tour/tour.js";

const USAGE = `npm start                 mend a small sample project, with DEEP_MODEL or else a script
npm start -- --dir PATH   work with you on a project; needs DEEP_MODEL
  --resume                go on with that project's latest thread
  --mcp FILE              start the MCP servers that FILE lists
  --yes                   approve every change and command`;

async function main(): Promise<boolean> {
  const [flag, text] = [{ type: "boolean", default: false }, { type: "string" }] as const;
  const { dir, mcp, resume, yes, help } = parseArgs({
    options: { dir: text, mcp: text, resume: flag, yes: flag, help: flag },
  }).values;
  const screen = new Screen(process.stdout);
  if (help || (dir === undefined && (resume || mcp))) {
    screen.lines(USAGE);
    return help;
  }
  const models = modelsFrom(process.env);
  if (dir === undefined) return tour(models, screen);

  const [model, ...spares] = models;
  if (!model) throw new Error("--dir needs a model. Run: export DEEP_MODEL=anthropic:claude-sonnet-4-6");
  // npm runs scripts from the repository's root, and says where it was called.
  const pathOf = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path);
  if (!statSync(pathOf(dir), { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${pathOf(dir)} is not a folder.`);
  const home = process.env.DEEP_HOME ?? join(homedir(), ".deep-coding-agent");
  mkdirSync(home, { recursive: true, mode: 0o700 });

  const coder = await openCodingAgent({
    models: [model, ...spares],
    projectDir: realpathSync(pathOf(dir)),
    databasePath: join(home, "threads.db"),
    mcpServers: mcp ? await readMcpConfig(pathOf(mcp)) : {},
    ask: createAsk(screen, { approvesAll: yes }),
  });
  return converse(coder, screen, { resume }).finally(() => coder.close());
}

try {
  process.exitCode = (await main()) ? 0 : 1;
} catch (error) {
  console.error(errorMessage(error));
  process.exitCode = 1;
}
