import { type Command, parse, type Redirection, type Statement, type Word, type WordPart } from "unbash";

/** The parser needs seconds for 100,000 characters of nested substitutions. */
const MAX_SCRIPT_LENGTH = 10_000;
/** Control and invisible characters, and a line that is continued. Parsers and shells disagree on these. */
const DOUBTFUL = /(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}]|\\(?:\n|$)/u;
/** In bash, these are syntax where sh runs a program of that name. */
const BASH_KEYWORDS = new Set(["time", "coproc", "function", "select", "[[", "]]"]);

/** A word of a command, with its quotes taken off. */
export interface PlainWord {
  /** Its text, split at each `*` that is not quoted. */
  pieces: string[];
  /** Whether the shell may put something else in its place, apart from `*`: file names, or a home folder. */
  mayExpand: boolean;
}

/**
 * The words of each command in a script, if the script is nothing but plain commands joined by `;`, `&&`, `||`, `|` and
 * line ends. `undefined` for all else, so that syntax which this does not know is never taken for harmless.
 */
export function plainCommandsIn(script: string): PlainWord[][] | undefined {
  if (script.length > MAX_SCRIPT_LENGTH || DOUBTFUL.test(script)) return undefined;
  try {
    const { commands: statements, errors = [] } = parse(script);
    const commands = errors.length > 0 ? undefined : allOf(statements.map(commandsOf))?.flat();
    return commands && isAllAccountedFor(script, commands) ? allOf(commands.map(wordsOf)) : undefined;
  } catch {
    // Nested too deep for the parser.
    return undefined;
  }
}

function commandsOf(node: Statement | Statement["command"]): Command[] | undefined {
  if (node.type === "Command") return [node];
  if (node.type === "Statement") return commandsOf(node.command);
  if (node.type === "AndOr" || node.type === "Pipeline") return allOf(node.commands.map(commandsOf))?.flat();
  return undefined;
}

/** The parser mends broken input, and may pass over some. This also refuses `&`, `|&`, `!` and `time`. */
function isAllAccountedFor(script: string, commands: Command[]): boolean {
  const gaps = [...commands, undefined].map((command, index) => script.slice(commands[index - 1]?.end, command?.pos));
  return gaps.every((gap, index) => {
    const bare = gap.replace(index === 0 ? /(^|[ \t\n])#[^\n]*/g : /([ \t\n;|&])#[^\n]*/g, "$1").replace(/[ \t]/g, "");
    if (index === 0) return /^\n*$/.test(bare);
    if (index === commands.length) return /^;?\n*$/.test(bare);
    return /^(?:[;\n]|&&|\|\|?)\n*$/.test(bare) && !/[&|][ \t]+[&|]/.test(gap);
  });
}

function wordsOf({ name, prefix, args, redirects }: Command): PlainWord[] | undefined {
  if (!name || BASH_KEYWORDS.has(name.text) || prefix.length > 0 || !redirects.every(joinsOutputs)) return undefined;
  return allOf([name, ...args].map((word) => (word.type === "Word" ? plainWord(word) : undefined)));
}

/** `2>&1` and `>&2` open no file. */
function joinsOutputs(redirect: Redirection): boolean {
  if (redirect.operator !== ">&" || !["1", "2"].includes(redirect.target?.text ?? "")) return false;
  const { descriptor } = redirect;
  if (!descriptor) return true;
  // In sh, `02>&1` is an argument and a redirect.
  return (
    descriptor.type === "FileDescriptor" && descriptor.end === descriptor.pos + 1 && [1, 2].includes(descriptor.value)
  );
}

function plainWord({ text, value, parts }: Word): PlainWord | undefined {
  const word: PlainWord = { pieces: [""], mayExpand: false };
  for (const part of parts ?? [{ type: "Literal", text, value, pos: 0, end: 0 }]) {
    const literal = literalOf(part);
    if (literal === undefined) return undefined;
    if (part.type === "Glob" && part.kind === "star") word.pieces.push("");
    else word.pieces.push(`${word.pieces.pop()}${literal}`);
    word.mayExpand ||= mayExpand(part);
  }
  return word;
}

/** `undefined` for a substitution, a variable, braces, and the kinds of quoting that only bash has. */
function literalOf(part: WordPart): string | undefined {
  if (part.type === "SingleQuoted") return part.value;
  if (/[$`]/.test(withoutEscapes(part.text))) return undefined;
  if (part.type === "DoubleQuoted") return allOf(part.parts.map(literalOf))?.join("");
  return part.type === "Literal" || part.type === "Glob" ? part.value : undefined;
}

function mayExpand(part: WordPart): boolean {
  if (part.type === "Glob") return part.kind !== "star";
  return part.type === "Literal" && /[*?[{]|(?:^|[=:])~/.test(withoutEscapes(part.text));
}

function withoutEscapes(text: string): string {
  return text.replace(/\\./gs, "_");
}

/** The list, unless one of its items is `undefined`. */
function allOf<Item>(items: (Item | undefined)[]): Item[] | undefined {
  return items.every((item) => item !== undefined) ? items : undefined;
}
