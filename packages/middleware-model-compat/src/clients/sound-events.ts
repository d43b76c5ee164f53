import { classifyReply } from "@deep/core";
import { blocksOf, fieldsOf } from "@deep/core/kit";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { finalizeContentBlock } from "@langchain/core/language_models/compat";
import type { ChatModelStreamEvent } from "@langchain/core/language_models/event";
import { AIMessageChunk, type BaseMessage, type ContentBlock } from "@langchain/core/messages";
import type { Rule } from "../rule.js";
import { isReasoning } from "../rules/history.js";
import { speaks } from "../target.js";
import { override, patchingClient } from "./patch-client.js";

type Event = ChatModelStreamEvent;
type Client = Pick<BaseChatModel, "_streamResponseChunks">;

/** The places of the blocks in a reply. Calls come after these two. */
const INDEXES = { reasoning: 0, text: 1 };
const FIRST_CALL_INDEX = 2;

/**
 * These clients read a v3 stream with code of its own, which loses what their ordinary streams keep: parallel calls
 * overwrite each other, so that one tool gets another's arguments, and signatures, endings and usage go missing. Here
 * the events are made from the ordinary stream.
 */
export const soundEvents: Rule = {
  name: "sound-events",
  appliesTo: speaks("bedrock", "google", "google-genai", "mistral", "ollama"),
  request: patchingClient((client) => override(client, "_streamChatModelEvents", eventsFromChunks)),
};

async function* eventsFromChunks(
  this: Client,
  messages: BaseMessage[],
  options: Parameters<Client["_streamResponseChunks"]>[1],
): AsyncGenerator<Event> {
  let whole: AIMessageChunk | undefined;
  let reported = {};
  const said = { reasoning: "", text: "" };
  for await (const { message, generationInfo } of this._streamResponseChunks(messages, options)) {
    if (!AIMessageChunk.isInstance(message)) continue;
    if (!whole) yield { event: "message-start", id: message.id };
    whole = whole?.concat(message) ?? message;
    reported = { ...reported, ...generationInfo };
    for (const type of ["reasoning", "text"] as const) {
      const [index, piece] = [INDEXES[type], type === "text" ? textOf(message) : reasoningOf(message)];
      if (piece === "") continue;
      if (said[type] === "") yield { event: "content-block-start", index, content: { type, [type]: "" } };
      said[type] += piece;
      const delta =
        type === "text"
          ? ({ type: "text-delta", text: piece } as const)
          : ({ type: "reasoning-delta", reasoning: piece } as const);
      yield { event: "content-block-delta", index, delta };
    }
  }
  if (whole) yield* endOf(whole, said, reported);
}

function* endOf(whole: AIMessageChunk, said: Record<keyof typeof INDEXES, string>, reported: object): Generator<Event> {
  const thoughts = blocksOf(whole).filter(isReasoning);
  // A signature holds for one block alone.
  const signature = thoughts.length === 1 ? thoughts[0]?.signature : undefined;
  const reasoning = { type: "reasoning", reasoning: said.reasoning, ...(signature !== undefined && { signature }) };
  if (said.reasoning) yield { event: "content-block-finish", index: INDEXES.reasoning, content: reasoning };
  if (said.text)
    yield { event: "content-block-finish", index: INDEXES.text, content: { type: "text", text: said.text } };

  const others = blocksOf(whole).filter((block) => !isReasoning(block) && !/^(text|functionCall)$/.test(block.type));
  for (const [position, content] of [...others, ...callsOf(whole)].entries()) {
    const index = FIRST_CALL_INDEX + position;
    yield { event: "content-block-start", index, content };
    yield { event: "content-block-finish", index, content };
  }
  const responseMetadata = { ...reported, ...whole.response_metadata };
  const ending = classifyReply(new AIMessageChunk({ content: "", response_metadata: responseMetadata }));
  const reason =
    ending === "refused" ? "content_filter" : ending === "length" || ending === "window" ? "length" : undefined;
  yield { event: "message-finish", reason, usage: whole.usage_metadata, responseMetadata };
}

/** From the raw text where there is one, since `tool_calls` would complete JSON that was cut off. */
function callsOf({ tool_call_chunks = [], tool_calls = [] }: AIMessageChunk): ContentBlock[] {
  if (tool_call_chunks.length === 0) return tool_calls.map((call) => ({ ...call, type: "tool_call" }));
  return tool_call_chunks.map((chunk) =>
    finalizeContentBlock({ ...chunk, args: chunk.args || "{}", type: "tool_call_chunk" }),
  );
}

function textOf(chunk: AIMessageChunk): string {
  return blocksOf(chunk)
    .map((block) => (block.type === "text" && !block.thought ? block.text : ""))
    .join("");
}

function reasoningOf(chunk: AIMessageChunk): string {
  const thoughts = blocksOf(chunk).filter(isReasoning);
  const pieces = [
    chunk.additional_kwargs.reasoning_content,
    ...thoughts.map((block) => block.reasoning ?? block.thinking ?? block.text),
  ];
  // Mistral's thinking is itself a list of blocks.
  return pieces
    .flat()
    .map((piece) => (typeof piece === "string" ? piece : fieldsOf(piece).text))
    .join("");
}
