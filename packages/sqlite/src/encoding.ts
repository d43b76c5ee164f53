/** Text as it stands inside a JSON string. SQLite would cut it at a NUL, and would merge unpaired surrogates. */
export function escapeText(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

export function unescapeText(escaped: string): string {
  return JSON.parse(`"${escaped}"`);
}

/** Starts a string that stands for bytes. Text that starts with it gets a second one. */
const MARK = "\uffff";

/** JSON that can also hold bytes. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, function (this: Record<string, unknown>, key, part: unknown) {
    // A Buffer has been through its own `toJSON` by now.
    const original = this[key];
    if (original instanceof Uint8Array) return MARK + Buffer.from(original).toString("base64");
    return typeof part === "string" && part.startsWith(MARK) ? MARK + part : part;
  });
}

export function fromJson(json: string): Record<string, unknown> {
  return JSON.parse(json, (_key, part: unknown) => {
    if (typeof part !== "string" || !part.startsWith(MARK)) return part;
    return part[1] === MARK ? part.slice(1) : new Uint8Array(Buffer.from(part.slice(1), "base64"));
  });
}
