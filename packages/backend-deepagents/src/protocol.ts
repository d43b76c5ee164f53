import type { FileRecord } from "@deep/core";

type Awaitable<Value> = Value | Promise<Value>;

export interface FileInfo {
  path: string;
  is_dir?: boolean;
  size?: number;
  modified_at?: string;
}

export interface Line {
  path: string;
  line: number;
  text: string;
}

export interface Listing {
  error?: string;
  files?: FileInfo[];
  truncated?: boolean;
}

export interface Page {
  error?: string;
  content?: string | Uint8Array;
  nextOffset?: number;
}

export interface Matches {
  error?: string;
  matches?: Line[];
  truncated?: boolean;
}

export interface Outcome {
  error?: string;
  /** From a backend that keeps files in the state, and leaves it to its caller to save them. */
  filesUpdate?: Record<string, unknown> | null;
}

type Stored = Pick<FileRecord, "content"> & { encoding?: string };

/** As much of deepagents' backend protocol as is used here, in both of its versions. */
export interface DeepAgentsProtocol {
  ls?(path: string): Awaitable<Listing | FileInfo[]>;
  lsInfo?(path: string): Awaitable<FileInfo[]>;
  read(path: string, offset?: number, limit?: number): Awaitable<Page | string>;
  readRaw?(path: string): Awaitable<{ error?: string; data?: Stored } | Stored>;
  write(path: string, content: string): Awaitable<Outcome>;
  edit(path: string, oldText: string, newText: string, replaceAll?: boolean): Awaitable<Outcome>;
  delete?(path: string): Awaitable<Outcome>;
  grep?(pattern: string, path?: string): Awaitable<Matches | Line[] | string>;
  grepRaw?(pattern: string, path?: string): Awaitable<Line[] | string>;
  glob?(pattern: string, path?: string): Awaitable<Listing | FileInfo[]>;
  globInfo?(pattern: string, path?: string): Awaitable<FileInfo[]>;
  uploadFiles?(files: [string, Uint8Array][]): Awaitable<{ error: string | null }[] & Outcome>;
  downloadFiles?(paths: string[]): Awaitable<{ content: Uint8Array | null; error?: string | null }[]>;
  execute?(command: string): Awaitable<{ output: string; exitCode: number | null; truncated: boolean }>;
  /** `execute` counts only beside one that is not empty. */
  readonly id?: string;
  /** A composite's routes. */
  readonly routePrefixes?: string[];
}

/** Where their disk and composite backends keep the function that follows links. */
const REAL_PATH = Symbol.for("deepagents.realpath");

export function linkFollowerOf(theirs: DeepAgentsProtocol): ((path: string) => Awaitable<string>) | undefined {
  return Reflect.get(theirs, REAL_PATH);
}

export function runsCommands(theirs: DeepAgentsProtocol): boolean {
  return typeof theirs.execute === "function" && Boolean(theirs.id);
}

/** Under these names, their `write` takes base64. */
export function isBinaryName(path: string): boolean {
  return /\.(png|jpe?g|gif|webp|hei[cf]|mp[34g]|wav|aiff|aac|ogg|flac|webm|mpeg|mov|avi|flv|wmv|3gpp|pdf|pptx?)$/i.test(
    path,
  );
}
