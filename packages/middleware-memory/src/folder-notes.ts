import { backendFor, type BackendOption, type Runtime } from "@deep/core";
import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { z } from "zod";
import { fitBudget } from "./budget.js";
import { withImports } from "./imports.js";
import { folderNote, notesReminder, showMemories } from "./prompt.js";
import { refusalOf } from "./read-guard.js";
import { fileSource, ownPath, readSources } from "./sources.js";
import type { Memory } from "./state.js";
import { newlyVisitedFolders } from "./visited-folders.js";

/** Of these, a folder's first counts. */
const FILE_NAMES = ["AGENTS.md", "CLAUDE.md"];
const MAX_FOLDERS_PER_TURN = 100;
const MAX_REMINDED_NOTES = 50;

/**
 * A note is the message that gives the model one folder's instructions. The log is the only record of what was given,
 * so a thread that is rewound, cleared or forked needs no other care.
 */
const noteSchema = z.object({
  folder: z.string(),
  /** The folder's own file, then those that it imports. */
  paths: z.array(z.string()),
  /** The imports that did not exist. */
  missing: z.array(z.string()).default([]),
  /** Of the files in `paths`, to tell when one has changed. */
  digest: z.string(),
  /** How much of the budget it takes. */
  characters: z.number(),
});

type Note = z.infer<typeof noteSchema> & { text: string };

export interface NoteOptions {
  /** Where the file tools work, if not on the agent's backend. */
  backend: BackendOption | undefined;
  /** The `sources` on that backend, which the system prompt shows once they exist. */
  sources: readonly string[];
  /** The files of that backend that the system prompt shows now. */
  shown: readonly string[];
  maxCharacters: number;
  /** What the system prompt leaves of `maxCharacters`. */
  room: number;
}

/** A note for each folder in which the model has just begun to work, unless it has that folder's instructions. */
export async function newNotes(
  messages: readonly BaseMessage[],
  runtime: Runtime,
  given: NoteOptions,
): Promise<HumanMessage[]> {
  const { backend, maxCharacters: length } = given;
  const warn = (message: string): void => runtime.emit({ type: "warning", source: "memory", message });
  const folders = await newlyVisitedFolders(messages, backendFor(runtime, backend));
  if (folders.length === 0) return [];
  if (folders.splice(MAX_FOLDERS_PER_TURN).length > 0) {
    warn(`One turn worked in over ${MAX_FOLDERS_PER_TURN} new folders. The instructions of the rest were not read.`);
  }
  const toOwn = (paths: readonly string[]): Promise<string[]> =>
    Promise.all(paths.map((path) => ownPath(path, runtime, backend)));
  const options = { ...given, sources: await toOwn(given.sources), shown: await toOwn(given.shown) };
  const files = await Promise.all(folders.map((folder) => fileOf(folder, runtime, options)));

  const notes = notesIn(messages);
  const added: HumanMessage[] = [];
  for (const [index, folder] of folders.entries()) {
    const file = files[index];
    if (!file) continue;
    const earlier = notes.get(folder);
    const others = [...notes.values()].filter((note) => note !== earlier);
    const shown = [...options.shown, ...others.flatMap(({ paths }) => paths)];
    if (shown.includes(file.source) || (earlier && (await isCurrent(earlier, file, runtime, options)))) continue;
    const refusal = await refusalOf(file.source, runtime);
    if (refusal) {
      warn(`${file.source} was left out, because ${refusal}`);
      continue;
    }

    const { memories, warnings, missing } = await withImports([file], runtime, { backend, length, shown });
    for (const warning of warnings) warn(warning);
    const room = others.reduce((left, { characters }) => left - characters, options.room);
    const fitted = fitBudget(memories, Math.max(0, room));
    const characters = fitted.reduce((sum, { content }) => sum + content.length, 0);
    const note = {
      folder,
      paths: fitted.map(({ source }) => source),
      missing,
      digest: await digestOf(memories),
      characters,
    };
    const text = folderNote(folder, showMemories(fitted, { areFiles: true, reader: "read_file" }), !!earlier);
    notes.set(folder, { ...note, text });
    added.push(new HumanMessage({ content: text, additional_kwargs: { lc_source: "memory", memory: note } }));
  }
  return added;
}

/** For a summary: the newest notes that fit in `room`, and the paths of the files. */
export function remindOfNotes(messages: readonly BaseMessage[], room: number): string | undefined {
  const notes = [...notesIn(messages).values()].slice(-MAX_REMINDED_NOTES);
  if (notes.length === 0) return undefined;
  let left = room;
  const fitting = notes.toReversed().filter(({ characters }) => (left -= characters) >= 0);
  return notesReminder(
    notes.flatMap(({ paths }) => paths.slice(0, 1)),
    fitting.toReversed().map(({ text }) => text),
  );
}

/** The latest note of each folder, oldest first. */
function notesIn(messages: readonly BaseMessage[]): Map<string, Note> {
  const notes = new Map<string, Note>();
  for (const message of messages) {
    const { lc_source, memory } = message.additional_kwargs;
    const note = lc_source === "memory" && noteSchema.safeParse(memory).data;
    if (!note) continue;
    notes.delete(note.folder);
    notes.set(note.folder, { ...note, text: message.text });
  }
  return notes;
}

async function fileOf(folder: string, runtime: Runtime, options: NoteOptions): Promise<Memory | undefined> {
  const { backend, sources, shown, maxCharacters: length } = options;
  const paths = FILE_NAMES.map((name) => `${folder === "/" ? "" : folder}/${name}`);
  if (paths.some((path) => shown.includes(path))) return undefined;
  for (const path of paths.filter((each) => !sources.includes(each))) {
    const { memories } = await readSources([fileSource(path, backend)], runtime, { previous: [], length });
    if (memories[0]?.content.trim()) return memories[0];
  }
  return undefined;
}

/** Whether the folder's file and its imports are as the note gave them. Nothing is shown, so no guard is asked. */
async function isCurrent(note: Note, file: Memory, runtime: Runtime, options: NoteOptions): Promise<boolean> {
  const imports = [...note.paths.slice(1), ...note.missing].map((path) => fileSource(path, options.backend));
  const { memories } = await readSources(imports, runtime, { previous: [], length: options.maxCharacters });
  return note.digest === (await digestOf([file, ...memories]));
}

async function digestOf(memories: readonly Memory[]): Promise<string> {
  const text = memories.map(({ content }) => content).join("\0");
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return new DataView(hash).getBigUint64(0).toString(16);
}
