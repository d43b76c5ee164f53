import { estimateTokens, isFromUser } from "@deep/core/kit";
import { scriptedModel, type ScriptedReply } from "@deep/testing";
import type { BaseMessage } from "@langchain/core/messages";
import { continueTour } from "./tour.js";

/** Made up, so that the page has a cost to show. */
export const SCRIPTED_PRICES = { scripted: { inputPerMillion: 3, outputPerMillion: 15 } };

/** Stands in when no model is set. It knows a few requests, and saves any other message as a note. */
export const scriptedAssistant = scriptedModel(
  ({ messages }) => {
    const log = messages.filter((message) => message.type === "ai" || message.type === "tool" || isFromUser(message));
    const reply = continueTour(log) ?? replyTo(log.at(-1));
    const inputTokens = estimateTokens(messages.map(({ text }) => text).join(""));
    return { ...reply, usage: { inputTokens, outputTokens: estimateTokens(JSON.stringify(reply)) } };
  },
  { record: false, delayMs: 30 },
);

function replyTo(message: BaseMessage | undefined): ScriptedReply {
  const { type, name, text = "" } = message ?? {};
  if (type === "tool" && name === "read_file") {
    return { text: `(Scripted reply.) It begins:\n\n${text.slice(0, 1000).replaceAll(/^ *\d+\t/gm, "")}` };
  }
  if (type === "tool") return { text: `(Scripted reply.) ${text}` };
  if (text === "list") return { calls: [{ call: "ls" }] };

  const [, file_path] = /^Read (\/.+)$/.exec(text) ?? [];
  if (file_path) return { calls: [{ call: "read_file", args: { file_path } }] };
  const [, last] = /^Count to (\d{1,4})$/.exec(text) ?? [];
  if (last) {
    const numbers = Array.from({ length: Number(last) }, (_, index) => index + 1);
    return { text: `(Scripted reply.) Try Stop, a reload, or a restart of the server. ${numbers.join(", ")}. Done.` };
  }
  return { calls: [{ call: "write_file", args: { file_path: `/${crypto.randomUUID()}.md`, content: text } }] };
}
