import { Buffer } from "node:buffer";
import { fieldsOf, isRecord } from "@deep/core/kit";
import type { ContentBlock } from "@langchain/core/messages";
import { imageDimensionsFromData } from "image-dimensions";

/** The ways in which a block may spell an attachment. "other" is one that no client is sure to take. */
export type Form =
  | "standard"
  | "source_type"
  | "image_url"
  | "anthropic"
  | "openai-chat"
  | "openai-responses"
  | "bedrock"
  | "google"
  | "other";

/** An attachment, whatever its form. One that the provider holds under an id has neither `data` nor `url`. */
export interface Media {
  form: Form;
  kind: "image" | "audio" | "video" | "file";
  mimeType?: string;
  /** In base64. */
  data?: string;
  url?: string;
  filename?: string;
  /** An image's longer side, if its bytes tell. */
  pixels?: number;
}

const DATA_URL = /^data:([^;,]*)[^,]*;base64,/;

/** A block is read once, since every request of a thread holds it again. */
const known = new WeakMap<ContentBlock, Media>();

export function readMedia(block: ContentBlock): Media {
  const media = known.get(block) ?? withTrueType(parse(block));
  known.set(block, media);
  return media;
}

function parse(block: ContentBlock): Media {
  // Each client keeps the same few facts under other keys, or one level down.
  const inner = fieldsOf(block.image_url ?? block.file ?? block.input_audio ?? block.image ?? block.document);
  const source = fieldsOf(block.source ?? inner.source);
  const fields = { ...block, ...inner, ...(source.type !== "text" && source), ...fieldsOf(block.metadata) };
  const text = (...keys: string[]): string | undefined =>
    keys.map((key) => fieldsOf(fields)[key]).find((value) => typeof value === "string");

  const link = text("url", "image_url", "file_data", "file_url", "fileUri");
  const [prefix, typeInLink] = DATA_URL.exec(link ?? "") ?? [];
  const bytes = [block.data, source.bytes].find(isRecord);
  const data = prefix ? link?.slice(prefix.length) : bytes ? base64Of(bytes) : text("data");
  const named = /image|audio|video/.exec(block.type)?.[0];
  const format = text("format") && `${named ?? "application"}/${text("format")}`;
  const mimeType = typeInLink || (text("mimeType", "mime_type", "media_type") ?? format);
  const kind = (["image", "audio", "video"] as const).find((each) => each === named || mimeType?.startsWith(each));
  const filename = text("filename", "name", "title");
  return {
    form: bytes && !ArrayBuffer.isView(bytes) ? "other" : formOf(block),
    kind: kind ?? "file",
    mimeType,
    data,
    url: data === undefined ? link : undefined,
    filename,
  };
}

/** A thread that was saved and loaded has its bytes as JSON: a `Buffer`'s own, or an object with numbered keys. */
function base64Of(bytes: Record<string, unknown>): string {
  const array = bytes instanceof Uint8Array ? bytes : Uint8Array.from(Object.values(bytes.data ?? bytes), Number);
  return Buffer.from(array).toString("base64");
}

function formOf(block: ContentBlock): Form {
  const { type } = block;
  if (block.source_type !== undefined) return "source_type";
  if (type === "image_url") return isRecord(block.image_url) ? "image_url" : "other";
  if (isRecord(block.source)) return "anthropic";
  if (isRecord(block.file) || type === "input_audio") return "openai-chat";
  if (type.startsWith("input_")) return "openai-responses";
  if (isRecord(block[type])) return "bedrock";
  if (type === "media") return "google";
  const isImageAsFile = type === "file" && String(block.mimeType).startsWith("image/");
  return isImageAsFile || !/^(image|audio|video|file)$/.test(type) ? "other" : "standard";
}

/** A screenshot is often a JPEG that is called a PNG, and Claude refuses that. */
function withTrueType(media: Media): Media {
  const found = media.kind === "image" && media.data && imageDimensionsFromData(Buffer.from(media.data, "base64"));
  if (!found) return media;
  const mimeType = `image/${found.type}`;
  const form = mimeType === media.mimeType ? media.form : "other";
  return { ...media, form, mimeType, pixels: Math.max(found.width, found.height) };
}
