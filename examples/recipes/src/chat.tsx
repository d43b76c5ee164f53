import { useStream } from "@langchain/react";
import type { ApprovalInterrupt } from "@deep/middleware-approval";
import type { createApp } from "./app.js";

type Agent = Awaited<ReturnType<typeof createApp>>["agent"];

export function Chat({ apiUrl, threadId }: { apiUrl: string; threadId: string }) {
  const stream = useStream<Agent, ApprovalInterrupt>({ assistantId: "agent", apiUrl, threadId });
  const requests = stream.interrupt?.value?.actionRequests ?? [];

  const send = (form: FormData) =>
    void stream.submit({ messages: [{ type: "human", content: form.get("text") as string }] });
  const decide = (type: "approve" | "reject") =>
    void stream.respond({ decisions: requests.map(() => ({ type })) }, { interruptId: stream.interrupt?.id });
  const stop = () => void stream.client.runs.cancel(threadId, "current");

  return (
    <form action={send}>
      {stream.messages.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
      {requests.length > 0 && (
        <fieldset>
          <pre>{requests.map(({ name, args }) => `${name} ${JSON.stringify(args)}`).join("\n")}</pre>
          <input type="button" value="Approve" onClick={() => decide("approve")} />
          <input type="button" value="Reject" onClick={() => decide("reject")} />
        </fieldset>
      )}
      {stream.error instanceof Error && <output>{stream.error.message}</output>}
      <input name="text" required />
      {stream.isLoading && <input type="button" value="Stop" onClick={stop} />}
    </form>
  );
}
