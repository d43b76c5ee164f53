import { Buffer } from "node:buffer";
import type { ContentBlock } from "@langchain/core/messages";
import { type Api, isMistral, type Target } from "../target.js";
import type { Form, Media } from "./read-media.js";

const MIB = 1024 * 1024;

/** What one client and its provider take. Sizes are of base64. */
export interface Support {
  /** Of attachments that come with their bytes. */
  types: RegExp;
  /** Of attachments that are links. */
  linkTypes: RegExp;
  /** The forms that the client sends as they are. Any other is rewritten by `blockOf`. */
  forms: Form[];
  /** `position` counts the attachments of the request. */
  blockOf: (media: Media, position: number) => ContentBlock;
  /** The kinds that may stand in a tool's result. Others follow it, in a user message. */
  inResults: Media["kind"][];
  maxImages: number;
  maxDocuments: number;
  maxImageBytes: number;
  maxDocumentBytes: number;
  maxPixels: number;
  /** With more images than `count`, each may have only so many pixels a side. */
  crowd?: { count: number; maxPixels: number };
  /** For all attachments together. It leaves room for text under the provider's limit on a request. */
  maxTotalBytes: number;
}

const [ANY, NONE, IMAGES, IMAGES_AND_PDFS] = [/^/, /$./, /^image/, /^image|pdf/];

const BASE: Support = {
  types: ANY,
  linkTypes: ANY,
  forms: ["standard", "source_type", "image_url"],
  blockOf: standardBlock,
  inResults: [],
  maxImages: 500,
  maxDocuments: Infinity,
  maxImageBytes: Infinity,
  maxDocumentBytes: Infinity,
  maxPixels: Infinity,
  maxTotalBytes: 18 * MIB,
};

const CLAUDE_IMAGES = { maxImageBytes: 5 * MIB, maxPixels: 8000 };

const BEDROCK_FORMATS: Record<string, string> = {
  "application/pdf": "pdf",
  "text/csv": "csv",
  "text/html": "html",
  "text/markdown": "md",
  "text/plain": "txt",
  "application/msword": "doc",
  "application/vnd.ms-excel": "xls",
  "application/vnd.openxmlformats-officedocument.wordprocessingml.document": "docx",
  "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": "xlsx",
};

const SUPPORT: Record<Api, Support> = {
  anthropic: {
    ...BASE,
    ...CLAUDE_IMAGES,
    types: IMAGES_AND_PDFS,
    linkTypes: /^(image|file)|pdf/,
    forms: ["standard", "image_url", "anthropic"],
    inResults: ["image", "file"],
    maxImages: 100,
    crowd: { count: 20, maxPixels: 2000 },
    maxTotalBytes: 24 * MIB,
  },
  bedrock: {
    ...BASE,
    ...CLAUDE_IMAGES,
    types: new RegExp(`^(image|audio|video)|^(${Object.keys(BEDROCK_FORMATS).join("|")})$`),
    linkTypes: NONE,
    forms: ["image_url", "bedrock"],
    blockOf: bedrockBlock,
    inResults: ["image"],
    maxImages: 20,
    maxDocuments: 5,
    maxDocumentBytes: 6 * MIB,
  },
  google: { ...BASE, forms: [...BASE.forms, "google"] },
  "google-genai": { ...BASE, forms: ["standard", "google"] },
  mistral: { ...BASE, types: IMAGES, linkTypes: IMAGES, forms: ["image_url"], blockOf: imageUrlBlock, maxImages: 8 },
  ollama: { ...BASE, types: IMAGES, linkTypes: NONE, forms: ["image_url"], blockOf: imageUrlBlock },
  "openai-chat": {
    ...BASE,
    types: /^(image|audio)|pdf/,
    linkTypes: IMAGES,
    forms: [...BASE.forms, "openai-chat"],
    maxTotalBytes: 24 * MIB,
  },
  "openai-responses": {
    ...BASE,
    types: /^(?!audio|video)/,
    forms: ["standard", "image_url", "openai-responses"],
    inResults: ["image"],
    maxTotalBytes: 24 * MIB,
  },
  other: { ...BASE, forms: [...BASE.forms, "anthropic", "openai-chat", "openai-responses", "bedrock", "google"] },
};

export function supportOf(target: Target): Support {
  const { api, name } = target;
  if (isMistral(target) && api !== "mistral")
    return { ...SUPPORT[api], types: IMAGES, maxImages: SUPPORT.mistral.maxImages };
  return api === "bedrock" && !/claude|nova/.test(name) ? { ...SUPPORT.bedrock, inResults: [] } : SUPPORT[api];
}

function standardBlock({ kind, mimeType, data, url, filename = "attachment" }: Media): ContentBlock {
  const content = data === undefined ? { url } : { data };
  return { type: kind, ...(mimeType && { mimeType }), ...content, ...(kind === "file" && { metadata: { filename } }) };
}

function imageUrlBlock({ mimeType = "image/png", data, url }: Media): ContentBlock {
  return { type: "image_url", image_url: { url: url ?? `data:${mimeType};base64,${data}` } };
}

/** A document's name must be unique, and has only letters, digits and single spaces. */
function bedrockBlock(media: Media, position: number): ContentBlock {
  const { kind, mimeType = "", data = "", filename = "document" } = media;
  if (kind !== "file") return kind === "image" ? imageUrlBlock(media) : standardBlock(media);
  const name = `${filename.slice(0, 100)} ${position + 1}`.replace(/[^a-z\d]+/gi, " ").trim();
  const source = { bytes: new Uint8Array(Buffer.from(data, "base64")) };
  return { type: "document", document: { name, format: BEDROCK_FORMATS[mimeType], source } };
}
