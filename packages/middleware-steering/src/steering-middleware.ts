import {
  type BuiltInState,
  checkOptions,
  classifyReply,
  defineMiddleware,
  type Middleware,
  type Runtime,
  type StopReason,
} from "@deep/core";
import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { z } from "zod";
import { TableInbox } from "./inbox.js";
import type { Inbox, When } from "./types.js";

declare module "@deep/core" {
  interface AgentEvents {
    /** These messages have left the inbox for the log. */
    steered: { messageIds: string[] };
  }
}

export interface SteeringOptions {
  inbox: Inbox;
}

interface Delivery {
  messages: HumanMessage[];
  hadRepeats: boolean;
}

/** After a limit, or a stop that a tool or a hook asked for, nobody would answer the messages, so they wait. */
const MODEL_STOPPED: readonly StopReason[] = ["done", "length", "refused", "no_answer"];

const optionsSchema = z.strictObject({
  inbox: z.instanceof(TableInbox, { error: "Expected what createInbox() gives" }),
});

/** Puts the inbox's messages into the thread while the agent works. Subagents never take them. */
export function createSteeringMiddleware(options: SteeringOptions): Middleware {
  checkOptions("createSteeringMiddleware", optionsSchema, options);
  const { inbox } = optionsSchema.parse(options);

  async function take(upTo: When, { messages: log }: BuiltInState, runtime: Runtime): Promise<Delivery> {
    // An agent that a tool invokes has the thread's id too.
    if (runtime.threadId === undefined || runtime.agent.depth > 0) return { messages: [], hadRepeats: false };
    const isLogged = (id: string): boolean => log.findLast((message) => message.id === id) !== undefined;
    const { due, hadRepeats } = await inbox.take(runtime.threadId, { upTo, isLogged });
    if (due.length > 0) runtime.emit({ type: "steered", messageIds: due.map(({ id }) => id) });
    return { messages: due.map(({ id, content }) => new HumanMessage({ id, content })), hadRepeats };
  }

  /** Saves at once, so that the messages keep their place if the model call fails and another message follows. */
  async function save(messages: HumanMessage[], runtime: Runtime): Promise<void> {
    await runtime.saveState({ messages });
    const { threadId, checkpointer, agent } = runtime;
    if (threadId === undefined || !checkpointer || agent.loop === "langchain") return;
    // Say that the provider refuses one, and the thread is rewound. A copy in the inbox would bring it back.
    await inbox.release(
      threadId,
      messages.flatMap(({ id }) => id ?? []),
    );
  }

  return defineMiddleware({
    name: "steering",
    inherit: false,
    // The messages wait for the next turn, which is better than ending hours of work.
    onError: "warn",
    async beforeModel(state, runtime) {
      const last = state.messages.at(-1);
      // The provider wants a paused reply back as it is.
      if (AIMessage.isInstance(last) && classifyReply(last) === "paused") return undefined;
      const hasNothingToAnswer = !last || AIMessage.isInstance(last);
      const { messages, hadRepeats } = await take(hasNothingToAnswer ? "end" : "next", state, runtime);
      if (messages.length > 0) await save(messages, runtime);
      // The run was started for a message that has had its answer.
      return messages.length === 0 && hadRepeats && hasNothingToAnswer
        ? { stopReason: "done", jumpTo: "end" }
        : undefined;
    },
    async afterAgent(state, runtime) {
      if (!MODEL_STOPPED.includes(state.stopReason ?? "done")) return undefined;
      const { messages } = await take("end", state, runtime);
      // Saved with the jump. If a crash kept the messages and lost that, nobody would answer them.
      return messages.length > 0 ? { messages, jumpTo: "model" } : undefined;
    },
    onErase: ({ threadId }) => (threadId === undefined ? undefined : inbox.clear(threadId)),
  });
}
