import { isMediaBlock } from "@deep/core/kit";
import type { BaseMessage, ContentBlock } from "@langchain/core/messages";
import { sha256 } from "@langchain/core/utils/hash";
import type { MEDIA_OBSTACLES } from "../prompt.js";
import { isReply } from "../rule.js";
import type { Target } from "../target.js";
import { type Media, readMedia } from "./read-media.js";
import { type Support, supportOf } from "./support.js";

/** When the oldest must go, only this share stays, so that the next few do not each change the request's start. */
const KEPT_SHARE = 0.75;

/** One attachment at one place in a request. */
export interface Attachment {
  /** The same in every request of the thread. */
  key: string;
  message: BaseMessage;
  block: ContentBlock;
  media: Media;
  /** How many replies came before it. */
  turn: number;
  /** Why it is left out, if it is. */
  obstacle?: keyof typeof MEDIA_OBSTACLES;
}

/** The attachments that users and tools gave, oldest first, each with what keeps it from this model. */
export function attachmentsOf(messages: readonly BaseMessage[], target: Target): Attachment[] {
  const attachments: Attachment[] = [];
  let turn = 0;
  for (const message of messages) {
    if (isReply(message)) turn++;
    if (isReply(message) || typeof message.content === "string") continue;
    for (const [index, block] of message.content.filter(isMediaBlock).entries()) {
      const media = readMedia(block);
      const key = `${message.id ?? sha256(media.url ?? media.data?.slice(-1000) ?? "")}:${index}`;
      attachments.push({ key, message, block, media, turn });
    }
  }
  if (attachments.length === 0) return attachments;

  const support = supportOf(target);
  for (const attachment of attachments) attachment.obstacle = obstacleTo(attachment, support, target);
  crowdOut(shown(attachments), support, target);
  return attachments;
}

export function shown(attachments: Attachment[]): Attachment[] {
  return attachments.filter(({ obstacle }) => obstacle === undefined);
}

function obstacleTo(
  { key, media }: Attachment,
  support: Support,
  { type, profile, lessons }: Target,
): Attachment["obstacle"] {
  const { kind, mimeType = kind, data, url, pixels = 0 } = media;
  if (lessons.refusedMedia.includes(key)) return "refused";
  // Azure's client knows a deployment's name, and has the profile of a model that is only its default.
  const { imageInputs, audioInputs, videoInputs, pdfInputs } = type === "azure_openai" ? {} : profile;
  const isViewed = {
    image: imageInputs,
    audio: audioInputs,
    video: videoInputs,
    file: !/pdf/.test(mimeType) || pdfInputs,
  }[kind];
  const isTaken =
    url !== undefined ? support.linkTypes.test(mimeType) : data === undefined || support.types.test(mimeType);
  if (isViewed === false || !isTaken) return "unsupported";
  const maxBytes = kind === "image" ? support.maxImageBytes : kind === "file" ? support.maxDocumentBytes : Infinity;
  return sizeOf(media) > maxBytes || pixels > support.maxPixels ? "tooLarge" : undefined;
}

/** Takes them in as the thread did, one by one, so that what has gone from one request is gone from the next too. */
function crowdOut(attachments: Attachment[], support: Support, { lessons }: Target): void {
  const kept: Attachment[] = [];
  const fits = (): boolean => kept.length <= (lessons.maxMedia ?? Infinity) && fitTogether(kept, support);
  const dropOldest = (): void => {
    const oldest = kept.shift();
    if (oldest) oldest.obstacle = "crowdedOut";
  };
  for (const newest of attachments) {
    kept.push(newest);
    if (fits()) continue;
    const share = Math.ceil((kept.length - 1) * KEPT_SHARE);
    while (kept.length > 1 && !fits()) dropOldest();
    while (kept.length > Math.max(1, share) && kept[0]?.turn !== newest.turn) dropOldest();
  }
}

function fitTogether(attachments: Attachment[], { maxImages, maxDocuments, crowd, maxTotalBytes }: Support): boolean {
  const all = attachments.map(({ media }) => media);
  const images = all.filter(({ kind }) => kind === "image");
  const isCrowd = crowd && images.length > crowd.count && images.some(({ pixels = 0 }) => pixels > crowd.maxPixels);
  const totalBytes = all.reduce((sum, media) => sum + sizeOf(media), 0);
  return (
    !isCrowd && images.length <= maxImages && all.length - images.length <= maxDocuments && totalBytes <= maxTotalBytes
  );
}

function sizeOf({ data = "" }: Media): number {
  return data.length;
}
