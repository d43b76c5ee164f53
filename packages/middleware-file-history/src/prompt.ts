const MAX_LISTED_PATHS = 50;

export function undoNotice({ putBack, removed, left }: Record<"putBack" | "removed" | "left", string[]>): string {
  return [
    "[The user took back one turn of your changes to files. What commands did was not undone.",
    listed("Back as they were before that turn, so read them again before you change them", putBack),
    listed("Removed, since that turn created them", removed),
    listed("Not taken back", left),
    "Do not make those changes again unless the user asks for them.]",
  ]
    .filter(Boolean)
    .join("\n");
}

export function unreadSinceUndo(path: string): string {
  return `The user put ${path} back to an earlier version, which you have not read. Read it, then redo the write.`;
}

function listed(heading: string, paths: string[]): string {
  if (paths.length === 0) return "";
  const names = paths.slice(0, MAX_LISTED_PATHS).map((path) => JSON.stringify(path));
  const rest = paths.length - names.length;
  return `${heading}: ${names.join(", ")}${rest > 0 ? `, and ${rest} more` : ""}.`;
}
