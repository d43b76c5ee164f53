import { isDeepStrictEqual } from "node:util";
import { defineMiddleware, type Runtime } from "@deep/core";
import { AIMessage } from "@langchain/core/messages";
import { Command, END } from "@langchain/langgraph";

const repeated = new WeakSet<Runtime>();

/**
 * LangChain's loop ends at calls whose ids have had their answers, and ours gives them new ids and goes on. Test suites count
 * on that end, because `FakeListChatModel` gives its first reply for ever once tools are bound. So the run ends if a reply
 * has the very calls of the one before: the same ids, names and arguments.
 */
export const endAtRepeatedReply = defineMiddleware({
  name: "repeated-reply",
  async wrapModelCall(request, handler) {
    const reply = await handler(request);
    return repeated.delete(request.runtime) ? new Command({ goto: END }) : reply;
  },
  // Only here does a reply still have the model's own ids.
  async wrapProviderCall(request, handler) {
    const reply = await handler(request);
    const previous = request.state.messages.findLast(({ type }) => type !== "tool");
    const calls = callsOf(reply);
    const isRepeat = calls.length > 0 && AIMessage.isInstance(previous) && isDeepStrictEqual(calls, callsOf(previous));
    if (isRepeat) repeated.add(request.runtime);
    return reply;
  },
});

function callsOf({ tool_calls = [] }: AIMessage): unknown[] {
  return tool_calls.map(({ id, name, args }) => [id, name, args]);
}
