import {
  type BackendOption,
  backendFor,
  errorMessage,
  isControlFlow,
  type Runtime,
  saveInternalFile,
} from "@deep/core";
import { sha256 } from "@langchain/core/utils/hash";
import { archiveHeader } from "./prompt.js";
import type { Summary } from "./state.js";

const ARCHIVE_PATH = /\/history\/(\w+)\/(\d+)-\w+\.md$/;

export interface ArchiveJob {
  backend: BackendOption | undefined;
  /** Tells this conversation from those of the thread's other agents. */
  key: string;
  previous: Summary | undefined;
  transcript: string;
}

/** Saves what one summary drops as a file of its own, and gives the path. A failure is a warning. */
export async function saveArchive(
  runtime: Runtime,
  { backend, key, previous, transcript }: ArchiveJob,
): Promise<string | undefined> {
  const previousPath = previous?.archive?.path;
  const [, directory = shortHash(key), previousNumber = 0] = ARCHIVE_PATH.exec(previousPath ?? "") ?? [];
  const text = archiveHeader(previousPath) + transcript;
  // With the hash, a step that runs again writes the same file, and a fork of the thread writes another.
  const name = `history/${directory}/${String(Number(previousNumber) + 1).padStart(4, "0")}-${shortHash(text)}.md`;
  try {
    return await saveInternalFile(backendFor(runtime, backend), runtime, { name, text });
  } catch (error) {
    if (isControlFlow(error, runtime.signal)) throw error;
    const message = `The summarized messages were not archived: ${errorMessage(error)}`;
    runtime.emit({ type: "warning", source: "summarization", message });
    return undefined;
  }
}

function shortHash(text: string): string {
  return sha256(text).slice(0, 8);
}
