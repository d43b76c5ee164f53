import type { Memory } from "./state.js";

export const PLACEHOLDER = "{agent_memory}";

export const READ_DESCRIPTION = "Read more of a memory that was cut.";

const INTRODUCTION = "Your memory, kept from earlier work. Follow it, unless the user now says otherwise.";

/** The default prompt. It speaks of editing only if there are `editable` paths. */
export function defaultPrompt(memories: string, editable: readonly string[]): string {
  const shown = memories && `${INTRODUCTION}\n${memories}`;
  if (editable.length === 0) return shown;
  const upkeep =
    `When you learn something lasting, such as a preference, a correction or a convention, save it at once in ` +
    `${editable.join(" or ")}. Keep it brief, fix what is stale, and never store secrets.`;
  return shown ? `${shown}\n${upkeep}` : `Your memory is empty. ${upkeep}`;
}

export function folderNote(folder: string, memories: string, isUpdate: boolean): string {
  const update = isUpdate ? " They have changed, and replace the earlier ones." : "";
  return (
    `From the project's files, not from the user: instructions for work under ${JSON.stringify(folder)}.${update} ` +
    `Follow them there, unless the user or a deeper folder says otherwise.\n${memories}`
  );
}

/** The paths come first, because a summary cuts a long reminder in the middle. */
export function notesReminder(paths: readonly string[], notes: readonly string[]): string {
  const introduction =
    `Folders in which you worked have instructions: ${JSON.stringify(paths)}. ` +
    "If one is missing or cut below, read it before you work there again.";
  return [introduction, ...notes].join("\n");
}

export interface Presentation {
  /** Whether the sources are paths. */
  areFiles: boolean;
  reader: "read_file" | "read_memory";
}

export function showMemories(memories: readonly Memory[], { areFiles, reader }: Presentation): string {
  const tag = unusedTag(memories);
  const blocks = memories
    .filter(({ content, isCut }) => isCut || content.trim() !== "")
    .map((memory) => {
      const quoted = JSON.stringify(memory.source);
      const attributes = areFiles ? `name=${JSON.stringify(nameOf(memory.source))} path=${quoted}` : `name=${quoted}`;
      const cut = memory.isCut ? `\n${cutNote(memory, reader)}` : "";
      return `<${tag} ${attributes}>\n${memory.content.trimEnd()}\n</${tag}>${cut}`;
    });
  return blocks.join("\n");
}

function cutNote({ source, content }: Memory, reader: Presentation["reader"]): string {
  if (reader === "read_memory") return continueNote(source, content.length);
  const lines = content.split("\n");
  const args = { file_path: source, offset: lines.length - 1, column: lines.at(-1)?.length || undefined };
  return `[Cut here. For the rest: read_file ${JSON.stringify(args)}]`;
}

export function continueNote(name: string, offset: number): string {
  return `[Cut here. For the rest: read_memory ${JSON.stringify({ name, offset })}]`;
}

export function unknownMemory(name: string): string {
  return `No memory is named ${JSON.stringify(name)}. Use the name in the note where it was cut.`;
}

export const NOTHING_MORE = "The memory ends before that offset.";

/** A tag that no memory can close. Escaping would change text that the model may have to quote in an edit. */
function unusedTag(memories: readonly Memory[]): string {
  const text = memories.map(({ source, content }) => source + content).join("\n");
  const used = new Set(text.toLowerCase().match(/(?<=<\s{0,8}\/\s{0,8})memory(?:-\d+)?/g));
  let tag = "memory";
  for (let number = 2; used.has(tag); number++) tag = `memory-${number}`;
  return tag;
}

/** "/project/AGENTS.md" is "project", and "/notes/style.md" is "style". */
function nameOf(path: string): string {
  const [file = "", folder] = path.split("/").toReversed();
  const stem = file.replace(/(?<=.)\.\w+$/, "");
  return stem.toUpperCase() === "AGENTS" && folder ? folder : stem;
}
