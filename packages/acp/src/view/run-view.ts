import { fieldsOf } from "@deep/core/kit";
import { AIMessage, AIMessageChunk, BaseMessage, ToolMessage } from "@langchain/core/messages";
import { INTERRUPT, type StreamMode } from "@langchain/langgraph";
import { z } from "zod";
import type { Editor } from "../editor.js";
import type { Calls } from "./calls.js";
import { planOf, showWords, type Words, wordsOf } from "./messages.js";
import type { ThreadValues } from "./replay.js";

export const STREAM_MODES: StreamMode[] = ["messages", "updates", "tools", "custom"];

/** The events that the editor shows, from core and from the built-in middleware. */
const eventSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("warning"), source: z.string(), message: z.string() }),
  z.object({ type: z.literal("model_failed"), model: z.string(), message: z.string() }),
  z.object({ type: z.literal("subagent_started"), subagent: z.string(), namespace: z.array(z.string()) }),
  z.object({ type: z.literal("command_output"), toolCallId: z.string(), text: z.string() }),
]);

/** Shows what the agent does for one prompt, as it happens. Of a subagent it shows the calls, and not the words. */
export class RunView {
  readonly #calls: Calls;
  readonly #editor: Editor;
  readonly #shownReplies = new Set<string | undefined>();
  readonly #interruptedIn = new Map<unknown, string[]>();
  /** What has been shown of the reply that the model is writing. */
  #streamed: Words = { thought: "", text: "" };

  constructor(editor: Editor, calls: Calls) {
    this.#editor = editor;
    this.#calls = calls;
  }

  /** For a run that is resumed, whose stream does not repeat the reply that made its open calls. */
  async reopen({ messages = [] }: ThreadValues): Promise<void> {
    const reply = messages.findLast((message) => AIMessage.isInstance(message));
    const answered = new Set(messages.map((message) => ToolMessage.isInstance(message) && message.tool_call_id));
    this.#shownReplies.add(reply?.id);
    for (const call of reply?.tool_calls ?? []) {
      if (answered.has(call.id ?? "")) this.#calls.skip(call.id);
      else await this.#calls.announce(call, []);
    }
  }

  /** The subagent that raised an interrupt, or none for the agent itself. */
  namespaceOf(interruptId: string): string[] {
    return this.#interruptedIn.get(interruptId) ?? [];
  }

  /** Takes one chunk of a stream of `STREAM_MODES`, with subgraphs. */
  async show([namespace, mode, payload]: [string[], string, unknown]): Promise<void> {
    if (mode === "updates") return this.#showStep(fieldsOf(payload), namespace);
    if (mode === "custom") return this.#showEvent(payload, namespace);
    if (mode === "messages" && namespace.length === 0 && Array.isArray(payload)) return this.#showPiece(payload[0]);
    const { event, toolCallId } = fieldsOf(payload);
    if (event === "on_tool_start" && typeof toolCallId === "string") await this.#calls.start(toolCallId, namespace);
  }

  async #showPiece(piece: unknown): Promise<void> {
    if (!AIMessageChunk.isInstance(piece)) return;
    const words = wordsOf(piece);
    this.#streamed = { thought: this.#streamed.thought + words.thought, text: this.#streamed.text + words.text };
    await showWords(words, piece.id, this.#editor);
  }

  async #showStep(
    { [INTERRUPT]: interrupts = [], ...nodes }: Record<string, unknown>,
    namespace: string[],
  ): Promise<void> {
    // An interrupt shows again in each agent above the one that raised it.
    for (const { id } of [interrupts].flat().map(fieldsOf)) {
      if (!this.#interruptedIn.has(id)) this.#interruptedIn.set(id, namespace);
    }
    for (const { messages, todos } of Object.values(nodes).flat().map(fieldsOf)) {
      for (const message of [messages].flat()) {
        if (BaseMessage.isInstance(message)) await this.#showMessage(message, namespace);
      }
      const plan = namespace.length === 0 && planOf(todos);
      if (plan) await this.#editor.show(plan);
    }
  }

  async #showMessage(message: BaseMessage, namespace: string[]): Promise<void> {
    if (ToolMessage.isInstance(message)) return this.#calls.finish(message, namespace);
    if (!AIMessage.isInstance(message)) return;
    if (namespace.length === 0) await this.#showReply(message);
    for (const call of message.tool_calls ?? []) await this.#calls.announce(call, namespace);
  }

  /** Shows what was not streamed, as when the model cannot stream or a hook wrote the reply. */
  async #showReply(reply: AIMessage): Promise<void> {
    if (this.#shownReplies.has(reply.id)) return;
    this.#shownReplies.add(reply.id);
    const { thought, text } = wordsOf(reply);
    const missing = {
      thought: this.#streamed.thought === "" ? thought : "",
      text: this.#streamed.text.includes(text.trim()) ? "" : text,
    };
    this.#streamed = { thought: "", text: "" };
    await showWords(missing, reply.id, this.#editor);
  }

  async #showEvent(payload: unknown, namespace: string[]): Promise<void> {
    const event = eventSchema.safeParse(payload).data;
    if (event?.type === "subagent_started") this.#calls.nameSubagent(event.namespace, event.subagent);
    if (event?.type === "command_output") this.#calls.addOutput(event.toolCallId, namespace, event.text);
    if (event?.type === "warning") await this.#editor.warn(`${event.source}: ${event.message}`);
    // The protocol cannot take back what the attempt had streamed, so this goes where that text ends.
    if (event?.type === "model_failed") await this.#editor.say(`An attempt of ${event.model} failed: ${event.message}`);
  }
}
