import { type BuiltInState, errorMessage, type StopReason } from "@deep/core";
import { parseInput } from "./commands.js";
import type { UsageByModel } from "./cost.js";
import type { Flags } from "./flags.js";
import { openProject, threadOf } from "./open-project.js";
import { approvingAll, nobody, type Refusal } from "./person.js";
import { Screen } from "./screen.js";
import { ENDINGS, showRun } from "./show-run.js";

const EXIT_CODES = { done: 0, failed: 1, needs_person: 2, stopped: 130 };

/** What `--json` prints. */
interface Report {
  status: keyof typeof EXIT_CODES;
  answer?: string;
  error?: string;
  stopReason?: StopReason;
  threadId?: string;
  refused?: Refusal[];
  /** Of the whole thread, as `/cost` shows it. */
  usageByModel?: UsageByModel;
}

/** Runs one task for a script. It reads no input, and shows its progress on stderr. */
export async function runOnce(text: string, flags: Flags): Promise<Report> {
  const screen = new Screen(process.stderr);
  const refused: Refusal[] = [];
  const person = nobody(screen, (refusal) => refused.push(refusal));
  const coder = await openProject(flags, flags.yes ? approvingAll(person, screen) : person);
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
  try {
    const input = parseInput(text, coder.projectDir);
    if (input.type === "mistake") throw new Error(input.problem);
    if (input.type !== "message") throw new Error(`-p takes a task. To run /${input.type}, pipe it in, with --resume.`);
    const threadId = await threadOf(coder, flags);
    await coder.rememberThread(threadId);
    const outcome = await showRun(coder, screen, { input: { messages: text }, threadId, signal: stop.signal }).then(
      (state) => reportEnd(state, refused),
      (error: unknown) => reportError(error, stop.signal),
    );
    return { ...outcome, threadId, refused, usageByModel: await coder.usageOf(threadId) };
  } finally {
    await coder.close();
  }
}

/** Gives the exit code. */
export function printReport(report: Report, { json }: Pick<Flags, "json">): number {
  if (json) console.log(JSON.stringify(report));
  else if (report.answer) new Screen(process.stdout).lines(report.answer);
  if (report.error) new Screen(process.stderr).lines(report.error);
  return EXIT_CODES[report.status];
}

function reportEnd({ messages, stopReason = "done" }: BuiltInState, refused: Refusal[]): Report {
  const last = messages.at(-1);
  const ending = { answer: last?.type === "ai" ? last.text : "", stopReason };
  if (stopReason !== "done") return { status: "failed", ...ending, error: ENDINGS[stopReason] };
  if (refused.length === 0) return { status: "done", ...ending };
  const names = [...new Set(refused.map(({ name }) => name))].join(", ");
  return { status: "needs_person", ...ending, error: `These calls needed a person, and did not run: ${names}.` };
}

function reportError(error: unknown, signal: AbortSignal): Report {
  if (signal.aborted) return { status: "stopped", error: "The run was stopped." };
  return { status: "failed", error: errorMessage(error) };
}
