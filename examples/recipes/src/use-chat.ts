import { toUIMessageStream } from "@ai-sdk/langchain";
import type { DeepAgent } from "@deep/agent";
import { createUIMessageStreamResponse } from "ai";
import { z } from "zod";

const chatBody = z.object({ id: z.string().max(128), text: z.string().min(1).max(100_000) });

export async function chat(agent: DeepAgent, userId: string, request: Request): Promise<Response> {
  const { data } = chatBody.safeParse(await request.json().catch(() => undefined));
  if (!data) return new Response("Send { id, text } as JSON.", { status: 400 });

  const configurable = { thread_id: JSON.stringify([userId, data.id]) };
  const run = await agent.stream(
    { messages: data.text },
    { configurable, streamMode: ["values", "messages"], signal: request.signal },
  );
  const hideErrors = new TransformStream({
    transform: (part, next) => next.enqueue(part.type === "error" ? { ...part, errorText: "The run failed." } : part),
  });
  const stream = toUIMessageStream(run, { onError: console.error }).pipeThrough(hideErrors);
  return createUIMessageStreamResponse({ stream });
}
