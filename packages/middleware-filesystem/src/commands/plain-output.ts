import { stripVTControlCharacters } from "node:util";
import { sliceWhole } from "@deep/core/kit";
import { FRAMES_DROPPED } from "./prompt.js";

/** A line end, a carriage return, backspaces, or an escape that erases or moves the cursor to a line's start. */
// oxlint-disable-next-line no-control-regex
const MOVES = /(\r?\n|\r|\x08+|\x1b\[\d*[ABEF]|\x1b\[[01]?G|\x1b\[[02]?K|\x1b\[0?J)/;
const ESCAPE = "\x1b";
/** Each backspace copies its line, so on a longer one it is ignored. */
const MAX_EDITED_LENGTH = 1000;

/** Output much as a terminal would leave it: without colour codes, and with only the last frame of a progress display. */
export function plainOutput(output: string): string {
  const pieces = output.split(MOVES);
  const lines = [""];
  let row = 0;
  let isAtStart = false;
  let hasRedrawn = false;

  function moveTo(target: number): void {
    row = Math.max(0, Math.min(target, lines.length));
    lines[row] ??= "";
    isAtStart = true;
  }

  for (const [index, piece] of pieces.entries()) {
    const line = lines[row] ?? "";
    if (index % 2 === 0) {
      const text = stripVTControlCharacters(piece);
      if (text === "") continue;
      hasRedrawn ||= isAtStart && line !== "";
      lines[row] = isAtStart ? text : line + text;
      isAtStart = false;
    } else if (piece.endsWith("\n")) {
      // The model may be looking at a file with Windows line ends.
      if (piece !== "\n" && (!isAtStart || line === "")) lines[row] = `${line}\r`;
      moveTo(row + 1);
    } else if (piece.startsWith("\b")) {
      if (line.length <= MAX_EDITED_LENGTH) lines[row] = sliceWhole(line, 0, line.length - piece.length);
    } else if (/[JK]$/.test(piece)) {
      if (piece.endsWith("J")) hasRedrawn = lines.splice(row + 1).some(Boolean) || hasRedrawn;
      if (!isAtStart && !piece.endsWith("2K")) continue;
      hasRedrawn ||= line !== "";
      lines[row] = "";
    } else if (piece.startsWith(ESCAPE) && !piece.endsWith("G")) {
      const distance = Number(piece.slice(2, -1)) || 1;
      moveTo(/[AF]$/.test(piece) ? row - distance : row + distance);
    } else {
      isAtStart = true;
    }
  }
  const text = lines.join("\n").trimEnd();
  return hasRedrawn && text !== "" ? `${text}\n${FRAMES_DROPPED}` : text;
}
