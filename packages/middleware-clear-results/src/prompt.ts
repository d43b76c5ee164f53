export function cleared(path: string): string {
  return `[This result was cleared to save room. If you need it again, repeat the call, or read_file ${path}]`;
}

export function unchanged(path: string): string {
  return `[Unchanged since you last read it: that text is above. If you cannot see it, read_file ${path}]`;
}
