import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { type NativeStreamTransformer, StreamChannel, type ToolCallStream } from "@langchain/langgraph";
import { errorMessage } from "../errors.js";
import { fieldsOf } from "../fields-of.js";
import { lastReply, unansweredCalls } from "../tools/results.js";

type Outcome = { status: "finished" | "running"; output?: unknown } | { status: "error"; error: string };

/**
 * Gives a v3 stream its `toolCalls`: a handle for each call of the graph at `path`, refused and malformed ones too.
 * A handle settles with the result that the model sees. If the run is interrupted first, its status is "running".
 */
export function createToolCallTransformer(
  path: readonly string[] = [],
): NativeStreamTransformer<{ toolCalls: AsyncIterable<ToolCallStream> }> {
  const toolCalls = StreamChannel.local<ToolCallStream>();
  const unsettled = new Map<string, (outcome: Outcome) => void>();

  function open({ id: callId = "", name, args: input }: ToolCall): void {
    if (unsettled.has(callId)) return;
    const outcome = new Promise<Outcome>((resolve) => unsettled.set(callId, resolve));
    const output = outcome.then((each) =>
      each.status === "error" ? Promise.reject(new Error(each.error)) : each.output,
    );
    // Few readers await every handle.
    output.catch(() => {});
    const status = outcome.then((each) => each.status);
    const error = outcome.then((each) => (each.status === "error" ? each.error : undefined));
    toolCalls.push({ name, callId, input, output, status, error });
  }

  function take(message: BaseMessage): void {
    if (AIMessage.isInstance(message)) message.tool_calls?.forEach(open);
    if (!ToolMessage.isInstance(message)) return;
    const { tool_call_id: callId, status, text, content } = message;
    unsettled.get(callId)?.(status === "error" ? { status, error: text } : { status: "finished", output: content });
    unsettled.delete(callId);
  }

  return {
    __native: true,
    init: () => ({ toolCalls }),
    process({ method, params: { namespace, data } }) {
      if (namespace.join("|") !== path.join("|")) return true;
      if (method === "updates") messagesIn(fieldsOf(data).values).forEach(take);
      // A resumed run goes on with calls that the model made before this stream began.
      const log = method === "values" ? messagesIn(data) : [];
      if (log.at(-1)?.type !== "human") unansweredCalls(log, lastReply(log)).forEach(open);
      return true;
    },
    finalize() {
      for (const settle of unsettled.values()) settle({ status: "running" });
      toolCalls.close();
    },
    fail(error) {
      for (const settle of unsettled.values()) settle({ status: "error", error: errorMessage(error) });
      toolCalls.fail(error);
    },
  };
}

/** A task that wrote a key twice has a list of updates. */
function messagesIn(values: unknown): BaseMessage[] {
  if (Array.isArray(values)) return values.flatMap(messagesIn);
  const messages: unknown = fieldsOf(values).messages;
  return Array.isArray(messages) ? messages : [];
}
