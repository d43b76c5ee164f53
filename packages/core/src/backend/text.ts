import { DeepError } from "../errors.js";

export interface TextFormat {
  /** Bytes that are no Unicode are read as Windows-1252, which gives each byte a character and so loses none. */
  encoding: "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";
  /** Whether the file starts with a byte order mark. */
  bom: boolean;
}

const SAMPLE_BYTES = 8192;
const BINARY_SIGNATURE = /^(?:%PDF-\d|GIF8[79]a|\x89PNG|\xff\xd8\xff)/;
const WINDOWS_1252_FROM_0X80 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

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
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: partial });
    return true;
  } catch {
    return false;
  }
}

/** The text of `bytes`, without a byte order mark. Line ends are left as they are. */
export function decodeText(bytes: Uint8Array, { encoding, bom }: TextFormat): string {
  if (encoding !== "windows-1252") return new TextDecoder(encoding, { ignoreBOM: !bom }).decode(bytes);
  // Node's own decoder reads 0x80 to 0x9f differently from one version to the next.
  return toByteString(bytes).replace(/[\x80-\x9f]/g, (byte) =>
    WINDOWS_1252_FROM_0X80.charAt(byte.charCodeAt(0) - 0x80),
  );
}

/** The inverse of `decodeText`, byte for byte. Throws `unencodable` on a character that the encoding cannot hold. */
export function encodeText(text: string, { encoding, bom }: TextFormat): Uint8Array {
  const refuse = (character: string): never => {
    throw new DeepError("unencodable", `${JSON.stringify(character)} cannot be written in ${encoding}.`);
  };
  if (encoding === "windows-1252") {
    return Uint8Array.from(text, (character) => {
      const code = character.charCodeAt(0);
      if (code < 0x80 || (code >= 0xa0 && code <= 0xff)) return code;
      const index = WINDOWS_1252_FROM_0X80.indexOf(character);
      return index < 0 ? refuse(character) : 0x80 + index;
    });
  }
  const [halfCharacter] = /\p{Surrogate}/u.exec(text) ?? [];
  if (halfCharacter) refuse(halfCharacter);
  const marked = bom ? `\ufeff${text}` : text;
  if (encoding === "utf-8") return new TextEncoder().encode(marked);
  const view = new DataView(new ArrayBuffer(marked.length * 2));
  for (let index = 0; index < marked.length; index++) {
    view.setUint16(index * 2, marked.charCodeAt(index), encoding === "utf-16le");
  }
  return new Uint8Array(view.buffer);
}

/** One character for each byte, as `btoa` takes them. */
export function toByteString(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += SAMPLE_BYTES) {
    text += String.fromCharCode(...bytes.subarray(start, start + SAMPLE_BYTES));
  }
  return text;
}
