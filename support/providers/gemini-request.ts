import type { Schema } from "./checks.js";
import type { Piece } from "./wire.js";

export interface GeminiBody {
  systemInstruction?: Content;
  contents?: Content[];
  tools?: { functionDeclarations?: Declaration[] }[];
}

export interface Declaration {
  name: string;
  parameters?: Schema;
}

export interface Content {
  role?: string;
  parts?: Part[];
}

export interface Part {
  text?: string;
  thought?: boolean;
  thoughtSignature?: string;
  inlineData?: { mimeType?: string; data?: string };
  fileData?: { mimeType?: string };
  functionCall?: { id?: string; name?: string; args?: unknown };
  functionResponse?: { id?: string; name?: string; response?: Record<string, unknown>; parts?: Part[] };
}

export function declarationsOf({ tools = [] }: GeminiBody): Declaration[] {
  return tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations);
}

export function* readGemini(body: GeminiBody): Iterable<Piece> {
  for (const { text = "" } of body.systemInstruction?.parts ?? []) yield { kind: "system", text };
  for (const definition of declarationsOf(body)) yield { kind: "tool", name: definition.name, definition };
  for (const { role, parts = [] } of body.contents ?? []) {
    for (const [index, part] of parts.entries()) {
      const previous = parts[index - 1];
      yield* readPart(part, role === "model" && previous?.text !== undefined && !previous.thought);
    }
  }
}

function* readPart(part: Part, continues = false): Iterable<Piece> {
  const { text, thought, inlineData, fileData, functionCall, functionResponse } = part;
  if (text !== undefined) yield { kind: thought ? "thinking" : "text", text, continues };
  if (functionCall) yield { kind: "call", name: functionCall.name ?? "", args: functionCall.args };
  if (functionResponse) {
    // An image inside `response` is only JSON to the model. One that it can see is in `parts`.
    const result = functionResponse.response?.result ?? functionResponse.response;
    yield { kind: "result", text: typeof result === "string" ? result : JSON.stringify(result ?? {}) };
    for (const inner of functionResponse.parts ?? []) yield* readPart(inner);
  }
  const file = inlineData ?? fileData;
  if (file?.mimeType?.startsWith("image/")) {
    yield { kind: "image", path: "", data: inlineData?.data, mediaType: file.mimeType };
  } else if (file) {
    yield { kind: "document" };
  }
}
