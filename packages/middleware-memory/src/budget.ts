import { sliceWhole } from "@deep/core/kit";
import type { Memory } from "./state.js";

/** Cuts the memories to `maxCharacters` in all. Short ones stay whole, and the long ones share the rest evenly. */
export function fitBudget(memories: readonly Memory[], maxCharacters: number): Memory[] {
  let left = maxCharacters;
  let share = Infinity;
  for (const [index, length] of memories
    .map(({ content }) => content.length)
    .toSorted((a, b) => a - b)
    .entries()) {
    share = Math.floor(left / (memories.length - index));
    if (length > share) break;
    left -= length;
  }
  return memories.map((memory) =>
    memory.content.length > share ? { ...memory, content: startOf(memory.content, share), isCut: true } : memory,
  );
}

/** At most `length` characters, ending with a line where one ends near by, and never in half a character. */
export function startOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = sliceWhole(text, 0, length);
  const lineEnd = start.lastIndexOf("\n") + 1;
  return lineEnd > length / 2 ? start.slice(0, lineEnd) : start;
}
