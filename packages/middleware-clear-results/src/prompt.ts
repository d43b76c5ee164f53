/** It does not suggest repeating the call, which may have sent an email or run a migration. */
export function cleared(path: string): string {
  return `[This result was cleared to save room. To see it again as it was, read_file ${path}]`;
}

export function unchanged(path: string): string {
  return `[Unchanged since you last read it: that text is above. If you cannot see it, read_file ${path}]`;
}
