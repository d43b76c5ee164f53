import { useChat } from "@ai-sdk/react";
import { DefaultChatTransport, isTextUIPart } from "ai";

export function useAgentChat(api: string, id: string) {
  const transport = new DefaultChatTransport({
    api,
    prepareSendMessagesRequest: ({ messages }) => ({
      body: { id, text: messages.at(-1)?.parts.find(isTextUIPart)?.text },
    }),
  });
  return useChat({ id, transport });
}
