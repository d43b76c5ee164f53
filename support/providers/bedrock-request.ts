import { applyRules, MEGABYTE, overflows, repeatsIn, type Rule, type Schema } from "./checks.js";
import { CLAUDE_RULES } from "./claude-rules.js";
import type { ClaudeBlock, ClaudeBody } from "./claude.js";
import { countImages } from "./images.js";
import type { Problems, WireRequest } from "./wire.js";

export interface ConverseBody {
  system?: ConverseBlock[];
  messages?: { role: string; content: ConverseBlock[] }[];
  toolConfig?: {
    tools: { toolSpec?: { name: string; description?: string; inputSchema: { json: Schema }; strict?: boolean } }[];
    toolChoice?: object;
  };
  additionalModelRequestFields?: Pick<ClaudeBody, "thinking">;
}

export interface ConverseBlock {
  text?: string;
  json?: unknown;
  image?: { format?: string; source: { bytes?: string } };
  document?: { name?: string; format?: string; source: { bytes?: string } };
  toolUse?: { toolUseId?: string; name?: string; input?: unknown };
  toolResult?: { toolUseId?: string; content: ConverseBlock[]; status?: string };
  reasoningContent?: { reasoningText?: { text?: string; signature?: string }; redactedContent?: string };
}

type Request = WireRequest<ConverseBody>;

/** Bedrock checks a request itself, then hands it to the model, which has rules of its own. */
export const BEDROCK_RULES: Rule<ConverseBody>[] = [
  namesAndIdsAreValid,
  rolesAlternate,
  nothingIsBlank,
  toolsAreConfigured,
  callsArePaired,
  documentsAreValid,
  modelSeesImages,
  inputFits,
  modelAccepts,
];

export function toClaude({
  system,
  messages = [],
  toolConfig,
  additionalModelRequestFields,
}: ConverseBody): ClaudeBody {
  const [choice] = Object.keys(toolConfig?.toolChoice ?? {});
  return {
    system: system?.flatMap(toClaudeBlock),
    messages: messages.map(({ role, content }) => ({ role, content: content.flatMap(toClaudeBlock) })),
    tools: toolConfig?.tools.flatMap(({ toolSpec }) => {
      if (!toolSpec) return [];
      const { inputSchema, ...rest } = toolSpec;
      return [{ ...rest, input_schema: inputSchema.json }];
    }),
    tool_choice: choice ? { type: choice } : undefined,
    thinking: additionalModelRequestFields?.thinking,
  };
}

function toClaudeBlock(block: ConverseBlock): ClaudeBlock[] {
  const { text, json, image, document, toolUse, toolResult, reasoningContent } = block;
  if (text !== undefined || json !== undefined) return [{ type: "text", text: text ?? JSON.stringify(json) }];
  if (image) {
    const source = { type: "base64", media_type: `image/${image.format}`, data: image.source.bytes };
    return [{ type: "image", source }];
  }
  if (document) {
    // Bedrock extracts the text of every other format.
    const type = document.format === "pdf" ? "base64" : "text";
    return [{ type: "document", source: { type, media_type: "application/pdf", data: document.source.bytes } }];
  }
  if (toolUse) return [{ type: "tool_use", id: toolUse.toolUseId, name: toolUse.name, input: toolUse.input }];
  if (toolResult) {
    // A tool may return an empty text.
    const content = toolResult.content.filter((inner) => inner.text?.trim() !== "").flatMap(toClaudeBlock);
    return [
      { type: "tool_result", tool_use_id: toolResult.toolUseId, content, is_error: toolResult.status === "error" },
    ];
  }
  if (!reasoningContent) return [];
  if (!reasoningContent.reasoningText) return [{ type: "redacted_thinking", data: reasoningContent.redactedContent }];
  const { text: thinking, ...signed } = reasoningContent.reasoningText;
  return [{ type: "thinking", thinking, ...signed }];
}

function blocksIn({ messages = [] }: ConverseBody): { block: ConverseBlock; message: number; index: number }[] {
  return messages.flatMap(({ content }, message) => content.map((block, index) => ({ block, message, index })));
}

function* matches(value: string | undefined, path: string, pattern: string): Problems {
  const shown = value === undefined ? "null" : `'${value}'`;
  const failed = `1 validation error detected: Value ${shown} at '${path}' failed to satisfy constraint: Member must`;
  if (value === undefined) return yield `${failed} not be null`;
  if (!new RegExp(`^(${pattern})$`).test(value)) yield `${failed} satisfy regular expression pattern: ${pattern}`;
  if (value.length > 64) yield `${failed} have length less than or equal to 64`;
}

function* namesAndIdsAreValid({ body }: Request): Problems {
  const [name, id] = ["[a-zA-Z0-9_-]+", "[a-zA-Z0-9_.:-]+"];
  for (const [index, { toolSpec }] of (body.toolConfig?.tools ?? []).entries()) {
    const path = `toolConfig.tools.${index + 1}.member.toolSpec`;
    if (toolSpec) yield* matches(toolSpec.name, `${path}.name`, name);
    if (toolSpec?.description !== "") continue;
    yield `1 validation error detected: Value '' at '${path}.description' failed to satisfy constraint: Member must have length greater than or equal to 1`;
  }
  for (const { block, message, index } of blocksIn(body)) {
    const path = `messages.${message + 1}.member.content.${index + 1}.member`;
    if (block.toolUse) yield* matches(block.toolUse.name, `${path}.toolUse.name`, name);
    if (block.toolUse) yield* matches(block.toolUse.toolUseId, `${path}.toolUse.toolUseId`, id);
    if (block.toolResult) yield* matches(block.toolResult.toolUseId, `${path}.toolResult.toolUseId`, id);
  }
}

function* rolesAlternate({ body: { messages = [] } }: Request): Problems {
  if (messages[0]?.role !== "user") {
    yield "A conversation must start with a user message. Try again with a conversation that starts with a user message.";
  }
  if (messages.some(({ role }, index) => role === messages[index - 1]?.role)) {
    yield "A conversation must alternate between user and assistant roles. Make sure the conversation alternates between user and assistant roles and try again.";
  }
}

function* nothingIsBlank({ body }: Request): Problems {
  for (const [index, { content }] of (body.messages ?? []).entries()) {
    if (content.length > 0) continue;
    yield `The content field in the Message object at messages.${index} is empty. Add a ContentBlock object to the content field and try again.`;
  }
  for (const { block, message, index } of blocksIn(body)) {
    if (block.text?.trim() !== "") continue;
    yield `The text field in the ContentBlock object at messages.${message}.content.${index} is blank. Add text to the text field, and try again.`;
  }
}

function* toolsAreConfigured({ body }: Request): Problems {
  if (body.toolConfig || !blocksIn(body).some(({ block }) => block.toolUse ?? block.toolResult)) return;
  yield "The toolConfig field must be defined when using toolUse and toolResult content blocks.";
}

function* callsArePaired({ body: { messages = [] } }: Request): Problems {
  for (const [index, { content }] of messages.entries()) {
    const calls = messages[index - 1]?.content.flatMap(({ toolUse }) => toolUse?.toolUseId ?? []) ?? [];
    const results = content.flatMap(({ toolResult }) => toolResult?.toolUseId ?? []);
    if (results.length > calls.length) {
      yield `The number of toolResult blocks at messages.${index}.content exceeds the number of toolUse blocks of previous turn.`;
    }
    const missing = calls.filter((id) => !results.includes(id));
    if (missing.length === 0) continue;
    yield `Expected toolResult blocks at messages.${index}.content for the following Ids: ${missing.join(", ")}`;
  }
}

function* documentsAreValid({ body }: Request): Problems {
  const blocks = blocksIn(body).flatMap(({ block }) => block.toolResult?.content ?? [block]);
  const names = blocks.flatMap(({ document }) => (document ? [document.name ?? ""] : []));
  if (names.some((name) => !/^[a-zA-Z0-9\s()[\]-]+$/.test(name) || /\s\s/.test(name))) {
    yield "The document file name can only contain alphanumeric characters, whitespace characters, hyphens, parentheses, and square brackets. The name can't contain more than one consecutive whitespace character.";
  }
  if (repeatsIn(names).length > 0) {
    yield "Messages can't contain duplicate document names. Rename the document and retry your request.";
  }
  if (names.length > 5) yield "You can't include more than 5 documents in a request.";
  for (const { content } of body.messages ?? []) {
    if (!content.some(({ document }) => document) || content.some(({ text }) => text)) continue;
    yield "A text block must be included when using documents. Add a text block and retry your request.";
  }
}

function* modelSeesImages(request: Request): Problems {
  if (!request.options.blind || countImages(request) === 0) return;
  yield "This model doesn't support the image content block that you provided. Update the content block and try again.";
}

function* inputFits(request: Request): Problems {
  if (overflows(request) || request.raw.length > 20 * MEGABYTE) yield "Input is too long for requested model.";
}

function* modelAccepts(request: Request): Problems {
  for (const problem of applyRules(CLAUDE_RULES, { ...request, body: toClaude(request.body) })) {
    yield `The model returned the following errors: ${typeof problem === "string" ? problem : problem.message}`;
  }
}
