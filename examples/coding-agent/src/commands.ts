import { existsSync } from "node:fs";
import { join } from "node:path";

const COMMANDS = {
  undo: "Takes back the last turn that changed files. Repeat it to go further back",
  compact: "Summarizes the thread to free the model's window. Add what to keep: /compact the failing tests",
  cost: "Shows this thread's tokens by model, and money if you have given prices",
  continue: "Goes on with a run that was stopped or failed",
  help: "Shows this",
};

const KEYS = `Type while the agent works, and it reads that before its next step. A paste is one message.
Up brings back earlier messages. Ctrl-C stops a run, and Ctrl-D leaves.`;

export const HELP = [...Object.entries(COMMANDS).map(([name, does]) => `/${name.padEnd(10)}${does}`), KEYS].join("\n");

type CommandName = keyof typeof COMMANDS;

export type Input =
  | { type: "message" }
  | { type: "mistake"; problem: string }
  | { type: CommandName; argument: string | undefined };

/** Tells a command from a message, which may begin with a path: "/src/cart.js is wrong", or "/docs is empty". */
export function parseInput(text: string, projectDir: string): Input {
  const [, name, argument] = /^\/([\w?-]+)(?:\s+([^]+))?$/.exec(text.trim()) ?? [];
  if (name === undefined) return { type: "message" };
  if (isCommand(name) && (argument === undefined || name === "compact")) return { type: name, argument };
  if (text.startsWith(" ") || existsSync(join(projectDir, name)) || existsSync(`/${name}`)) return { type: "message" };

  const problem = isCommand(name) ? `/${name} takes nothing after it.` : `There is no command /${name}.`;
  return { type: "mistake", problem: `${problem} See /help. To send this as a message, put a space before it.` };
}

function isCommand(name: string): name is CommandName {
  return Object.hasOwn(COMMANDS, name);
}
