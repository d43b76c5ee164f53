// Runs the tasks on both libraries with the model that DEEP_MODEL names, and prints the results.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { checkOptions, errorMessage } from "@deep/core";
import { modelsFrom } from "coding-agent/models";
import { z } from "zod";
import { provenance, publish } from "./page.js";
import { report } from "./report.js";
import { type Result, runTask } from "./run-task.js";
import { SIDE_NAMES } from "./sides.js";
import { TASKS } from "./tasks/all.js";

const WARNING =
  "The model's commands run as you, unasked and with no isolation. Use a machine that you can throw away.";
const USAGE = `DEEP_MODEL=provider:id npm run eval -- [flags]
  --task NAME      run only this task; repeat it for more
  --side NAME      run only this side; repeat it for more
  --turns N        the most model calls for one task (20)
  --seconds N      the longest time for one task (300)
  --server TEXT    what serves the model, for the report
  --write          put the figures into docs/eval.md; needs --server

Tasks: ${TASKS.map(({ name }) => name).join(", ")}
Sides: ${SIDE_NAMES.join(", ")}

${WARNING}`;
const VARIABLES = ["DEEP_MODEL", "DEEP_CONTEXT_TOKENS", "DEEP_REPLY_TOKENS"];
const MAX_DETAIL_LENGTH = 200;

const flagsSchema = z.object({
  task: z.array(z.enum(TASKS.map(({ name }) => name))).optional(),
  side: z.array(z.enum(SIDE_NAMES)).optional(),
  turns: z.string().regex(/^[1-9]\d{0,3}$/, "Expected a whole number from 1 to 9999"),
  seconds: z.string().regex(/^[1-9]\d{0,3}$/, "Expected a whole number from 1 to 9999"),
});

async function main(): Promise<void> {
  const { values: flags } = parseArgs({
    options: {
      task: { type: "string", multiple: true },
      side: { type: "string", multiple: true },
      turns: { type: "string", default: "20" },
      seconds: { type: "string", default: "300" },
      server: { type: "string" },
      write: { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (flags.help) return console.log(USAGE);
  checkOptions("npm run eval", flagsSchema, flags);
  if (flags.write && !flags.server) throw new Error('--write needs --server, such as --server "Ollama 0.24.0".');
  const [model, ...spares] = modelsFrom(process.env, { temperature: 0 });
  if (!model || spares.length > 0) throw new Error(`Set DEEP_MODEL to one model.\n\n${USAGE}`);
  const tasks = TASKS.filter(({ name }) => flags.task?.includes(name) ?? true);
  const sides = SIDE_NAMES.filter((name) => flags.side?.includes(name) ?? true);

  console.error(`${WARNING}\n`);
  const directory = await mkdtemp(join(tmpdir(), "deep-eval-"));
  const limits = { maxTurns: Number(flags.turns), timeoutMs: Number(flags.seconds) * 1000 };
  const results: Result[] = [];
  try {
    // One library at a time, and always at one path, so that the server can reuse the start of the prompt.
    for (const side of sides) {
      for (const task of tasks) {
        const result = await runTask(task, side, { model, rootDir: join(directory, "project"), ...limits });
        const detail = JSON.stringify(result.detail.slice(0, MAX_DETAIL_LENGTH));
        console.error(`${side} ${result.passed ? "passed" : "failed"} ${task.name}: ${result.ending} ${detail}`);
        results.push(result);
      }
    }
  } finally {
    await rm(directory, { recursive: true, force: true });
  }

  const text = `${provenance({ script: "eval", variables: VARIABLES, server: flags.server })}\n\n${report(results)}`;
  console.log(`\n${text}`);
  if (flags.write) await publish("tasks", text);
}

try {
  await main();
} catch (error) {
  console.error(errorMessage(error));
  process.exitCode = 1;
}
