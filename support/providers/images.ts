import type { Piece, WireRequest } from "./wire.js";

export interface Image {
  /** Where it is in the request, as the provider's errors write that. */
  path: string;
  data: string;
  mediaType?: string;
  /** What its first bytes say that it is. Missing if they are no image's. */
  actualType?: string;
  bytes: number;
  /** Read from a PNG's header only, and otherwise 0. */
  longestSide: number;
}

const MAGIC_IN_HEX = {
  "image/png": /^89504e470d0a1a0a.{8}49484452.{16}/,
  "image/jpeg": /^ffd8ff/,
  "image/gif": /^47494638/,
  "image/webp": /^52494646.{8}57454250/,
};

/** The images whose bytes are in the request. A link is never followed. */
export function imagesIn({ pieces }: WireRequest<object>): Image[] {
  return pieces.flatMap((piece) => {
    if (piece.kind !== "image" || piece.data === undefined) return [];
    const { path, data, mediaType } = piece;
    const header = Buffer.from(data.slice(0, 32), "base64");
    const actualType = Object.entries(MAGIC_IN_HEX).find(([, magic]) => magic.test(header.toString("hex")))?.[0];
    const longestSide = actualType === "image/png" ? Math.max(header.readUInt32BE(16), header.readUInt32BE(20)) : 0;
    return [{ path, data, mediaType, actualType, bytes: Buffer.byteLength(data, "base64"), longestSide }];
  });
}

export function countImages({ pieces }: WireRequest<object>): number {
  return pieces.filter(({ kind }) => kind === "image").length;
}

export function imageAt(path: string, url = ""): Piece {
  if (/^https?:/.test(url)) return { kind: "image", path };
  const [prefix, mediaType] = /^data:([^;,]*);base64,/.exec(url) ?? [];
  return { kind: "image", path, mediaType, data: prefix ? url.slice(prefix.length) : "" };
}
