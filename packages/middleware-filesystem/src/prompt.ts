import type { Backend } from "@deep/core";

export const SYSTEM_PROMPT =
  'File paths start at "/", the root of your workspace. Read a file before you change it, and use edit_file for ' +
  "changes to part of one. Calls in one turn take effect in the order that you give them.";

export function shellFacts({ root, unreachable = [], description }: NonNullable<Backend["shell"]>): string {
  const mapping =
    root !== "." && `Commands start in ${root}, which the file tools call "/". Use relative paths in commands.`;
  const mounts = unreachable.length > 0 && `Only the file tools can reach ${unreachable.join(", ")}.`;
  return [mapping, mounts, description].filter(Boolean).join(" ");
}

export const dateIs = (date: string): string => `The date is ${date} (UTC).`;
export const dateIsNow = (date: string): string => `The date is now ${date} (UTC).`;
export const news = (lines: string[]): string => `[An automatic notice, not from the user]\n${lines.join("\n")}`;

export const TOOL_DESCRIPTIONS = {
  ls: "List a directory.",
  read_file: "Read lines of a text file, or view an image or PDF. Each line follows its number and a tab.",
  write_file: "Create a file, or replace all of one. Makes parent directories.",
  edit_file: "Replace old_string, which must occur once unless replace_all is set. Leave out read_file's line numbers.",
  delete: "Delete a file, or a directory with all that it holds.",
  glob: "Find files by a pattern such as **/*.ts. Skips .git, node_modules and git-ignored files unless you name them.",
  grep: "Search for lines in files. The pattern is literal unless regex is set. Skips what glob skips.",
  execute: "Run a shell command, with no input, in a new shell. To read, search or edit, use the file tools.",
  process: "Read a background job's new output, or kill it.",
};

export const ARGUMENTS = {
  offset: "Lines to skip",
  limit: "Default 1000",
  column: "Characters to skip in the first line",
  glob: "Only these files, such as *.ts",
  context: "Lines to show around each match",
};

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** Quotes text so that a model can copy it: odd spaces and accents that stand alone are written as escapes. */
const spelled = (text: string): string =>
  JSON.stringify(text).replace(
    /(?! )\p{Zs}|[\u0300-\u036f]|[\u1100-\u11ff]|\u3099|\u309a/gu,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export const commandsSee = (path: string): string =>
  `The file tools stay inside the workspace: to commands, this path is ${path}.`;
export const onlyLookAlike = (path: string, lookAlike: string): string =>
  `${path} does not exist, but ${spelled(lookAlike)} does. Its spaces or accents are spelled differently.`;
export const besideLookAlike = (lookAlike: string): string =>
  `This is a new file, not ${spelled(lookAlike)}, whose spaces or accents are spelled differently.`;

export const denied = (operation: string, path: string): string => `You may not ${operation} ${path}.`;
export const holdsProtected = (path: string): string =>
  `${path} holds files that you may not delete. Nothing was deleted.`;
export const ROOT_KEPT = "The root cannot be deleted.";

export const isEmpty = (path: string): string => `${path} is empty.`;
export const pastEnd = (path: string, lines: number): string => `${path} has only ${count(lines, "line")}.`;
export const pastLineEnd = (line: number, length: number): string =>
  `Line ${line} has only ${count(length, "character")}.`;
export const moreLines = (offset: number, total: number | undefined): string =>
  `[${total === undefined ? "There are more lines" : `The file has ${total} lines`}. Go on with offset=${offset}.]`;
export const moreOfLine = (offset: number, column: number): string =>
  `[Line ${offset + 1} is cut. Go on with offset=${offset}, column=${column}.]`;
export const CHANGED_BETWEEN_PAGES = "[The file has changed since you last read it, perhaps outside these lines.]";

export const binaryFile = (path: string, size: number): string =>
  `${path} is a binary file of ${count(size, "byte")}, not text.`;
export const mediaFile = (path: string, mimeType: string, size: number): string =>
  `${path} (${mimeType}, ${count(size, "byte")})`;
export const mediaTooLarge = (maxBytes: number): string => `It is too large to show: the limit is ${maxBytes} bytes.`;
export const MEDIA_UNSUPPORTED = "This model cannot view it.";
export const MEDIA_REFUSED = "The model's provider refused it. It may be damaged or too large.";

export const wrote = (path: string, size: number): string => `Wrote ${count(size, "byte")} to ${path}.`;
export const REPLACED_UNREAD = "It replaced an existing file that you had not read.";
export const keptFormat = (traits: string[]): string => `The file keeps its ${traits.join(" and ")}.`;
export const NOW_UTF_8 = "The file was not valid UTF-8, and now is.";
export const NAMES_DIRECTORY = 'A path that ends in "/" names a directory. To make one, write a file in it.';
export const deleted = (path: string): string => `Deleted ${path}.`;
export const changedSinceRead = (path: string): string =>
  `${path} changed after you read it. Read it again, then redo the write.`;
export const partlyReread = (path: string, { offset, column }: { offset: number; column: number }): string =>
  `${path} changed after you read it, and you have seen only part of it since. Read it from offset=${offset}` +
  `${column > 0 ? `, column=${column}` : ""} to its end, then redo the write. Or use edit_file.`;
export const changedByOther = (path: string): string =>
  `Something else has just written ${path}, so your write was refused. Read it, then redo the write.`;
/** These three stand in a preview where there is no diff to show. */
export const changeNotShown = (path: string): string =>
  `Changes ${path}. There is no diff, as the file is binary, large or not to be read.`;
export const deletionNotShown = (path: string): string => `Deletes ${path}.`;
export const folderDeletion = (path: string): string => `Deletes the folder ${path} and all that is in it.`;
export const cutShort = (path: string): string =>
  `This call was cut short, and ${path} has changed since. It may have taken effect: look before you try again.`;
export const newerThanTask = (path: string): string =>
  `${path} was written after your task began, perhaps by a parallel task. Read it, then redo the write.`;
export const tooLargeToEdit = (path: string, maxBytes: number): string =>
  `${path} is too large to edit: the limit is ${maxBytes} bytes.`;
export const edited = (path: string, places: number, line: number): string =>
  places === 1 ? `Edited ${path} at line ${line}.` : `Edited ${path} in ${places} places, from line ${line}.`;
export const NEAR_MATCH = "old_string differed from the file in quotes, accents or spaces.";
export const WRITTEN_AS_LEGACY = "The file is not valid UTF-8, so the new text was written in Windows-1252.";
export const UNKNOWN_ENCODING =
  "The file has one byte that is not valid UTF-8, so it is unclear how to write new characters beyond ASCII. " +
  "Edit that character out first, or rewrite the file with write_file, which makes it UTF-8.";
export const STRAY_BYTES =
  "The file has bytes that are not valid UTF-8, shown as \ufffd. Copy old_string exactly, from text between them. " +
  "To be rid of them, rewrite the file.";
export const tooManyPlaces = (places: number): string => `old_string occurs over ${places} times, which is too many.`;
export const addsTooMuch = (characters: number): string => `The edit would add over ${characters} characters.`;
export const NO_CHANGE = "The edit would change nothing.";
export const EMPTY_OLD_STRING = "old_string is empty. To add text, give the text beside it in both strings.";
export const notFound = (nearest: string): string =>
  `old_string is not in the file.${nearest && ` The nearest lines are:\n${nearest}`}`;
export const ambiguous = (places: number, lines: string): string =>
  `old_string occurs ${places} times, at lines ${lines}. Add text around it to pick one, or set replace_all.`;
export const ambiguousNear = (places: number, lines: string): string =>
  `old_string occurs ${places} times with other quotes or spaces, at lines ${lines}. Copy the text exactly.`;

export const NO_MATCHES = "No matches.";
export const NOTHING_SEARCHED = "[No file was searched: the path and the glob leave none.]";
export const binaryNotSearched = (path: string): string => `[${path} is binary, and was not searched.]`;
export const ignoredNotSearched = (paths: string[]): string =>
  `[Ignored, and searched only if given as the path: ${paths.join(", ")}]`;
export const CORRECTIONS = {
  alternatives: "With regex=true and | in place of \\|",
  regex: "The pattern was taken as literal text. With regex=true",
  literal: "As literal text, with regex=false",
  ignoreCase: "With ignore_case=true",
};
export const withPattern = (pattern: string): string => `With the pattern ${spelled(pattern)}`;
export const wouldMatch = (correction: string, path: string): string =>
  `[${correction}, there are matches, such as ${path}.]`;
export const CLIMBING_GLOB = 'A pattern cannot have ".." after a wildcard.';
export const SLOW_GLOB = "The glob takes too long to match. Use fewer wildcards.";
export const badRegex = (reason: string): string =>
  `${reason}. The syntax is RE2's: no look-around and no backreferences.`;
export const LARGE_REGEX = "The regular expression is too complex.";
export const ONE_LINE = "Lines are searched one at a time, so it cannot hold a line break";
export const firstOnly = (shown: number): string =>
  `[Stopped at ${shown}, and there are more. Narrow it down with a glob.]`;
export const stoppedAtCount = (shown: number, canRaise: boolean): string =>
  `[Stopped at ${shown}, and there are more. Narrow the search${canRaise ? ", or raise max_count" : ""}.]`;
export const stoppedAtEntries = (entries: number): string =>
  `[Stopped after ${entries} files and directories. Look in a smaller directory.]`;
export const stoppedAtTime = (seconds: number): string => `[Stopped after ${seconds} seconds. Narrow the search.]`;
export const stoppedAtSize = (characters: number): string =>
  `[Stopped after ${characters} characters. Narrow the search.]`;
export const longLinesCut = (characters: number): string =>
  `[Only the first ${characters} characters of a line were searched.]`;
export const LINK_LOOP = "[Links that lead in a loop were not followed.]";
export const UNREADABLE = "[Some files or directories could not be read.]";

export const omitted = (characters: number): string => `[… ${count(characters, "character")} left out …]`;
export const savedTo = (path: string): string =>
  `This result is too long to show. All of it is in ${path}: use read_file or grep.`;
export const NOT_SAVED = "This result is too long to show, and could not be saved. Ask for less at a time.";
