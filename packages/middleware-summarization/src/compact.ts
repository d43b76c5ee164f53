import { errorMessage, isControlFlow, type ModelRequest } from "@deep/core";
import { saveArchive } from "./archive.js";
import type { Cut } from "./cut.js";
import type { SummarizationOptions } from "./options.js";
import { currentPlan, keptInView, latestRequest, skillsRead } from "./reminders.js";
import type { Summary } from "./state.js";
import type { Summarizer, SummaryJob } from "./summarizer.js";
import { clipToTokens } from "./tokens.js";
import { transcriptOf } from "./transcript.js";
import type { View } from "./view.js";

declare module "@deep/core" {
  interface AgentEvents {
    /** `messageCount` messages are about to be summarized, out of a request of about `tokens`. */
    summarization_started: { reason: "trigger" | "overflow" | "asked"; messageCount: number; tokens: number };
    /** With `error`, no summary was made and the history was kept. */
    summarization_ended: { messageCount: number; archivePath?: string; error?: string };
  }
}

/** Of the room in a request, what the summary, the quoted request, the plan and the reminders may each fill. */
const SECTION_SHARE = 0.25;

export interface Compaction
  extends Pick<SummarizationOptions, "model" | "backend">, Pick<SummaryJob, "focus" | "askOnPrefix"> {
  summarizer: Summarizer;
  view: View;
  cut: Cut;
}

type Shorter = View & { summary: Summary };

/** Summarizes and archives the view's oldest messages, and gives the view that is left. Throws if the summarizer fails. */
export async function compact(request: ModelRequest, compaction: Compaction): Promise<Shorter> {
  const { runtime } = request;
  const { reason, count: messageCount, tokens } = compaction.cut;
  runtime.emit({ type: "summarization_started", reason, messageCount, tokens });
  try {
    const shorter = await shorten(request, compaction);
    runtime.updateState({ _summary: shorter.summary, _summaryBackoff: null });
    const path = shorter.summary.archive?.path;
    const isNew = path !== compaction.view.summary?.archive?.path;
    runtime.emit({ type: "summarization_ended", messageCount, ...(isNew && { archivePath: path }) });
    return shorter;
  } catch (cause) {
    if (isControlFlow(cause, runtime.signal)) throw cause;
    const error = errorMessage(cause);
    const message = `The history was kept as it is: ${error}`;
    // Whoever asked for the summary gets the error itself.
    if (reason !== "asked") runtime.emit({ type: "warning", source: "summarization", message });
    runtime.emit({ type: "summarization_ended", messageCount, error });
    throw cause;
  }
}

async function shorten(request: ModelRequest, compaction: Compaction): Promise<Shorter> {
  const { summarizer, view, cut, focus, askOnPrefix, model = request.model, backend } = compaction;
  const { runtime } = request;
  const { summary: previous, isLogged } = view;
  const [dropped, kept] = [view.recent.slice(0, cut.count), view.recent.slice(cut.count)];
  const key = keyOf(request, view);
  const transcript = transcriptOf(dropped);

  const earlier = previous?.text ?? "";
  const job = { key, model, earlier, transcript, focus, askOnPrefix, isNeeded: cut.isNeeded, runtime };
  const { text, pieceTokens } = await summarizer.summarize(job);
  const path = await saveArchive(runtime, { backend, key, previous, transcript });

  // When the model summarized for itself, the pieces that it took tell of a window that its profile may not.
  const maxTokens = Math.min(cut.roomTokens * SECTION_SHARE, model === request.model ? pieceTokens / 2 : Infinity);
  const fit = (section: string | undefined): string | undefined => section && clipToTokens(section, maxTokens);
  const [droppedRequest, keptRequest] = [dropped, kept].map((part) => latestRequest(part.filter(isLogged)));
  const wasComplete = !previous || previous.archive?.isComplete === true;

  const summary: Summary = {
    version: 1,
    lastDroppedId: dropped.findLast(isLogged)?.id ?? previous?.lastDroppedId,
    firstKeptId: kept[0]?.id,
    keptCount: kept.length,
    text: clipToTokens(text, maxTokens),
    request: keptRequest === undefined ? (fit(droppedRequest) ?? previous?.request) : undefined,
    plan: fit(currentPlan(runtime)),
    reminders: fit(keptInView(runtime)),
    skills: skillsRead(dropped, previous?.skills ?? []),
    archive: path ? { path, isComplete: wasComplete } : previous?.archive && { ...previous.archive, isComplete: false },
  };
  return { ...view, summary, recent: kept };
}

/** Names the summary that would be made of `view`. Subagents share the thread, but each has messages of its own. */
export function keyOf({ runtime: { userId, threadId, agent } }: ModelRequest, { recent }: View): string {
  return JSON.stringify([userId, threadId, agent.name, agent.depth, recent[0]?.id]);
}
