/** A noncharacter, which Unicode sets aside for a program's own use. */
const MARK = "\uffff";
const BYTES = `${MARK}bytes:`;
const UNSTORABLE = /[\0\uffff\p{Surrogate}]/gu;

/** Postgres holds no NUL and no unpaired surrogate. Other text stays as it is, so LangGraph's own classes read it. */
export function escapeText(text: string): string {
  return text.replace(UNSTORABLE, (unit) => MARK + unit.charCodeAt(0).toString(16).padStart(4, "0"));
}

export function unescapeText(escaped: string): string {
  return escaped.replace(/\uffff([\da-f]{4})/g, (_match, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

/** JSON that `jsonb` accepts, and that can also hold bytes. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, function (this: Record<string, unknown>, key, part: unknown) {
    // A Buffer has been through its own `toJSON` by now.
    const original = this[key];
    if (original instanceof Uint8Array) return BYTES + Buffer.from(original).toString("base64");
    return typeof part === "string" ? escapeText(part) : mapKeys(part, escapeText);
  });
}

export function fromJson(json: string): Record<string, unknown> {
  if (!json.includes(MARK)) return JSON.parse(json);
  return JSON.parse(json, (_key, part: unknown) => {
    if (typeof part !== "string") return mapKeys(part, unescapeText);
    return part.startsWith(BYTES)
      ? new Uint8Array(Buffer.from(part.slice(BYTES.length), "base64"))
      : unescapeText(part);
  });
}

function mapKeys(value: unknown, map: (key: string) => string): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  if (Object.keys(value).every((key) => map(key) === key)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [map(key), part]));
}
