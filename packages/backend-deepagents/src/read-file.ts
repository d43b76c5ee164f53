import { BackendError, type Entry, errorMessage } from "@deep/core";
import { isAbsent, refusalOf } from "./entries.js";
import type { Page } from "./protocol.js";
import type { Remote, Target } from "./remote.js";

/** Their protocol moves whole files, through memory. */
export const MAX_FILE_BYTES = 32 * 1024 * 1024;
const ALL_LINES = MAX_FILE_BYTES;

export function textOf(bytes: Uint8Array): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

export async function versionOf(bytes: Uint8Array): Promise<string> {
  return Buffer.from(await crypto.subtle.digest("SHA-256", Uint8Array.from(bytes))).toString("base64url");
}

/**
 * Reads a file, for which `findEntry` gave `entry`. A failure may be worded in any way, or thrown, so the listing has the
 * last word on whether the file is missing. "Token not found" is a refusal, and "Unknown key" must not stop a first write.
 */
export async function readEntry(remote: Remote, target: Target, entry: Entry | undefined): Promise<Uint8Array> {
  try {
    return await readFile(remote, target);
  } catch (error) {
    if (!(error instanceof BackendError)) throw error;
    const saysMissing = error.code === "not_found";
    if (entry && saysMissing) throw new BackendError("denied", target.path, { message: errorMessage(error.cause) });
    if (entry || saysMissing || !(await isAbsent(remote, target))) throw error;
    throw new BackendError("not_found", target.path, { cause: error });
  }
}

/**
 * A file as their `read` lets it be seen. That method may refuse or redact, but it gives numbered pages of text, from which
 * no file can be rebuilt. So the exact bytes are given only if `read` has shown every line of them.
 */
export async function readFile(remote: Remote, target: Target): Promise<Uint8Array> {
  const first = await remote.read(target, 0, ALL_LINES);
  if (first.error) throw refusalOf(target.path, first.error);
  if (typeof first.content === "object") return first.content;
  const exact = await remote.download(target);
  if (!exact && (await remote.refusesDownloadToHook(target))) throw new BackendError("denied", target.path);
  if (exact && (await showsAll(remote, target, first, exact))) return exact;
  return new TextEncoder().encode(await shownText(remote, target, first));
}

/** A sandbox cuts long output without saying where, so each page starts at the first line that has not been seen. */
async function showsAll(remote: Remote, target: Target, first: Page, exact: Uint8Array): Promise<boolean> {
  const text = textOf(exact);
  // They show a notice in the place of a blank file.
  if (text.trim() === "") return true;
  const lines = linesOf(text).map(comparable);
  for (let [offset, page] = [0, first]; ; page = await remote.read(target, offset, ALL_LINES)) {
    const content = typeof page.content === "string" ? page.content : "";
    const counts = [linesOf(content), linesOf(withoutNumbers(content, offset))].map((shown) => {
      const mismatch = shown.findIndex((line, index) => comparable(line) !== lines[offset + index]);
      return mismatch < 0 ? shown.length : mismatch;
    });
    const count = page.error ? 0 : Math.max(...counts);
    if (count === 0) return false;
    offset += count;
    if (offset >= lines.length) return true;
  }
}

async function shownText(remote: Remote, target: Target, first: Page): Promise<string> {
  let text = "";
  for (let [offset, page] = [0, first]; ; page = await remote.read(target, offset, ALL_LINES)) {
    if (page.error) throw refusalOf(target.path, page.error);
    text += withoutNumbers(typeof page.content === "string" ? page.content : "", offset);
    if (page.nextOffset === undefined || page.nextOffset <= offset) return text;
    if (!text.endsWith("\n")) text += "\n";
    offset = page.nextOffset;
  }
}

function linesOf(text: string): string[] {
  return text.replace(/\n$/, "").split("\n");
}

/** Leaves out what their decoding and their shell commands lose. */
function comparable(line: string): string {
  return line.replace(/[\ufeff\ufffd\r]/g, "").replaceAll("\0", "");
}

/** Sandboxes and the old protocol number lines as `cat -n` does. "12.1" is more of a long line 12. */
function withoutNumbers(page: string, offset: number): string {
  if (!page.startsWith(`${String(offset + 1).padStart(6)}\t`)) return page;
  return page.replace(/\n *\d+\.\d+\t/g, "").replace(/(^|\n) *\d+\t/g, "$1");
}
