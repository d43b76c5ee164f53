import { createHash } from "node:crypto";
import {
  backendFor,
  type BackendOption,
  errorMessage,
  isControlFlow,
  type Runtime,
  saveInternalFile,
  type ToolResult,
} from "@deep/core";
import { isMediaBlock, mapToolMessages, sliceWhole } from "@deep/core/kit";
import { type ContentBlock, ToolMessage } from "@langchain/core/messages";
import * as prompt from "./prompt.js";

const PREVIEW_LENGTH = 1500;

interface Spill {
  runtime: Runtime;
  backend: BackendOption | undefined;
  maxLength: number;
}

/** Replaces each oversized tool message of a result with a preview, and saves all of its text to a file. */
export function spillResult(result: ToolResult, spill: Spill): Promise<ToolResult> {
  return mapToolMessages(result, (message) => spillMessage(message, spill));
}

async function spillMessage(message: ToolMessage, spill: Spill): Promise<ToolMessage> {
  const blocks: ContentBlock[] = Array.isArray(message.content)
    ? message.content
    : [{ type: "text", text: message.content }];
  // Media cost tokens by what they show, not by their length.
  const media = blocks.filter(isMediaBlock);
  const text = blocks
    .filter((block) => !isMediaBlock(block))
    .map((block) => (typeof block.text === "string" ? block.text : JSON.stringify(block)))
    .join("\n");
  if (text.length <= spill.maxLength) return message;

  const length = Math.min(PREVIEW_LENGTH, Math.floor(spill.maxLength / 4));
  const [head, tail] = [sliceWhole(text, 0, length), sliceWhole(text, text.length - length)];
  const gap = prompt.omitted(text.length - head.length - tail.length);
  const preview = [await save(text, spill), "", head, gap, tail].join("\n");
  const { id, name, tool_call_id, status, artifact, metadata, additional_kwargs, response_metadata } = message;
  const fields = { id, name, tool_call_id, status, artifact, metadata, additional_kwargs, response_metadata };
  return new ToolMessage({
    ...fields,
    content: media.length > 0 ? [{ type: "text", text: preview }, ...media] : preview,
  });
}

/** Named for its content: a call's id is the model's to choose, and need not be unique. */
async function save(text: string, { runtime, backend }: Spill): Promise<string> {
  try {
    const name = `results/${createHash("sha256").update(text).digest("hex").slice(0, 16)}.txt`;
    return prompt.savedTo(await saveInternalFile(backendFor(runtime, backend), runtime, { name, text }));
  } catch (error) {
    if (isControlFlow(error, runtime.signal)) throw error;
    const message = `A long tool result could not be saved, so it was cut: ${errorMessage(error)}`;
    runtime.emit({ type: "warning", source: "filesystem", message });
    return prompt.NOT_SAVED;
  }
}
