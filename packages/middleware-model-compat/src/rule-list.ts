import { genaiStreams } from "./clients/genai-streams.js";
import { reportedEnding } from "./clients/reported-ending.js";
import { soundEvents } from "./clients/sound-events.js";
import { media, noImages } from "./media/media-rules.js";
import type { Rule } from "./rule.js";
import { callsAsText } from "./rules/bedrock.js";
import { stringResults, unknownBlocks } from "./rules/blocks.js";
import { plainCallIds, geminiCallIds, kimiCallIds, mistralCallIds, shortCallIds } from "./rules/call-ids.js";
import { signedThinking, unansweredServerTools } from "./rules/claude.js";
import { foreignReplies } from "./rules/foreign-replies.js";
import { functionCallBlocks } from "./rules/gemini.js";
import { callBlocks, hollowReplies, pairedCalls, refusedReasoning } from "./rules/history.js";
import { mcpResults } from "./rules/mcp.js";
import { noAuthorNames, toolNames } from "./rules/names.js";
import { blankText, wholeCharacters } from "./rules/text.js";
import { freeToolChoice, toolChoiceForm } from "./rules/tool-choice.js";
import { alternatingTurns, noUserAfterResult, oneSystemMessage, userBeforeReply } from "./rules/turn-order.js";
import { geminiSchemas } from "./schemas/gemini-schemas.js";
import { optionalArguments, strictSchemas } from "./schemas/openai-schemas.js";

/** In the order in which they apply. Each may count on those before it. */
export const RULES: readonly Rule[] = [
  // What the model said.
  refusedReasoning,
  foreignReplies,
  callBlocks,
  signedThinking,
  unansweredServerTools,
  hollowReplies,
  pairedCalls,
  // What tools and users gave it.
  mcpResults,
  unknownBlocks,
  noImages,
  media,
  blankText,
  stringResults,
  // Calls and tools.
  callsAsText,
  plainCallIds,
  shortCallIds,
  mistralCallIds,
  kimiCallIds,
  geminiCallIds,
  functionCallBlocks,
  noAuthorNames,
  toolNames,
  freeToolChoice,
  toolChoiceForm,
  geminiSchemas,
  strictSchemas,
  optionalArguments,
  // The request as a whole.
  oneSystemMessage,
  userBeforeReply,
  noUserAfterResult,
  alternatingTurns,
  wholeCharacters,
  // What a client gets wrong in a reply.
  soundEvents,
  genaiStreams,
  reportedEnding,
];
