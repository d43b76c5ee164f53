import { createDeepAgent } from "@deep/agent";
import { CompositeBackend } from "@deep/backend-composite";
import { StateBackend } from "@deep/backend-state";
import type { Agent, Tool } from "@deep/core";
import { createBudgetMiddleware } from "@deep/middleware-budget";
import { createFileHistoryMiddleware } from "@deep/middleware-file-history";
import { createInbox, createSteeringMiddleware } from "@deep/middleware-steering";
import { type RecordedRequest, scriptedModel, toolOf } from "@deep/testing";
import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { getConfig } from "@langchain/langgraph";
import { z } from "zod";
import { faultyDisk, faultySaver, faultyStore, type Saver, type Store } from "./faulty-storage.js";
import { type Call, dataOf, jobsOf, ODD_DATA, type Scenario } from "./scenario.js";
import { STEER_PREFIX, type World } from "./world.js";

/** Every file ends with this line, and an edit inserts its own line before it. */
export const LAST_LINE = "END";
/** Long enough that an edit in state is stored as a change. */
export const FIRST_TEXT = `${"-".repeat(1200)}\n${LAST_LINE}`;
export const DISK_FILE = "shared.txt";
/** The model's answer to a message that comes after its job is finished. */
export const NOTED = "Noted.";

const HANG_TIMEOUT_MS = 150;

export interface Setting {
  scenario: Scenario;
  world: World;
  saver: Saver;
  store: Store;
  folder: string;
  threadId: string;
}

export function stateFileOf(job: string): string {
  return job.includes("_") ? `/${job}.txt` : "/top.txt";
}

/** The default stack, as one process would build it. */
export function simulatedAgent({ scenario, world, saver, store, folder, threadId }: Setting): Agent {
  const { hasSummaries, budget, faults, steers, undo } = scenario;
  const inbox = createInbox({ store: faultyStore(store, world, threadId) });
  const jobs = jobsOf(scenario);

  async function serve(
    makeReply: () => Pick<AIMessage, "content" | "tool_calls">,
    isTopModel = false,
  ): Promise<AIMessage> {
    const { configurable, signal } = getConfig();
    // A provider's client sends nothing once its signal has aborted.
    signal?.throwIfAborted();
    world.checkRunning("The model", configurable?.thread_id);
    await world.pass({ isSave: false, threadId: configurable?.thread_id, isTopModel }, async () => {});
    signal?.throwIfAborted();
    const id = crypto.randomUUID();
    world.replies.set(id, { attempt: world.attempt, isSaved: false });
    return new AIMessage({
      id,
      ...makeReply(),
      usage_metadata: { input_tokens: 1, output_tokens: 0, total_tokens: 1 },
    });
  }

  function answer({ messages }: RecordedRequest): Promise<AIMessage> {
    for (const message of messages) {
      if (ToolMessage.isInstance(message)) world.shown.set(message.tool_call_id, message.status !== "error");
      if (message.name === "edit_file" && message.text.includes("cut short")) world.hasUnknownEdit = true;
    }
    const { job, turn } = positionIn(messages);
    const isTop = !job.includes("_");
    if (!isTop && messages.some(({ text }) => text.startsWith(STEER_PREFIX)))
      world.violations.push(`The subagent ${job} took a message of the user's.`);
    if (turn === undefined) return serve(() => ({ content: NOTED }), isTop);
    const calls = jobs.get(job)?.[turn]?.map((call, index) => toToolCall(call, job, `${job}_${turn}_${index}`));
    return serve(() => (calls ? { content: "", tool_calls: calls } : { content: `Finished ${job}.` }), isTop);
  }

  function effect(name: string): Tool {
    return toolOf(name, async ({ id }, { threadId: own, idempotencyKey, signal }) => {
      world.checkRunning(`The call ${String(id)}`, own);
      await world.pass({ isSave: false, threadId: own }, async () => {
        signal?.throwIfAborted();
        world.effects.set(String(id), (world.effects.get(String(id)) ?? new Set()).add(idempotencyKey));
      });
    });
  }

  const odd = toolOf("odd", ({ data }) => {
    const artifact = dataOf(z.enum(ODD_DATA).parse(data));
    return new ToolMessage({ tool_call_id: "", content: "Here it is.", artifact });
  });

  return createDeepAgent({
    model: scriptedModel(answer, { record: false }),
    tools: [effect("pay"), effect("deploy"), odd],
    checkpointer: faultySaver(saver, world, threadId),
    backend: new CompositeBackend({
      default: new StateBackend(),
      routes: { "/disk/": faultyDisk(folder, world, threadId) },
    }),
    interruptOn: { deploy: true },
    asyncSubagents: { subagents: [{ name: "helper", description: "Works in the background." }] },
    summarization: hasSummaries && {
      model: scriptedModel(() => serve(() => ({ content: "Much was done." })), { record: false }),
      trigger: { type: "messages", value: 8 },
      keep: { type: "messages", value: 5 },
    },
    middleware: [
      ...(budget ? [createBudgetMiddleware({ thread: { maxTokens: budget }, repeats: false })] : []),
      ...(steers.length > 0 ? [createSteeringMiddleware({ inbox })] : []),
      ...(undo ? [createFileHistoryMiddleware()] : []),
    ],
    saveTimeoutMs: faults.some(({ kind }) => kind === "hanging save") ? HANG_TIMEOUT_MS : undefined,
    onEvent: () => {},
  });
}

/** The model has no memory: the latest answer, result or order that it is shown says where it is. */
function positionIn(messages: BaseMessage[]): { job: string; turn?: number } {
  for (const message of messages.toReversed()) {
    // Only the top agent is asked again after its answer.
    if (AIMessage.isInstance(message) && message.text) return { job: "top" };
    const [, job, turn] = (ToolMessage.isInstance(message) && /^(.+)_(\d+)_\d+$/.exec(message.tool_call_id)) || [];
    if (job) return { job, turn: Number(turn) + 1 };
    const [, ordered] = /^Do (\w+)\.$/.exec(message.text) ?? [];
    if (ordered) return { job: ordered, turn: 0 };
  }
  throw new Error("The request holds neither an order nor a result.");
}

function toToolCall(call: Call, job: string, id: string): ToolCall {
  switch (call.kind) {
    case "pay":
    case "deploy":
      return { id, name: call.kind, args: { id } };
    case "odd":
      return { id, name: "odd", args: { data: call.data } };
    case "edit": {
      const file_path = call.place === "disk" ? `/disk/${DISK_FILE}` : stateFileOf(job);
      return { id, name: "edit_file", args: { file_path, old_string: LAST_LINE, new_string: `${id}\n${LAST_LINE}` } };
    }
    case "task":
      return { id, name: "task", args: { description: `Do ${id}.`, subagent_type: "general-purpose" } };
    case "background":
      return { id, name: "start_async_task", args: { description: `Do ${id}.`, agentName: "helper" } };
  }
}
