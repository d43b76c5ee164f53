import { Buffer } from "node:buffer";
import type { ChatModel, Runtime } from "@deep/core";
import { describeModel } from "@deep/core/kit";
import type { ContentBlock } from "@langchain/core/messages";
import * as prompt from "./prompt.js";
import { nameOf } from "./search/ignore-rules.js";
import type { OpenFile } from "./text/text-file.js";
import type { Workspace } from "./workspace.js";

const PDF = "application/pdf";
/** 5 MiB in base64, which is the most that Anthropic takes. */
const MAX_IMAGE_BYTES = 3.75 * 1024 * 1024;
const MAX_PDF_BYTES = 10 * 1024 * 1024;

const SIGNATURES: Record<string, RegExp> = {
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8[79]a/,
  "image/webp": /^RIFF.{4}WEBP/s,
  [PDF]: /^%PDF-/,
};

function mediaTypeOf(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
}

/** Which types the model can view. One that says nothing of itself gets the benefit of the doubt. */
export async function viewableBy(
  model: ChatModel | undefined,
  runtime: Runtime,
): Promise<(mimeType: unknown) => boolean> {
  const profile = model && (await describeModel(model, runtime)).profile;
  return (mimeType) => (mimeType === PDF ? profile?.pdfInputs : profile?.imageInputs) !== false;
}

/** What `read_file` gives for a file that is not text: an image or a PDF as a content block, else a note. */
export async function describeBinary(
  { backend, runtime, callOptions }: Workspace,
  path: string,
  { head, isWhole }: OpenFile,
): Promise<string | ContentBlock[]> {
  const size = isWhole ? head.length : ((await backend.stat(path, callOptions))?.size ?? head.length);
  const mimeType = mediaTypeOf(head);
  if (!mimeType) return prompt.binaryFile(path, size);
  const label = prompt.mediaFile(path, mimeType, size);
  const maxBytes = mimeType === PDF ? MAX_PDF_BYTES : MAX_IMAGE_BYTES;
  const canView = await viewableBy(runtime.agent.model, runtime);
  if (!canView(mimeType)) return `${label}\n${prompt.MEDIA_UNSUPPORTED}`;
  if (size > maxBytes) return `${label}\n${prompt.mediaTooLarge(maxBytes)}`;

  const bytes = isWhole ? head : (await backend.read(path, { ...callOptions, range: { start: 0, end: size } })).bytes;
  const data = Buffer.from(bytes).toString("base64");
  const block = mimeType === PDF ? { type: "file", metadata: { filename: nameOf(path) } } : { type: "image" };
  return [
    { type: "text", text: label },
    { ...block, mimeType, data },
  ];
}

/** The bytes of an image or a PDF that the model gave in base64, where both the name and the content say so. */
export function decodeMedia(path: string, content: string): Uint8Array | undefined {
  if (!/\.(?:png|jpe?g|gif|webp|pdf)$/i.test(path) || /[^\w+/=\s]/.test(content)) return undefined;
  const bytes = Buffer.from(content, "base64");
  return mediaTypeOf(bytes) ? new Uint8Array(bytes) : undefined;
}
