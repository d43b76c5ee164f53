import { classifyReply, type ModelRequest } from "@deep/core";
import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { GO_ON, NOTED, systemNote } from "../prompt.js";
import { isReply, isResult, type Rule, withMessages } from "../rule.js";
import { isMistral, speaks } from "../target.js";

/** Puts a turn between two messages wherever `between` gives one. At the two ends, one of them is `undefined`. */
function bridge(
  between: (before: BaseMessage | undefined, after: BaseMessage | undefined) => BaseMessage | false,
): (request: ModelRequest) => ModelRequest {
  return (request) => {
    const messages: BaseMessage[] = [];
    let before: BaseMessage | undefined;
    for (const after of [...request.messages, undefined]) {
      const turn = after?.type !== "system" && between(before, after);
      if (turn) messages.push(turn);
      if (after) messages.push(after);
      if (after?.type !== "system") before = after;
    }
    return withMessages(request, messages);
  };
}

const isUserTurn = (message: BaseMessage | undefined): boolean => message?.type === "human";

/** Some clients, and many local models' templates, take a system message only as the very first. */
export const oneSystemMessage: Rule = {
  name: "one-system-message",
  appliesTo: (target) => target.api === "google-genai" || isMistral(target),
  refusal: /system messages? (must|should|are only)|role '?"?system/i,
  request(request) {
    const mayLead = request.systemMessage.content.length === 0;
    const mend = (message: BaseMessage, index: number): BaseMessage =>
      message.type !== "system" || (mayLead && index === 0)
        ? message
        : new HumanMessage({ id: message.id, content: systemNote(message.text) });
    return withMessages(request, request.messages.map(mend));
  },
};

/**
 * A hook may send the run back to the model after its answer, and a history may be cut before a reply. Most providers
 * then want a user's turn first. Only a paused reply is meant to be continued as it is.
 */
export const userBeforeReply: Rule = {
  name: "user-before-reply",
  appliesTo: (target) => isMistral(target) || speaks("bedrock", "google", "google-genai")(target),
  refusal:
    /prefill|must (start|end) with a user|last role user|final assistant content|first message must|2 or more assistant/i,
  request: bridge((before, after) => {
    const wantsReply = after === undefined || isReply(after);
    const isModelsTurnOver = before === undefined || (isReply(before) && classifyReply(before) !== "paused");
    return wantsReply && isModelsTurnOver && new HumanMessage(GO_ON);
  }),
};

/** As when a run was stopped among its calls and the user wrote again, or when a result's image follows it. */
export const noUserAfterResult: Rule = {
  name: "no-user-after-result",
  appliesTo: isMistral,
  refusal: /role 'user' after role 'tool'/,
  request: bridge(
    (before, after) => before !== undefined && isResult(before) && isUserTurn(after) && new AIMessage(NOTED),
  ),
};

/** A result counts as the user's turn. */
export const alternatingTurns: Rule = {
  name: "alternating-turns",
  appliesTo: speaks("bedrock"),
  refusal: /must alternate|should alternate|successive user/i,
  request: bridge(
    (before, after) => before !== undefined && !isReply(before) && isUserTurn(after) && new AIMessage(NOTED),
  ),
};
