import type { ChatModel, ModelRequest } from "@deep/core";
import { clipMiddle, isFromUser } from "@deep/core/kit";
import { AIMessage, type BaseMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { criticInstructions, NO_REASON, OMISSION, reviewRequest } from "./prompt.js";

const MAX_ANSWER_LENGTH = 200_000;
const MAX_CONVERSATION_LENGTH = 60_000;
const MAX_REQUEST_LENGTH = 20_000;
const MAX_MESSAGE_LENGTH = 8000;
const MAX_FEEDBACK_LENGTH = 8000;

/** The verdict opens a line, perhaps behind Markdown or a label. */
const VERDICT = /^[ \t*_#>`"']*(?:verdict[ \t*_:]*)?(?:(approved?)|revise)(?![a-z?])[ \t*_`"':.,-]*/im;
const ROLES: Record<string, string> = { human: "User", ai: "Assistant", tool: "Tool result", system: "System" };

export interface Review {
  model: ChatModel;
  criteria: readonly string[];
  /** The request that the answer replies to. */
  request: ModelRequest;
  answer: string;
}

/** What is wrong with the answer, or `undefined` if it passes. Throws if the critic fails or gives no verdict. */
export async function critique({ model, criteria, request, answer }: Review): Promise<string | undefined> {
  const prompt = [
    new SystemMessage(criticInstructions(criteria)),
    new HumanMessage(reviewRequest(excerptOf(request), clipMiddle(answer, MAX_ANSWER_LENGTH, OMISSION))),
  ];
  const { text } = await request.runtime.callModel({ model, messages: prompt });

  const verdict = VERDICT.exec(text);
  if (!verdict) throw new Error("The critic said neither APPROVE nor REVISE.");
  if (verdict[1]) return undefined;
  return clipMiddle(text.replace(VERDICT, "").trim(), MAX_FEEDBACK_LENGTH, OMISSION) || NO_REASON;
}

/** The newest messages that fit, and always the user's latest request. */
function excerptOf({ messages, state }: ModelRequest): string {
  // From the log, since a request may have a summary in its place, or what middleware wrote in the user's role.
  const request = state.messages.findLast(isFromUser);
  const render = (message: BaseMessage): string => {
    const calls = AIMessage.isInstance(message) ? (message.tool_calls ?? []) : [];
    const lines = [message.text, ...calls.map(({ name, args }) => `Calls ${name} with ${JSON.stringify(args)}`)];
    const maxLength = message.type === "human" ? MAX_REQUEST_LENGTH : MAX_MESSAGE_LENGTH;
    const text = clipMiddle(lines.join("\n").trim(), maxLength, OMISSION);
    return `${ROLES[message.type] ?? message.type}: ${text}`;
  };

  const parts: string[] = [];
  let length = 0;
  for (const message of messages.toReversed()) {
    const part = render(message);
    length += part.length;
    if (length > MAX_CONVERSATION_LENGTH) break;
    parts.unshift(part);
  }
  const shown = messages.slice(messages.length - parts.length);
  if (shown.length < messages.length) parts.unshift(OMISSION.trim());
  if (request && !shown.some(({ id }) => id === request.id)) parts.unshift(render(request));
  return parts.join("\n\n");
}
