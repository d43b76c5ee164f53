/** Streams and the running thread get an update as it was made. Only the checkpointer gets its shorter form. */
const storedForms = new WeakMap<object, unknown>();

export function setStoredForm(write: unknown, stored: unknown): void {
  if (typeof write === "object" && write !== null && stored !== write) storedForms.set(write, stored);
}

export function storedFormOf(write: unknown): unknown {
  return (typeof write === "object" && write !== null && storedForms.get(write)) || write;
}

const expandedForms = new WeakSet<object>();

/** Gives `whole`, which stands for a loaded write wherever that is shown. It is still applied and saved as `stored`. */
export function setExpandedForm(stored: object, whole: object): object {
  storedForms.set(whole, stored);
  expandedForms.add(whole);
  return whole;
}

export function appliedFormOf(write: unknown): unknown {
  return expandedForms.has(Object(write)) ? storedFormOf(write) : write;
}
