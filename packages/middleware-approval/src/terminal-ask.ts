import { createInterface } from "node:readline/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { checkOptions, createLocalLock, type Lock, optionKinds } from "@deep/core";
import { z } from "zod";
import { NO_ANSWER, NO_TERMINAL } from "./prompt.js";
import type { ApprovalRequest, Ask, Decision } from "./types.js";

/** The middleware's own `timeoutMs` ends the wait before this does. */
const MAX_WAIT_MS = 2 ** 31 - 1;
const TYPE_AHEAD_MS = 50;
const CHOICES = { approve: "[y]es", thread: "[a]lways", user: "[f]orever", edit: "[e]dit", respond: "[r]espond" };

export interface TerminalAskOptions {
  /** Default `process.stdin`. */
  input?: NodeJS.ReadableStream & { isTTY?: boolean };
  /** Default `process.stderr`, which stays on the screen when the answer is piped away. */
  output?: NodeJS.WritableStream & { isTTY?: boolean };
}

const stream = optionKinds.having("on", "a stream");
const optionsSchema = z.strictObject({ input: stream.optional(), output: stream.optional() });

/** One for each keyboard, however many agents ask on it. */
const locks = new WeakMap<object, Lock>();

/** An `ask` that puts one question at a time to the person at the terminal. Without a terminal, it rejects the call. */
export function createTerminalAsk(
  options: TerminalAskOptions = {},
): (...asked: Parameters<Ask>) => Promise<Decision | boolean> {
  checkOptions("createTerminalAsk", optionsSchema, options);
  const { input = process.stdin, output = process.stderr } = options;
  const lock = locks.get(input) ?? createLocalLock();
  locks.set(input, lock);

  return async (request, { signal }) => {
    const lease = await lock.acquire("terminal", { timeoutMs: MAX_WAIT_MS, signal });
    if (!lease) return { type: "reject", message: NO_ANSWER };
    try {
      const isTerminal = input.isTTY && output.isTTY && input.readable;
      return isTerminal ? await askOn({ input, output }, request, signal) : { type: "reject", message: NO_TERMINAL };
    } finally {
      await lease.release();
    }
  };
}

async function askOn(
  { input, output }: Required<TerminalAskOptions>,
  request: ApprovalRequest,
  cancelled: AbortSignal,
): Promise<Decision> {
  const closed = new AbortController();
  const signal = AbortSignal.any([cancelled, closed.signal]);
  const lines = createInterface({ input, output, prompt: "" });
  lines.once("close", () => closed.abort());
  lines.once("SIGINT", () => {
    lines.close();
    // Readline takes Ctrl-C for itself, and the program should still get it.
    if (input === process.stdin) process.kill(process.pid, "SIGINT");
  });
  try {
    // What was typed before the question appeared is not an answer to it.
    await sleep(TYPE_AHEAD_MS, undefined, { signal });
    lines.write(null, { ctrl: true, name: "u" });
    output.write(render(request));
    return await readDecision(request, async (query) => (await lines.question(query, { signal })).trim());
  } catch (error) {
    if (closed.signal.aborted) return { type: "reject" };
    throw error;
  } finally {
    lines.close();
  }
}

async function readDecision(request: ApprovalRequest, question: (query: string) => Promise<string>): Promise<Decision> {
  const allowed = request.allowedDecisions.filter((type) => type !== "reject");
  const scopes = request.always?.scopes ?? [];
  const choices = allowed.flatMap((type) => [
    CHOICES[type],
    ...(type === "approve" ? scopes.map((each) => CHOICES[each]) : []),
  ]);
  const menu = `${[...choices, "[n]o"].join(", ")}: `;
  for (;;) {
    const answer = await question(menu);
    if (/^(n|no|)$/i.test(answer))
      return { type: "reject", message: (await question("Why? (optional) ")) || undefined };
    if (/^(y|yes)$/i.test(answer) && allowed.includes("approve")) return { type: "approve" };
    if (/^(a|always)$/i.test(answer) && scopes.includes("thread")) return { type: "approve", remember: "thread" };
    if (/^(f|forever)$/i.test(answer) && scopes.includes("user")) return { type: "approve", remember: "user" };
    if (/^(r|respond)$/i.test(answer) && allowed.includes("respond")) {
      return { type: "respond", message: await question("The result to give: ") };
    }
    if (/^(e|edit)$/i.test(answer) && allowed.includes("edit")) {
      let args = parseArgs(await question("The new arguments, as JSON on one line: "));
      args ??= parseArgs(await question("That is not a JSON object. Try again, or press Enter to go back: "));
      if (args) return { type: "edit", editedAction: { name: request.name, args } };
    }
  }
}

function parseArgs(text: string): Record<string, unknown> | undefined {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Every line is behind a bar, so that no text from a model can pass for the prompt's own. */
function render({ agentName, name, args, preview, description, always }: ApprovalRequest): string {
  const forever = always?.scopes.includes("user") ? ', and "forever" in all of yours' : "";
  const lines = [
    `${agentName} wants to call ${name}`,
    JSON.stringify(args, null, 2),
    preview?.diff.replaceAll("\r\n", "\n").trimEnd(),
    description,
    always && `"Always" allows ${always.description} in this thread${forever}.`,
  ];
  const text = lines.filter((line) => line !== undefined).join("\n");
  return `\n${escapeControls(text).replace(/^/gm, "│ ")}\n`;
}

/** Spells out what could move the cursor, hide text or reverse its direction. */
function escapeControls(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}
