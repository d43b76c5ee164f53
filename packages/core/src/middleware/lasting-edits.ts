import { AIMessage, BaseMessage, ToolMessage } from "@langchain/core/messages";
import { sha256 } from "@langchain/core/utils/hash";
import { StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import { fieldsOf } from "../fields-of.js";
import { withFields } from "../langgraph/serialization.js";
import { growingValue } from "../state/growing-value.js";
import type { MiddlewareWithHooks, Runtime } from "./types.js";

// In LangChain's loop, `request.messages` is the log itself. Its middleware that clears old results replaces them there,
// and counts on finding its placeholders in the next turn. Without them it would clear one more result in every turn,
// and no request would start like the one before. Our log only grows, so the replacements are kept beside it.

const LANGCHAIN_MIDDLEWARE = Symbol.for("AgentMiddleware");

/** Replacements, each under its middleware's name and the id of the message that it stands for. */
type Edits = Record<string, BaseMessage>;

const edits = z.record(z.string(), z.custom<BaseMessage>(BaseMessage.isInstance.bind(BaseMessage)));

export const editsSchema = new StateSchema({
  _requestEdits: growingValue<Edits, Edits>(
    edits.default(() => ({})),
    { updateSchema: edits, reducer: (all, update) => ({ ...all, ...update }) },
  ),
});

export function mayEditInPlace(middleware: MiddlewareWithHooks): boolean {
  return LANGCHAIN_MIDDLEWARE in middleware && middleware.wrapModelCall !== undefined;
}

/** Makes the replies and results that a middleware of LangChain's replaces in place stay replaced, for it alone. */
export function withLastingEdits(middleware: MiddlewareWithHooks): MiddlewareWithHooks {
  const { name, wrapModelCall } = middleware;
  if (!wrapModelCall || !mayEditInPlace(middleware)) return middleware;
  const keyOf = ({ id }: BaseMessage): string => `${name} ${id}`;

  return {
    ...middleware,
    async wrapModelCall(request, handler) {
      const earlier = editsOf(request.runtime);
      const hashOfLogged = hashesIn(request.state.messages);
      const withEdit = (message: BaseMessage): BaseMessage => {
        const edit = earlier[keyOf(message)];
        const hash = fieldsOf(edit?.response_metadata).replaces;
        // The program may since have changed the logged message with `updateState`. Its change wins.
        return edit && (hash === undefined || hash === hashOfLogged(message)) ? edit : message;
      };
      const before = Object.keys(earlier).length > 0 ? request.messages.map(withEdit) : request.messages;
      const messages = [...before];
      const result = await wrapModelCall({ ...request, messages }, handler);
      const replaced = replacementsIn(messages, before).map((message) => {
        const response_metadata = { ...message.response_metadata, replaces: hashOfLogged(message) };
        return [keyOf(message), withFields(message, { response_metadata })];
      });
      if (replaced.length > 0) request.runtime.updateState({ _requestEdits: Object.fromEntries(replaced) });
      return result;
    },
  };
}

function editsOf(runtime: Runtime): Edits {
  // `editsSchema` declares the key.
  return runtime.readState("_requestEdits") as Edits;
}

const hashes = new WeakMap<BaseMessage, string>();

/** Gives a hash of what the log has under a message's id. A fork's request has messages that its log lacks. */
function hashesIn(log: readonly BaseMessage[]): (message: BaseMessage) => string | undefined {
  let byId: Map<string | undefined, BaseMessage> | undefined;
  return ({ id }) => {
    const logged = (byId ??= new Map(log.map((message) => [message.id, message]))).get(id);
    if (!logged) return undefined;
    const calls = AIMessage.isInstance(logged) ? logged.tool_calls?.map((call) => [call.id, call.args]) : undefined;
    const hash = hashes.get(logged) ?? sha256(JSON.stringify([logged.text, calls])).slice(0, 16);
    hashes.set(logged, hash);
    return hash;
  };
}

/** The messages of `after` that stand for one of `before`, each with that one's id. Others may have been taken out. */
function replacementsIn(after: BaseMessage[], before: BaseMessage[]): BaseMessage[] {
  const replacements: BaseMessage[] = [];
  let next = 0;
  for (const message of after) {
    let index = next;
    while (index < before.length && !standsFor(message, before[index])) index++;
    const original = before[index];
    if (!original) continue;
    next = index + 1;
    if (message !== original && original.id) replacements.push(withFields(message, { id: original.id }));
  }
  return replacements;
}

function standsFor(message: BaseMessage, original: BaseMessage | undefined): boolean {
  if (message === original) return true;
  if (ToolMessage.isInstance(message) && ToolMessage.isInstance(original)) {
    return message.tool_call_id === original.tool_call_id;
  }
  return message.type === "ai" && message.id !== undefined && message.id === original?.id;
}
