import { fieldsOf } from "@deep/core/kit";
import type { Rule } from "../rule.js";
import { speaks } from "../target.js";
import { override, patchingClient } from "./patch-client.js";

/** The part of Google's SDK that the client streams through. */
interface Sdk {
  generateContentStream(...args: unknown[]): Promise<{ stream: AsyncIterable<Chunk>; response: Promise<unknown> }>;
}

interface Chunk {
  candidates?: { content?: object }[];
  promptFeedback?: { blockReason?: string };
}

/**
 * When a stream of `google-genai` dies, a promise that nobody awaits rejects, which ends the process. The client also
 * skips a chunk with no content, and with it the news that the prompt or the reply was blocked.
 */
export const genaiStreams: Rule = {
  name: "genai-streams",
  appliesTo: speaks("google-genai"),
  request: patchingClient((client) => {
    const { client: sdk } = fieldsOf(client);
    if (isSdk(sdk)) override(sdk, "generateContentStream", mended(sdk.generateContentStream.bind(sdk)));
  }),
};

function isSdk(value: unknown): value is Sdk {
  return typeof fieldsOf(value).generateContentStream === "function";
}

function mended(generate: Sdk["generateContentStream"]): Sdk["generateContentStream"] {
  return async (...args) => {
    const { stream, response } = await generate(...args);
    response.catch(() => {});
    return { stream: withEndings(stream), response };
  };
}

async function* withEndings(stream: AsyncIterable<Chunk>): AsyncGenerator<Chunk> {
  for await (const chunk of stream) {
    const blocked = chunk.promptFeedback?.blockReason ? [{ finishReason: "SAFETY" }] : undefined;
    const candidates = (chunk.candidates ?? blocked)?.map((each) => ({ content: { parts: [] }, ...each }));
    yield { ...chunk, candidates };
  }
}
