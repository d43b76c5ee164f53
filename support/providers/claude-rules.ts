import { findLoneSurrogate, isObject, MEGABYTE, repeatsIn, type Rule, unknownKeys, walkSchema } from "./checks.js";
import { thinkingIsGenuine } from "./claude-thinking.js";
import { allBlocksOf, type ClaudeBody, place, textIn, type Turn, turnsOf } from "./claude.js";
import { countImages, imagesIn } from "./images.js";
import { blocksOf, type Problems, type WireRequest } from "./wire.js";

type Request = WireRequest<ClaudeBody>;

/** What Claude itself refuses, at Anthropic and on Bedrock. */
export const CLAUDE_RULES: Rule<ClaudeBody>[] = [
  textIsWellFormed,
  blocksAreKnown,
  toolsAreValid,
  cacheMarkersAreFew,
  nothingIsBlank,
  callsAreValid,
  callsArePaired,
  errorResultsAreText,
  noMessageEndsInThinking,
  thinkingIsGenuine,
  toolUseIsNotForced,
  imagesAreReadable,
  imagesAreWithinLimits,
  documentsArePdfs,
  userSpeaksLast,
];

const FIELDS: Record<string, { required: string[]; optional: string[] }> = {
  text: { required: ["text"], optional: ["cache_control", "citations"] },
  image: { required: ["source"], optional: ["cache_control", "transformations"] },
  document: { required: ["source"], optional: ["cache_control", "citations", "context", "title"] },
  thinking: { required: ["thinking", "signature"], optional: [] },
  redacted_thinking: { required: ["data"], optional: [] },
  tool_use: { required: ["id", "name", "input"], optional: ["cache_control", "caller", "toolset_name"] },
  tool_result: { required: ["tool_use_id"], optional: ["cache_control", "content", "is_error", "toolset_name"] },
};
const OTHER_TYPES =
  /^((server|mcp)_tool_use|\w+_tool_result|search_result|tool_(reference|addition|removal)|container_upload|compaction)$/;

function* textIsWellFormed(request: Request): Problems {
  const at = findLoneSurrogate(request);
  if (at < 0) return;
  yield `The request body is not valid JSON: no low surrogate in string: line 1 column ${at + 1} (char ${at})`;
}

function* blocksAreKnown({ body }: Request): Problems {
  for (const { block, path } of place(body.system, "system")) {
    if (block.type !== "text") yield `${path}.type: Input should be 'text'`;
  }
  for (const { block, path } of [...place(body.system, "system"), ...allBlocksOf(body)]) {
    const fields = FIELDS[block.type];
    if (!fields) {
      if (OTHER_TYPES.test(block.type)) continue;
      const tags = Object.keys(FIELDS).map((type) => `'${type}'`);
      yield `${path}: Input tag '${block.type}' found using 'type' does not match any of the expected tags: ${tags.join(", ")}`;
      continue;
    }
    for (const key of fields.required) if (!(key in block)) yield `${path}.${block.type}.${key}: Field required`;
    for (const key of unknownKeys(block, ["type", ...fields.required, ...fields.optional])) {
      yield `${path}.${block.type}.${key}: Extra inputs are not permitted`;
    }
  }
}

function* toolsAreValid({ body: { tools = [] } }: Request): Problems {
  for (const [index, { name, input_schema: schema, strict }] of tools.entries()) {
    // The provider's own tools have no schema.
    if (!schema) continue;
    const path = `tools.${index}.custom`;
    if (!/^[\w-]{1,128}$/.test(name)) yield `${path}.name: String should match pattern '^[a-zA-Z0-9_-]{1,128}$'`;
    if (!schema.type) yield `${path}.input_schema.type: Field required`;
    if (schema.type !== "object") yield `${path}.input_schema.type: Input should be 'object'`;
    if (schema.anyOf ?? schema.oneOf ?? schema.allOf) {
      yield `${path}.input_schema: input_schema does not support oneOf, allOf, or anyOf at the top level`;
    }
    for (const [{ type, additionalProperties }] of strict ? walkSchema(schema) : []) {
      if (type !== "object" || additionalProperties === false) continue;
      yield `${path}: For 'object' type, 'additionalProperties' must be explicitly set to false`;
    }
  }
  if (repeatsIn(tools.flatMap(({ name }) => name ?? [])).length > 0) yield "tools: Tool names must be unique.";
}

function* cacheMarkersAreFew({ raw }: Request): Problems {
  const found = raw.match(/"(cache_control|cachePoint)":\{/g)?.length ?? 0;
  if (found > 4) yield `A maximum of 4 blocks with cache_control may be provided. Found ${found}.`;
}

function* nothingIsBlank({ body }: Request): Problems {
  if (body.messages.length === 0) yield "messages: at least one message is required";
  for (const [index, { role, content }] of body.messages.entries()) {
    if (content.length > 0 || (role === "assistant" && index === body.messages.length - 1)) continue;
    yield `messages.${index}: all messages must have non-empty content except for the optional final assistant message`;
  }
  const system = Array.isArray(body.system) ? place(body.system, "system") : [];
  for (const { block, path } of [...system, ...allBlocksOf(body)]) {
    const section = path.split(".")[0];
    if (block.type !== "text") continue;
    if (block.text === "") yield `${section}: text content blocks must be non-empty`;
    if (block.text?.trim() === "") yield `${section}: text content blocks must contain non-whitespace text`;
  }
}

function* callsAreValid({ body }: Request): Problems {
  const used = new Set<string>();
  for (const { block, path } of allBlocksOf(body)) {
    const { type, id = "", name = "", input } = block;
    if (type !== "tool_use") continue;
    if (!/^[\w-]+$/.test(id)) yield `${path}.tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'`;
    if (name === "") yield `${path}.tool_use.name: String should have at least 1 character`;
    if (name.length > 200) yield `${path}.tool_use.name: String should have at most 200 characters`;
    if (!isObject(input)) yield `${path}.tool_use.input: Input should be a valid dictionary`;
    if (used.has(id)) yield `${path}: \`tool_use\` ids must be unique`;
    used.add(id);
  }
}

function* callsArePaired({ body }: Request): Problems {
  const turns = turnsOf(body);
  const callsIn = (turn?: Turn): unknown[] =>
    (turn?.blocks ?? []).flatMap(({ block }) => (block.type === "tool_use" ? [block.id] : []));

  for (const [position, turn] of turns.entries()) {
    const answered: unknown[] = [];
    for (const { block, path } of turn.blocks.filter((placed) => placed.block.type === "tool_result")) {
      const id = block.tool_use_id;
      if (!callsIn(turns[position - 1]).includes(id)) {
        yield `${path}: unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${id}. Each \`tool_result\` block must have a corresponding \`tool_use\` block in the previous message.`;
      }
      if (answered.includes(id)) {
        yield `${path}: each tool_use must have a single result. Found multiple \`tool_result\` blocks with id: ${id}`;
      }
      answered.push(id);
    }
    const missing = callsIn(turn).filter((id) => !leadingResultsOf(turns[position + 1]).includes(id));
    if (missing.length === 0) continue;
    yield `messages.${turn.index}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${missing.join(", ")}. Each \`tool_use\` block must have a corresponding \`tool_result\` block in the next message.`;
  }
}

/** A result that comes after a block of another type does not count. */
function leadingResultsOf(turn?: Turn): unknown[] {
  const blocks = (turn?.blocks ?? []).map(({ block }) => block);
  const end = blocks.findIndex(({ type }) => type !== "tool_result");
  return blocks.slice(0, end < 0 ? undefined : end).map(({ tool_use_id }) => tool_use_id);
}

function* errorResultsAreText({ body }: Request): Problems {
  for (const { block, path } of allBlocksOf(body)) {
    if (block.type !== "tool_result" || !block.is_error) continue;
    if (!block.content?.length) yield `${path}.tool_result: content cannot be empty if \`is_error\` is true`;
    if (blocksOf(block.content).some(({ type }) => type !== "text")) {
      yield `${path}.tool_result: all content must be type \`text\` if \`is_error\` is true`;
    }
  }
}

function* noMessageEndsInThinking({ body }: Request): Problems {
  for (const { index, blocks } of turnsOf(body)) {
    if (blocks.at(-1)?.block.type !== "thinking") continue;
    yield `messages.${index}: The final block in an assistant message cannot be \`thinking\`.`;
  }
}

function* toolUseIsNotForced({ body, options }: Request): Problems {
  if (body.tool_choice?.type !== "any" && body.tool_choice?.type !== "tool") return;
  if (options.thinking) yield 'tool_choice: type "tool" and "any" are not supported for this model.';
  if (body.thinking?.type === "enabled") yield "Thinking may not be enabled when tool_choice forces tool use.";
}

function* imagesAreReadable(request: Request): Problems {
  for (const { path, data, mediaType = "", actualType } of imagesIn(request)) {
    const source = `${path}.image.source.base64`;
    if (!/^image\/(jpeg|png|gif|webp)$/.test(mediaType)) {
      yield `${source}.media_type: Input should be 'image/jpeg', 'image/png', 'image/gif' or 'image/webp'`;
    }
    if (data === "") yield `${source}: image cannot be empty`;
    if (!actualType) yield "Could not process image";
    if (actualType !== mediaType) {
      yield `${source}: The image was specified using the ${mediaType} media type, but the image appears to be a ${actualType} image`;
    }
  }
}

function* imagesAreWithinLimits(request: Request): Problems {
  const count = countImages(request);
  if (count > 100) yield `too many images and documents: ${count} + 0 > 100`;
  for (const { path, data, longestSide } of imagesIn(request)) {
    const source = `${path}.image.source.base64`;
    const tooWide = `${source}.data: At least one of the image dimensions exceed max allowed size`;
    // It is the base64 that is measured.
    if (data.length > 5 * MEGABYTE) yield `${source}: image exceeds 5 MB maximum: ${data.length} bytes > 5242880 bytes`;
    if (longestSide > 8000) yield `${tooWide}: 8000 pixels`;
    if (longestSide > 2000 && count > 20) yield `${tooWide} for many-image requests: 2000 pixels`;
  }
}

function* documentsArePdfs({ body }: Request): Problems {
  for (const { block, path } of allBlocksOf(body)) {
    if (block.type !== "document" || block.source?.type !== "base64") continue;
    const { media_type, data = "" } = block.source;
    if (media_type !== "application/pdf") {
      yield `${path}.document.source.base64.media_type: Input should be 'application/pdf'`;
    }
    if (!data.startsWith(btoa("%PD"))) yield `${path}.pdf.source.base64.data: The PDF specified was not valid.`;
  }
}

function* userSpeaksLast({ body, paused }: Request): Problems {
  const last = body.messages.at(-1);
  if (last?.role !== "assistant" || paused.has(textIn(last.content))) return;
  yield "This model does not support assistant message prefill. The conversation must end with a user message.";
}
