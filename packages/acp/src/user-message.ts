import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import type { BlobResourceContents, ContentBlock as EditorBlock } from "@agentclientprotocol/sdk";
import { decodeText, DeepError, detectTextFormat } from "@deep/core";
import { type ContentBlock, HumanMessage } from "@langchain/core/messages";
import { fence } from "./fence.js";
import type { FileNames } from "./project.js";
import { attachedFile, linkedFile } from "./prompt.js";

const MAX_TEXT_LENGTH = 4_000_000;
const MAX_MEDIA_BYTES = 20 * 1024 * 1024;
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];
const PDF = "application/pdf";

/** The editor's prompt as a message, whose content is a string if all of it is text. A bad prompt throws. */
export async function toUserMessage(prompt: EditorBlock[], files: FileNames): Promise<HumanMessage> {
  const parts = await Promise.all(prompt.map((block) => toPart(block, files)));
  const text = parts.filter((part) => typeof part === "string").join("");
  const media = parts.filter((part) => typeof part !== "string");
  const mediaBytes = media.reduce((sum, { data }) => sum + Buffer.byteLength(data, "base64"), 0);
  if (text.length > MAX_TEXT_LENGTH) refuse(`It has ${text.length} characters. The limit is ${MAX_TEXT_LENGTH}.`);
  if (mediaBytes > MAX_MEDIA_BYTES) refuse(`Its media have ${mediaBytes} bytes. The limit is ${MAX_MEDIA_BYTES}.`);
  if (media.length === 0) return text.trim() === "" ? refuse("It is empty.") : new HumanMessage(text);

  // Providers refuse a block of text that is blank.
  const filled = parts.filter((part) => typeof part !== "string" || part.trim() !== "");
  return new HumanMessage({
    content: filled.map((part) => (typeof part === "string" ? { type: "text", text: part } : part)),
  });
}

type Media = ContentBlock & { mimeType: string; data: string };

async function toPart(block: EditorBlock, files: FileNames): Promise<string | Media> {
  switch (block.type) {
    case "text":
      return block.text;
    case "image":
      return toImage(block);
    case "resource_link":
      return linkedFile(block.name, await placeOf(block.uri, files));
    case "resource": {
      const { resource } = block;
      const place = await placeOf(resource.uri, files);
      return "text" in resource ? attachedFile(place, fence(resource.text)) : fromBlob(resource, place);
    }
    default:
      return refuse(`This agent takes no ${block.type}.`);
  }
}

function toImage({ mimeType, data }: { mimeType: string; data: string }): Media {
  if (IMAGE_TYPES.includes(mimeType)) return { type: "image", mimeType, data };
  return refuse(`Models take no ${mimeType}. Use one of: ${IMAGE_TYPES.join(", ")}.`);
}

function fromBlob({ blob: data, mimeType }: BlobResourceContents, place: string): string | Media {
  if (mimeType === PDF) return { type: "file", mimeType, data, metadata: { filename: posix.basename(place) } };
  if (mimeType && IMAGE_TYPES.includes(mimeType)) return toImage({ mimeType, data });
  const bytes = Buffer.from(data, "base64");
  const format = detectTextFormat(bytes) ?? refuse(`${place} is not text, an image or a PDF.`);
  return attachedFile(place, fence(decodeText(bytes, format)));
}

/** A file of the agent's backend gets the path that its tools take. The fragment names the selected lines. */
async function placeOf(uri: string, files: FileNames): Promise<string> {
  try {
    const path = await files.forAgent(fileURLToPath(uri));
    return path === undefined ? uri : path + new URL(uri).hash;
  } catch {
    // It names no file of this machine.
    return uri;
  }
}

function refuse(reason: string): never {
  throw new DeepError("invalid_input", `The message was not sent. ${reason}`);
}
