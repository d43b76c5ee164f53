import { sleep } from "@deep/core/kit";
import type { CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import {
  BaseChatModel,
  type BaseChatModelCallOptions,
  type BindToolsInput,
} from "@langchain/core/language_models/chat_models";
import type { ChatModelStreamEvent } from "@langchain/core/language_models/event";
import type { ModelProfile } from "@langchain/core/language_models/profile";
import { AIMessage, AIMessageChunk, type AIMessageChunkFields, type BaseMessage } from "@langchain/core/messages";
import { ChatGenerationChunk, type ChatResult } from "@langchain/core/outputs";
import type { Runnable } from "@langchain/core/runnables";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";

export interface ScriptedCall {
  /** The tool's name. */
  call: string;
  /** A string is sent as it is, to script JSON that is malformed or cut off. */
  args?: Record<string, unknown> | string;
  id?: string;
}

export interface ScriptedReply {
  text?: string;
  calls?: ScriptedCall[];
  /** Reported only if it is given. */
  usage?: { inputTokens: number; outputTokens: number };
  /** Ends the reply as a model does that ran out of output tokens. */
  cutOff?: boolean;
  /** Thrown once the text and the calls have been streamed. */
  error?: Error;
}

type Reply = string | ScriptedCall | ScriptedCall[] | ScriptedReply | AIMessage | Error;

/** One model call: an answer, a call, parallel calls, a reply in full, an error to throw, or a function that gives one. */
export type ScriptStep = Reply | ((request: RecordedRequest) => Reply | Promise<Reply>);

export interface RecordedRequest {
  /** The text of the system message. */
  system: string;
  /** As they were sent, the system message included. */
  messages: BaseMessage[];
  /** With the JSON Schema that a provider would get. */
  tools: { name: string; description?: string; parameters?: unknown }[];
  options: CallOptions;
}

export interface ScriptedModelOptions {
  /** What the model says of itself, such as `maxInputTokens`. */
  profile?: ModelProfile;
  /** Reported as `model_name`. Default "scripted". */
  name?: string;
  /** Whether to keep `requests`. Default `true`; turn it off for very long runs. */
  record?: boolean;
  /** A pause after each streamed word, so that a person can follow a demo. Default none. */
  delayMs?: number;
}

type CallOptions = BaseChatModelCallOptions & { tools?: BindToolsInput[] };
type Script = readonly ScriptStep[] | Extract<ScriptStep, Function>;

/**
 * A chat model that follows a script, streamed or not. A list is played once, in order, and a call past its end throws,
 * unless the list ends on an empty reply. A function answers every call.
 */
export function scriptedModel(script: Script, options: ScriptedModelOptions = {}): ScriptedModel {
  return new ScriptedModel(script, options);
}

export class ScriptedModel extends BaseChatModel<CallOptions> {
  readonly requests: RecordedRequest[] = [];
  readonly #script: Script;
  readonly #options: ScriptedModelOptions;
  #played = 0;

  constructor(script: Script, options: ScriptedModelOptions) {
    super({});
    this.#script = script;
    this.#options = options;
  }

  _llmType(): string {
    return "scripted";
  }

  override get profile(): ModelProfile {
    return this.#options.profile ?? {};
  }

  override bindTools(tools: BindToolsInput[], options?: Partial<CallOptions>): Runnable {
    return this.withConfig({ ...options, tools });
  }

  async _generate(messages: BaseMessage[], options: CallOptions): Promise<ChatResult> {
    const reply = await this.#play(messages, options);
    if (AIMessage.isInstance(reply)) return { generations: [{ text: reply.text, message: reply }] };
    if (reply.error) throw reply.error;
    const message = new AIMessage({ content: reply.text ?? "", ...parseCalls(reply), ...this.#ending(reply) });
    return { generations: [{ text: reply.text ?? "", message }] };
  }

  override async *_streamResponseChunks(
    messages: BaseMessage[],
    options: CallOptions,
    run?: CallbackManagerForLLMRun,
  ): AsyncGenerator<ChatGenerationChunk> {
    for (const fields of this.#pieces(await this.#play(messages, options))) {
      const message = new AIMessageChunk(fields);
      const chunk = new ChatGenerationChunk({ text: message.text, message });
      yield chunk;
      await run?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
      if (this.#options.delayMs) await sleep(this.#options.delayMs, options.signal);
    }
  }

  /** LangChain 1.5 drops the model's name when it turns chunks into the events of a v3 stream. */
  override async *_streamChatModelEvents(
    messages: BaseMessage[],
    options: CallOptions,
    run?: CallbackManagerForLLMRun,
  ): AsyncGenerator<ChatModelStreamEvent> {
    const responseMetadata = { model_name: this.#options.name ?? "scripted" };
    for await (const event of super._streamChatModelEvents(messages, options, run)) {
      yield event.event === "message-finish" ? { responseMetadata, ...event } : event;
    }
  }

  *#pieces(reply: ScriptedReply | AIMessage): Generator<AIMessageChunkFields> {
    if (AIMessage.isInstance(reply)) {
      const { id, content, additional_kwargs, response_metadata, usage_metadata, tool_calls = [] } = reply;
      const calls = tool_calls.map((call, index) => ({
        id: call.id,
        name: call.name,
        args: JSON.stringify(call.args),
        index,
      }));
      yield { id, content, additional_kwargs, response_metadata, usage_metadata, tool_call_chunks: calls };
      return;
    }
    for (const word of reply.text?.match(/\s*\S+|\s+/g) ?? []) yield { content: word };
    for (const [position, call] of (reply.calls ?? []).entries()) {
      // The text is block 0.
      const index = position + 1;
      const args = argsText(call);
      const half = args.length >> 1;
      yield { content: "", tool_call_chunks: [{ index, id: call.id, name: call.call, args: args.slice(0, half) }] };
      yield { content: "", tool_call_chunks: [{ index, args: args.slice(half) }] };
    }
    if (reply.error) throw reply.error;
    yield { content: "", ...this.#ending(reply) };
  }

  async #play(messages: BaseMessage[], options: CallOptions): Promise<ScriptedReply | AIMessage> {
    const request = recordOf(messages, options);
    if (this.#options.record !== false) this.requests.push(request);
    const number = ++this.#played;
    const step =
      typeof this.#script === "function" ? this.#script : (this.#script[number - 1] ?? lastIfBlank(this.#script));
    if (step === undefined) throw new Error(`The script has no step for model call ${number}.`);

    const reply = typeof step === "function" ? await step(request) : step;
    if (AIMessage.isInstance(reply)) return reply;
    if (typeof reply === "string") return { text: reply };
    if (reply instanceof Error) return { error: reply };
    const full = Array.isArray(reply) ? { calls: reply } : "call" in reply ? { calls: [reply] } : reply;
    const newId = (): string => `call_${crypto.randomUUID().replaceAll("-", "")}`;
    return { ...full, calls: full.calls?.map((call) => ({ ...call, id: call.id ?? newId() })) };
  }

  #ending({ usage, cutOff, calls }: ScriptedReply): Pick<AIMessage, "response_metadata" | "usage_metadata"> {
    const finish_reason = cutOff ? "length" : calls?.length ? "tool_calls" : "stop";
    return {
      response_metadata: { model_name: this.#options.name ?? "scripted", finish_reason },
      usage_metadata: usage && {
        input_tokens: usage.inputTokens,
        output_tokens: usage.outputTokens,
        total_tokens: usage.inputTokens + usage.outputTokens,
      },
    };
  }
}

/** The loop asks once more after an empty reply, and a script that ends on one means a model with nothing to say. */
function lastIfBlank(script: readonly ScriptStep[]): ScriptStep | undefined {
  const last = script.at(-1);
  return typeof last === "string" && last.trim() === "" ? last : undefined;
}

function recordOf(messages: BaseMessage[], options: CallOptions): RecordedRequest {
  return {
    system: messages[0]?.type === "system" ? messages[0].text : "",
    messages,
    options,
    // Worked out on demand, so that a benchmark does not pay for it.
    get tools() {
      return (options.tools ?? []).map((tool) => convertToOpenAITool(tool).function ?? tool);
    },
  };
}

function argsText({ args = {} }: ScriptedCall): string {
  return typeof args === "string" ? args : JSON.stringify(args);
}

/** Sorts the calls as a provider's client does. */
function parseCalls({ calls = [] }: ScriptedReply): Pick<AIMessage, "tool_calls" | "invalid_tool_calls"> {
  const sorted: Required<ReturnType<typeof parseCalls>> = { tool_calls: [], invalid_tool_calls: [] };
  for (const [index, call] of calls.entries()) {
    const { id, call: name } = call;
    try {
      sorted.tool_calls.push({ type: "tool_call", id, name, args: JSON.parse(argsText(call)) });
    } catch {
      sorted.invalid_tool_calls.push({
        type: "invalid_tool_call",
        id,
        name,
        args: argsText(call),
        error: "Not JSON.",
        index,
      });
    }
  }
  return sorted;
}
