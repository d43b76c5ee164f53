// Node's own decoder reads Windows-1252 differently from one version to the next.
import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { windows1252fromString } from "@exodus/bytes/single-byte.js";
import { utf16fromString } from "@exodus/bytes/utf16.js";
import { utf8fromString } from "@exodus/bytes/utf8.js";
import { DeepError } from "../errors.js";

export interface TextFormat {
  /** Bytes that are no Unicode are read as Windows-1252, which gives each byte a character and so loses none. */
  encoding: "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";
  /** Whether the file starts with a byte order mark. */
  bom: boolean;
}

const SAMPLE_BYTES = 8192;
const BINARY_SIGNATURE = /^(?:%PDF-\d|GIF8[79]a|\x89PNG|\xff\xd8\xff)/;

const ENCODERS: Record<TextFormat["encoding"], (text: string) => Uint8Array> = {
  "utf-8": (text) => utf8fromString(text),
  "utf-16le": (text) => utf16fromString(text, "uint8-le"),
  "utf-16be": (text) => utf16fromString(text, "uint8-be"),
  "windows-1252": windows1252fromString,
};

/** How `bytes` hold text, or `undefined` if they are binary. With `partial`, they are only the start of the file. */
export function detectTextFormat(bytes: Uint8Array, { partial = false } = {}): TextFormat | undefined {
  const [first, second, third] = bytes;
  const isUtf16 = (encoding: string): boolean => decodes(bytes, encoding, partial);
  if (first === 0xff && second === 0xfe && isUtf16("utf-16le")) return { encoding: "utf-16le", bom: true };
  if (first === 0xfe && second === 0xff && isUtf16("utf-16be")) return { encoding: "utf-16be", bom: true };

  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (BINARY_SIGNATURE.test(String.fromCharCode(...sample.subarray(0, 8)))) return undefined;
  const isMostlyText = sample.filter(isControl).length <= sample.length / 20;
  if (sample.includes(0)) {
    const encoding = guessUtf16(sample);
    if (encoding && isUtf16(encoding)) return { encoding, bom: false };
    // A log may hold a stray NUL.
    if (!isMostlyText || !decodes(bytes, "utf-8", partial)) return undefined;
  }
  if (decodes(bytes, "utf-8", partial)) {
    return { encoding: "utf-8", bom: first === 0xef && second === 0xbb && third === 0xbf };
  }
  return isMostlyText ? { encoding: "windows-1252", bom: false } : undefined;
}

/** Without a mark, UTF-16 shows as mostly Latin characters with a zero on the same side of each. */
function guessUtf16(sample: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  const view = new DataView(sample.buffer, sample.byteOffset, sample.length);
  const count = sample.length >> 1;
  const fits = (littleEndian: boolean): boolean => {
    const units = Array.from({ length: count }, (_, index) => view.getUint16(index * 2, littleEndian));
    return count > 1 && !units.some(isControl) && units.filter((unit) => unit < 0x7f).length > count / 2;
  };
  if (fits(true)) return "utf-16le";
  return fits(false) ? "utf-16be" : undefined;
}

function isControl(unit: number): boolean {
  return unit < 0x09 || (unit > 0x0d && unit < 0x20 && unit !== 0x1b);
}

function decodes(bytes: Uint8Array, encoding: string, partial: boolean): boolean {
  return succeeds(() => new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: partial }));
}

/** The text of `bytes`, without a byte order mark. Line ends are left as they are. */
export function decodeText(bytes: Uint8Array, { encoding, bom }: TextFormat): string {
  return new TextDecoder(encoding, { ignoreBOM: !bom }).decode(bytes);
}

/** The inverse of `decodeText`, byte for byte. Throws `unencodable` on a character that the encoding cannot hold. */
export function encodeText(text: string, { encoding, bom }: TextFormat): Uint8Array {
  const encode = ENCODERS[encoding];
  try {
    return encode(bom && encoding !== "windows-1252" ? `\ufeff${text}` : text);
  } catch (cause) {
    const character = Array.from(text).find((each) => !succeeds(() => encode(each)));
    throw new DeepError("unencodable", `${JSON.stringify(character)} cannot be written in ${encoding}.`, { cause });
  }
}

function succeeds(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch {
    return false;
  }
}
