import { join } from "node:path";
import { createInterface } from "node:readline";
import { projectKey } from "./coding-agent.js";
import { Conversation } from "./conversation.js";
import type { Flags } from "./flags.js";
import { HOME, openProject, projectDirOf, threadOf } from "./open-project.js";
import { approvingAll, nobody, personAt } from "./person.js";
import { Screen } from "./screen.js";
import { Terminal } from "./terminal/terminal.js";

/** Takes messages, typed or piped, until the input ends. Gives whether every run succeeded. */
export async function chat(flags: Flags): Promise<boolean> {
  const terminal = openTerminal(projectDirOf(flags));
  const screen = new Screen(process.stdout, process.stdout.isTTY ? terminal : undefined);
  const person = terminal ? personAt(terminal) : nobody(screen);
  const coder = await openProject(flags, flags.yes ? approvingAll(person, screen) : person).catch((error: unknown) => {
    terminal?.close();
    throw error;
  });
  try {
    const conversation = new Conversation(coder, await threadOf(coder, flags), screen, terminal);
    if (flags.resume) await conversation.showWhereItStopped();
    if (terminal) screen.lines("/help lists the commands and keys.", { style: "dim" });
    // To die at once would count as a crash, after which an approved command runs again unasked.
    const leave = new AbortController();
    const { signal } = leave;
    signal.addEventListener("abort", () => conversation.stop());
    for (const name of ["SIGTERM", "SIGHUP"]) process.on(name, () => leave.abort());
    for await (const text of terminal?.messages(signal) ?? createInterface({ input: process.stdin, signal })) {
      if (!signal.aborted) await conversation.take(text);
    }
    return !conversation.hasFailed && !signal.aborted;
  } finally {
    terminal?.close();
    await coder.close();
  }
}

/** When the output goes to a file, the prompt and the questions stay on the screen. */
function openTerminal(projectDir: string): Terminal | undefined {
  const output = [process.stdout, process.stderr].find(({ isTTY }) => isTTY);
  const historyPath = join(HOME, "history", `${projectKey(projectDir)}.json`);
  return process.stdin.isTTY && output ? new Terminal(process.stdin, output, historyPath) : undefined;
}
