import { fieldsOf, withFields } from "@deep/core/kit";
import type { Rule } from "../rule.js";
import { speaks } from "../target.js";

/** These providers always say why a reply ended, and their clients take a stream that just stops for a whole reply. */
export const reportedEnding: Rule = {
  name: "reported-ending",
  appliesTo: speaks("bedrock", "google", "google-genai", "mistral"),
  reply(reply, { runtime }, { api, client }) {
    const fields = { ...reply.additional_kwargs, ...fieldsOf(reply.response_metadata) };
    const hasEnded = Object.keys(fields).some((key) => /finish_?reason|stopReason|messageStop/i.test(key));
    // LangChain's loop loses the reason of a sound stream too, and so does Mistral's client along with the usage.
    const mayBeLost =
      runtime.agent.loop === "langchain" || (api === "mistral" && fieldsOf(client).streamUsage === false);
    if (hasEnded || mayBeLost) return reply;
    return withFields(reply, { response_metadata: { ...reply.response_metadata, normalized_finish_reason: "error" } });
  },
};
