export function linkedFile(name: string, place: string): string {
  return `[${name}](${place})`;
}

/** `content` is in a fence that it cannot close. */
export function attachedFile(place: string, content: string): string {
  return `\nThe user attached ${place}:\n${content}\n`;
}

export const SEARCHED_SAVED_FILES =
  "Note: this search covered too many files to check each for unsaved changes in the user's editor, so it may miss " +
  "text that is not saved yet. A search of fewer files checks them all.";

export function unsavedChanges(path: string): string {
  return `${path} has unsaved changes in the user's editor, which this write cannot update. Ask the user to save it.`;
}

export function editorDidNotRead(path: string, reason: string): string {
  return `The user's editor did not say what ${path} holds. ${reason}`;
}

export function editorDidNotWrite(path: string, reason: string): string {
  return `The user's editor did not confirm the change to ${path}. Read the file before you try again. ${reason}`;
}
