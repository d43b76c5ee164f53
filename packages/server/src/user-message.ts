import { z } from "zod";
import { nothing } from "./refusal.js";

const INLINE_ONLY =
  "Expected text, or a list of text blocks and of media as base64 in `data` or in a data: URL. Links and file ids are refused";

const base64 = z.string().regex(/^[A-Za-z0-9+/]+={0,2}$/, INLINE_ONLY);
const mimeType = z.string().regex(/^[\w.+-]{1,100}\/[\w.+-]{1,100}$/);
const dataUrl = z.string().regex(/^data:image\/[\w.+-]{1,100};base64,[A-Za-z0-9+/]+={0,2}$/, INLINE_ONLY);

// A model's client or provider would fetch a link with the server's rights, and a file id may be another user's.
const block = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("text"), text: z.string() }),
  z.strictObject({
    type: z.enum(["image", "audio", "video", "file"]),
    mimeType,
    data: base64,
    metadata: z.strictObject({ filename: z.string().max(255) }).optional(),
  }),
  z.strictObject({
    type: z.literal("image_url"),
    image_url: z.union([dataUrl, z.strictObject({ url: dataUrl, detail: z.enum(["auto", "low", "high"]).optional() })]),
  }),
]);

const content = z
  .union([z.string(), z.array(block).max(100)], INLINE_ONLY)
  .refine((given) => (typeof given === "string" ? given.trim() : given).length > 0, "The message is empty");

const role = z.enum(["human", "user"], "A client may send only the user's own messages").optional();

/** All that a client may say in a message. A bare string stands for its `content`. */
export const userMessage = z.preprocess(
  (given) => (typeof given === "string" ? { content: given } : given),
  z.strictObject({
    type: role,
    role,
    id: z
      .string()
      .regex(/^[\w.:-]{1,128}$/)
      .optional(),
    content,
    // The SDK sends these, empty, for a `HumanMessage`.
    additional_kwargs: nothing,
    response_metadata: nothing,
  }),
);

export type UserMessage = z.output<typeof userMessage>;
