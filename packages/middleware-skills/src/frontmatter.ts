import { parseDocument } from "yaml";

export type Fields = Record<string, unknown>;

/** How far into a file its frontmatter may reach. */
export const MAX_FRONTMATTER_BYTES = 65_536;

/** Pasted text may have blank lines before the fence, an indent throughout, and spaces after it. */
const FRONTMATTER = /^(?:[^\S\n]*\n)*([^\S\n]*)-{3,}[^\S\n]*\n((?:[^\n]*\n)*?)\1?(?:-{3,}|\.{3})[^\S\n]*(?:\n|$)/;
const FIELD = /^([\w-]+)[^\S\n]*[:：]\s*(.*)$/s;
/** Text copied from a terminal may have these. */
const COLOUR_CODE = /[^\P{Cc}\s]\[[\d;]*m/gu;
const TEXT_FIELDS = new Set(["name", "description", "license", "compatibility"]);

/** The text between the `---` lines that open a file. */
export function frontmatterOf(text: string): string | undefined {
  const start = text.slice(0, MAX_FRONTMATTER_BYTES).replace(/\r\n?/g, "\n").replace(COLOUR_CODE, "");
  return FRONTMATTER.exec(start)?.[2];
}

/** Reads YAML as people type it. Keys are in lower case with hyphens, and every scalar is text. */
export function parseFrontmatter(yaml: string): Fields {
  const entries = Object.entries(parseMap(yaml) ?? {});
  const fields = Object.fromEntries(entries.map(([key, value]) => [plainKey(key), value]));
  const isSound = typeof fields.name === "string" && typeof fields.description === "string" && !/[#&]/.test(yaml);
  return isSound ? fields : { ...fields, ...parseEachField(yaml) };
}

/** One field's fault then costs no other field, and its value is taken as the text that was typed. */
function parseEachField(yaml: string): Fields {
  const indent = /^[^\S\n]*(?=[^\s#])/m.exec(yaml)?.[0] ?? "";
  const lines = yaml.split("\n").filter((line) => !line.startsWith("#"));
  const flush = lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)).join("\n");
  const fields = new Map<string, unknown>();
  for (const field of flush.split(/\n(?=[\w-]+[^\S\n]*[:：](?!\/\/))/)) {
    const [, typedKey, typed = ""] = FIELD.exec(field.trim()) ?? [];
    if (typedKey === undefined) continue;
    const key = plainKey(typedKey);
    const value = parseMap(field.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length)))?.[typedKey];
    const isMisread = value === undefined || (TEXT_FIELDS.has(key) && typeof value !== "string");
    // YAML would end "Fixes issue #12" at the "#", and take a first word with "&" for an anchor.
    const losesWords = key === "description" && /^[^"'|>]/.test(typed) && /^[#&]\S|\s#\S/.test(typed);
    fields.set(key, isMisread || losesWords ? unquoted(typed) : value);
  }
  return Object.fromEntries(fields);
}

function parseMap(yaml: string): Fields | undefined {
  try {
    const document = parseDocument(yaml, { schema: "failsafe", logLevel: "error", prettyErrors: false });
    const value: unknown = document.errors.length + document.warnings.length === 0 && document.toJS();
    return isFields(value) ? value : undefined;
  } catch {
    // An alias with no anchor, such as "*bold*", or too many of them.
    return undefined;
  }
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function plainKey(key: string): string {
  return key.toLowerCase().replaceAll("_", "-");
}

function unquoted(text: string): string {
  return text.replace(/^[|>][+-]?[^\S\n]*\n/, "").replace(/^(["'])(.*)\1$/s, "$2");
}
