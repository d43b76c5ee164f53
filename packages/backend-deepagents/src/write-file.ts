import { BackendError } from "@deep/core";
import { isBinaryName } from "./protocol.js";
import { textOf } from "./read-file.js";
import type { Remote, Target } from "./remote.js";

export interface Change {
  bytes: Uint8Array;
  /** For an edit: the file as it was read. */
  edited?: Uint8Array;
}

/**
 * Changes a file through their `write` or `edit`, so that a guard in either has its say. Those carry only text. If they
 * stored what they were given and that lost bytes, such as a BOM, an upload puts those right.
 */
export async function writeFile(remote: Remote, target: Target, { bytes, edited }: Change): Promise<void> {
  const text = textOf(bytes);
  const isText = Buffer.from(text).equals(bytes);
  const sent = !edited && isBinaryName(target.path) ? Buffer.from(bytes).toString("base64") : text;
  const isAtRisk = !isText || sent !== text || text.startsWith("\ufeff");
  const previous = isAtRisk ? await remote.download(target) : undefined;

  await remote.change(target, (theirs, path) =>
    edited ? theirs.edit(path, ...replacement(textOf(edited), text), false) : theirs.write(path, sent),
  );
  if (!isAtRisk) return;

  const settled = { ...target, signal: undefined };
  const stored = await remote.download(settled);
  if (!stored || Buffer.compare(stored, bytes) === 0) return;
  // Anything else is their guard's own version of the text, which stands.
  if (withoutBom(textOf(stored)) !== withoutBom(sent)) return;
  if (await upload(remote, settled, bytes)) return;

  const isUndone = previous ? await upload(remote, settled, previous) : await discard(remote, settled);
  const outcome = isUndone ? "Nothing was changed." : "The file now holds them as UTF-8 text, and some are lost.";
  const message = `This backend cannot keep the bytes of ${target.path} as they are. ${outcome}`;
  throw new BackendError("denied", target.path, { message });
}

/** Whether the file then holds exactly these bytes. */
async function upload(remote: Remote, target: Target, bytes: Uint8Array): Promise<boolean> {
  await remote.change(target, (theirs, path) => theirs.uploadFiles?.([[path, bytes]])).catch(() => {});
  const stored = await remote.download(target);
  return stored !== undefined && Buffer.compare(stored, bytes) === 0;
}

async function discard(remote: Remote, target: Target): Promise<boolean> {
  await remote.change(target, (theirs, path) => theirs.delete?.(path)).catch(() => {});
  return (await remote.download(target)) === undefined;
}

function withoutBom(text: string): string {
  return text.replace(/^\ufeff/, "");
}

/** The lines that differ, with enough around them to occur only once. */
function replacement(whole: string, changed: string): [oldText: string, newText: string] {
  const [before = [], after = []] = [whole, changed].map((text) => withoutBom(text).split(/(?<=\n)/));
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  for (let margin = 0; ; margin = margin * 2 + 1) {
    const part = (lines: string[]): string =>
      lines.slice(Math.max(0, head - margin), lines.length - Math.max(0, tail - margin)).join("");
    const oldText = part(before);
    const isUnique = oldText !== "" && whole.indexOf(oldText) === whole.lastIndexOf(oldText);
    if (isUnique || margin >= Math.max(head, tail)) return [oldText, part(after)];
  }
}
