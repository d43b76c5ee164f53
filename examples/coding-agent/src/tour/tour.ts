import { spawnSync } from "node:child_process";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { ChatModel } from "@deep/core";
import { openCodingAgent } from "../coding-agent.js";
import { approvingAll, nobody } from "../person.js";
import type { Screen } from "../screen.js";
import { showRun } from "../show-run.js";
import { scriptedModels } from "./scripted-models.js";

const TASK = "A test in this project fails. Fix the code, and show that the tests pass.";
const SCRIPTED =
  "No model is set, so the model's replies and token counts are SCRIPTED. The rest is real:\n" +
  "the files, the shell, the tests, the subagents, the MCP server and the database.\n" +
  "For a real model, set DEEP_MODEL to anthropic:ID, openai:ID or ollama:ID.";

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Has the agent mend a temporary copy of a small project. Gives whether its tests then pass. */
export async function tour([model, ...spares]: ChatModel[], screen: Screen): Promise<boolean> {
  if (!model) screen.lines(SCRIPTED, { style: "cyan" });
  screen.lines("The project is a temporary copy, so every change and command is approved.\n", { style: "cyan" });
  const directory = await mkdtemp(join(tmpdir(), "deep-tour-"));
  const projectDir = join(directory, "project");
  await cp(beside("../../fixtures/project"), projectDir, { recursive: true });
  const coder = await openCodingAgent({
    models: model ? [model, ...spares] : scriptedModels(),
    projectDir,
    databasePath: join(directory, "threads.db"),
    mcpServers: {
      handbook: {
        command: process.execPath,
        args: ["--import", import.meta.resolve("tsx"), beside("handbook-server.ts")],
      },
    },
    ...approvingAll(nobody(screen), screen),
  });
  try {
    screen.lines(`you> ${TASK}\n`);
    await showRun(coder, screen, { input: { messages: TASK }, threadId: "tour" });
    const passes = spawnSync(process.execPath, ["--test"], { cwd: projectDir, timeout: 60_000 }).status === 0;
    screen.lines(`Checked outside the agent: the tests ${passes ? "pass" : "still fail"}.`, {
      style: passes ? "green" : "red",
    });
    return passes;
  } finally {
    await coder.close();
    await rm(directory, { recursive: true });
  }
}
