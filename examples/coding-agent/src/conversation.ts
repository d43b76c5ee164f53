import { createInterface } from "node:readline/promises";
import { type AgentInput, DeepError, errorMessage } from "@deep/core";
import type { CodingAgent } from "./coding-agent.js";
import type { Screen } from "./screen.js";
import { showRun } from "./show-run.js";

const CONTINUE = "/continue";

/** Takes messages until the input ends. Gives whether every run succeeded. */
export async function converse(coder: CodingAgent, screen: Screen, { resume }: { resume: boolean }): Promise<boolean> {
  const threadId = resume ? await coder.lastThread() : crypto.randomUUID();
  if (!threadId)
    throw new DeepError("invalid_options", "This project has no thread to resume. Start without --resume.");
  if (resume) await showWhereItStopped(coder, screen, threadId);

  let allSucceeded = true;
  for await (const text of process.stdin.isTTY
    ? typedMessages()
    : createInterface({ input: process.stdin })[Symbol.asyncIterator]()) {
    if (text.trim() === "") continue;
    const input: AgentInput | null = text.trim() === CONTINUE ? null : { messages: text };
    const stop = new AbortController();
    const onInterrupt = (): void => stop.abort();
    process.on("SIGINT", onInterrupt);
    try {
      await coder.rememberThread(threadId);
      await showRun(coder, screen, { input, threadId, signal: stop.signal });
    } catch (error) {
      allSucceeded &&= stop.signal.aborted;
      const what = stop.signal.aborted ? "\nStopped." : `Failed: ${errorMessage(error)}`;
      screen.lines(`${what}\nThe thread is kept. Write a message, or ${CONTINUE} to go on.`, { style: "red" });
    } finally {
      process.off("SIGINT", onInterrupt);
    }
  }
  return allSucceeded;
}

async function showWhereItStopped({ agent }: CodingAgent, screen: Screen, threadId: string): Promise<void> {
  const { values, next } = await agent.getState({ configurable: { thread_id: threadId } });
  const last =
    next.length > 0 ? `Its last run was cut short: ${CONTINUE} goes on with it.` : values.messages?.at(-1)?.text;
  screen.lines(`Resumed a thread of ${values.messages?.length ?? 0} messages.\n${last ?? ""}`, { style: "dim" });
}

/** Holds the keyboard only while it waits, so that approvals can have it in between. Ctrl-C or Ctrl-D ends it. */
async function* typedMessages(): AsyncGenerator<string> {
  for (;;) {
    const lines = createInterface({ input: process.stdin, output: process.stdout });
    const closed = new Promise<undefined>((resolve) => lines.once("close", () => resolve(undefined)));
    const text = await Promise.race([lines.question("\nyou> ").catch(() => undefined), closed]);
    lines.close();
    if (text === undefined) return;
    yield text;
  }
}
