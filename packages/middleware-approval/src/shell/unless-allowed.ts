import { checkOptions, DeepError, type ToolCallRequest } from "@deep/core";
import type { ToolCall } from "@langchain/core/messages";
import { z } from "zod";
import { fitsPieces } from "../wildcard.js";
import { plainCommandsIn, type PlainWord } from "./plain-commands.js";

/** What `execute` takes for the folder in which commands start anyway. */
const STARTING_FOLDER = new Set<unknown>([undefined, ".", "./", "/"]);

interface AllowRule {
  words: PlainWord[];
  /** Whether any further arguments may follow. */
  isOpen: boolean;
}

/**
 * A `when` for `execute` that asks unless every command of the call fits one of `rules`, such as "npm test" or
 * "git diff *". A last `*` stands for any further arguments, and any other for any text within one word. A call that
 * holds more than plain commands, names another `cwd` or starts a job is asked about. Throws on a bad rule.
 *
 * This spares questions, and is no boundary: an allowed command does whatever its arguments and the project make it do.
 */
export function unlessAllowed(rules: readonly string[]): (request: Pick<ToolCallRequest, "toolCall">) => boolean {
  checkOptions("unlessAllowed", z.array(z.string(), 'Expected a list of commands, such as ["npm test"]'), rules);
  const allowed = rules.map(parseRule);
  return ({ toolCall }) => {
    const commands = commandsOf(toolCall) ?? [];
    return commands.length === 0 || !commands.every((words) => allowed.some((rule) => fits(words, rule)));
  };
}

function commandsOf({ args }: ToolCall): PlainWord[][] | undefined {
  const { command, cwd, background, timeout: _timeout, ...unknown } = args;
  const isPlainCall = STARTING_FOLDER.has(cwd) && !background && Object.keys(unknown).length === 0;
  return isPlainCall && typeof command === "string" ? plainCommandsIn(command) : undefined;
}

function parseRule(rule: string): AllowRule {
  const [words = [], ...others] = plainCommandsIn(rule) ?? [];
  const [program] = words;
  if (!program || others.length > 0) {
    throw badRule(rule, "must be one plain command, with no operator, variable, substitution or redirect to a file");
  }
  if (program.pieces.length > 1) throw badRule(rule, "must begin with a program's whole name");
  if (words.some(({ mayExpand }) => mayExpand)) {
    throw badRule(rule, "may have no wildcard but *. Put ?, [, { and ~ in quotes to mean those characters");
  }
  const last = words.at(-1)?.pieces ?? [];
  const isOpen = last.length === 2 && last.join("") === "";
  return { words: isOpen ? words.slice(0, -1) : words, isOpen };
}

function fits(words: PlainWord[], rule: AllowRule): boolean {
  if (!rule.isOpen && words.length !== rule.words.length) return false;
  return rule.words.every(({ pieces }, index) => {
    const { pieces: [text, ...afterStar] = [], mayExpand } = words[index] ?? {};
    // A word that the shell expands may become anything, or several words.
    return text !== undefined && afterStar.length === 0 && !mayExpand && fitsPieces(text, pieces);
  });
}

function badRule(rule: string, problem: string): DeepError {
  return new DeepError("invalid_options", `unlessAllowed got the rule ${JSON.stringify(rule)}, which ${problem}.`);
}
