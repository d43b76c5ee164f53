import { setImmediate } from "node:timers/promises";
import { clip } from "@deep/core/kit";
import type { ApprovalRequest, Ask, Decision } from "@deep/middleware-approval";
import type { AskUser, UserQuestion } from "@deep/middleware-ask-user";
import { NO_TERMINAL } from "./prompt.js";
import { Screen } from "./screen.js";
import type { Dialog, Terminal } from "./terminal/terminal.js";

const MAX_DIFF_LINES = 40;
const MAX_DIFF_LENGTH = 4000;

/** Whoever decides on the agent's calls, and answers its questions. */
export interface Person {
  approve: Ask;
  answer: AskUser;
}

/** A call that needed a person, and so did not run. */
export interface Refusal {
  name: string;
  args: object;
}

export function personAt(terminal: Terminal): Person {
  const screenOf = (dialog: Dialog): Screen => new Screen(terminal.stream, { write: (text) => dialog.print(text) });
  return {
    approve: (request, { signal }) => terminal.dialog(signal, (dialog) => decide(request, dialog, screenOf(dialog))),
    answer: (question, { signal }) => terminal.dialog(signal, (dialog) => answer(question, dialog, screenOf(dialog))),
  };
}

/** Stands in where there is no terminal. It never waits: it refuses, and tells `onRefused`. */
export function nobody(screen: Screen, onRefused: (refusal: Refusal) => void = () => {}): Person {
  return {
    async approve(request) {
      await showChange(request, screen);
      onRefused({ name: request.name, args: request.args });
      return { type: "reject", message: NO_TERMINAL };
    },
    answer({ question, choices }) {
      onRefused({ name: "ask_user", args: { question, choices } });
      throw new Error("There is no terminal on which to ask it.");
    },
  };
}

/** Approves every call. The agent's questions still go to `person`, as "yes" is no answer to them. */
export function approvingAll(person: Person, screen: Screen): Person {
  return { ...person, approve: (request) => showChange(request, screen).then(() => true) };
}

async function showChange({ preview }: ApprovalRequest, screen: Screen): Promise<void> {
  // Lets the stream catch up, so that the call is on the screen before its diff.
  await setImmediate();
  if (preview) showStart(preview.diff, screen);
}

/** Shows the start of a diff, and gives the rest. */
function showStart(text: string, screen: Screen): string {
  const diff = text.replaceAll("\r\n", "\n");
  const start = clip(diff.split("\n", MAX_DIFF_LINES).join("\n"), MAX_DIFF_LENGTH, "");
  const rest = diff.slice(start.length).replace(/^\n|\n$/g, "");
  screen.quote(start.trimEnd(), { isDiff: true });
  if (rest !== "") screen.lines(`… ${rest.split("\n").length} more lines are not shown.`, { style: "yellow" });
  return rest;
}

async function decide(request: ApprovalRequest, dialog: Dialog, screen: Screen): Promise<Decision> {
  const { agentName, name, args, description, preview, always } = request;
  screen.quote(`${agentName} wants to call ${name}\n${preview?.path ?? describeArgs(args)}`);
  const rest = preview ? showStart(preview.diff, screen) : "";
  if (always) screen.lines(`"Always" allows ${always.description}, for the rest of this thread.`, { style: "dim" });
  // After a stop, this says that the call may have partly run.
  screen.lines(description);
  // A very large change has no diff, or only part of one, so the call itself can be seen too.
  const menu = ["[y]es", "[n]o", always && "[a]lways", rest && "[m]ore of the diff", preview && "[w]hole call"];

  for (;;) {
    const line = await dialog.read(`${menu.filter(Boolean).join(", ")}: `);
    if (line === undefined) return { type: "reject" };
    const is = (word: string): boolean => [word, word[0]].includes(line.trim().toLowerCase());
    if (is("yes")) return { type: "approve" };
    if (is("always") && always) return { type: "approve", remember: "thread" };
    if (is("no")) return { type: "reject", message: (await dialog.read("Why? (optional) "))?.trim() || undefined };
    if (is("more") && rest) {
      screen.quote(rest, { isDiff: true });
    } else if (is("whole")) {
      screen.quote(describeArgs(args));
    } else if (line.trim() !== "") {
      dialog.keep(line);
      screen.lines("That is not one of the answers. It is kept for your next message.", { style: "yellow" });
    }
  }
}

function describeArgs(args: ApprovalRequest["args"]): string {
  const textOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  return Object.entries(args)
    .map(([key, value]) => `${key}: ${textOf(value).replaceAll("\n", "\n  ")}`)
    .join("\n");
}

async function answer(
  { agentName, question, choices = [] }: UserQuestion,
  dialog: Dialog,
  screen: Screen,
): Promise<string | undefined> {
  // Among the choices 3, 5 and 10, the answer "3" must not pick the third.
  const isNumbered = choices.length > 0 && !choices.some((choice) => /^\s*\d/.test(choice));
  const list = choices.map((choice, index) => `${isNumbered ? `${index + 1}.` : "-"} ${choice}`);
  screen.quote([`${agentName} asks: ${question}`, ...list].join("\n"));
  for (;;) {
    const line = (await dialog.read(isNumbered ? "A number, or your own answer: " : "Your answer: "))?.trim();
    if (line !== "") return choices.find((_, index) => isNumbered && line === String(index + 1)) ?? line;
  }
}
