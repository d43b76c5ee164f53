/** Streams and the running thread get an update as it was made. Only the checkpointer gets its shorter form. */
const storedForms = new WeakMap<object, unknown>();

export function setStoredForm(write: unknown, stored: unknown): void {
  if (typeof write === "object" && write !== null && stored !== write) storedForms.set(write, stored);
}

export function storedFormOf(write: unknown): unknown {
  return (typeof write === "object" && write !== null && storedForms.get(write)) || write;
}
