import { AIMessage, type ContentBlock, type InvalidToolCall, type ToolCall } from "@langchain/core/messages";
import { fieldsOf, isRecord } from "../fields-of.js";

type Call = ToolCall | InvalidToolCall;
type Fields = Record<string, unknown>;

/** One of the forms in which a client keeps the provider's own copy of a call, beside `tool_calls`. */
interface Form {
  idOf(copy: Fields): unknown;
  /** The copy, saying what `call` says. Whatever else it holds, such as a signature, stays. */
  edit(copy: Fields, call: ToolCall): Fields;
  /** The copy of a call that is still malformed, under the id that it has now. */
  editMalformed(copy: Fields, call: InvalidToolCall): Fields;
}

function withIdIn(key: string): Omit<Form, "edit"> {
  return { idOf: (copy) => copy[key], editMalformed: (copy, { id }) => ({ ...copy, [key]: id }) };
}

const standard: Form = {
  idOf: ({ id }) => id,
  editMalformed: (copy, { id, args }) => ({ ...copy, type: "invalid_tool_call", id, args }),
  edit: ({ error: _error, ...copy }, { id, name, args }) => ({ ...copy, type: "tool_call", id, name, args }),
};

/** By the `type` of the copy. */
const FORMS = new Map<unknown, Form>(
  Object.entries({
    tool_call: standard,
    tool_call_chunk: standard,
    invalid_tool_call: standard,
    tool_use: { ...withIdIn("id"), edit: (copy, { id, name, args }) => ({ ...copy, id, name, input: args }) },
    function: {
      ...withIdIn("id"),
      edit: (copy, { id, name, args }) => ({ ...copy, id, function: { name, arguments: JSON.stringify(args) } }),
    },
    function_call: {
      ...withIdIn("call_id"),
      edit: (copy, { id, name, args }) => ({ ...copy, call_id: id, name, arguments: JSON.stringify(args) }),
    },
    custom_tool_call: {
      ...withIdIn("call_id"),
      edit: (copy, { id, name, args }) => ({ ...copy, call_id: id, name, input: args.input }),
    },
    computer_call: {
      ...withIdIn("call_id"),
      edit: (copy, { id, args }) => ({ ...copy, call_id: id, action: args.action }),
    },
    functionCall: {
      idOf: ({ functionCall }) => fieldsOf(functionCall).id,
      editMalformed: (copy) => copy,
      edit(copy, { id, name, args }) {
        const own = fieldsOf(copy.functionCall);
        return { ...copy, functionCall: { ...own, ...(own.id !== undefined && { id }), name, args } };
      },
    },
  } satisfies Record<string, Form>),
);

export function isCallBlock({ type }: { type?: unknown }): boolean {
  return FORMS.has(type);
}

/**
 * A copy of `reply` with other calls. The provider's own copies of them are edited where they stand, so that signatures,
 * item ids and the order of blocks stay as they came. The copy of a call that is gone goes too.
 */
export function withToolCalls(reply: AIMessage, calls: ToolCall[], invalidCalls: InvalidToolCall[] = []): AIMessage {
  const all: Call[] = [...calls];
  for (const call of invalidCalls) all.splice(typeof call.index === "number" ? call.index : all.length, 0, call);

  const { content, additional_kwargs: kwargs } = reply;
  const metadata: Fields = reply.response_metadata;
  const earlier = [...(reply.tool_calls ?? []), ...(reply.invalid_tool_calls ?? [])].map(({ id }) => id);
  const additional_kwargs = withNewKeys(kwargs, earlier, match(earlier, all));
  if (kwargs.tool_calls)
    additional_kwargs.tool_calls = calls.length > 0 ? editCopies(kwargs.tool_calls, all) : undefined;

  return copyOf(reply, {
    content: typeof content === "string" ? content : editCopies(withoutArgumentPieces(content), all),
    additional_kwargs,
    response_metadata: Array.isArray(metadata.output)
      ? { ...metadata, output: editItems(metadata.output, all) }
      : metadata,
    tool_calls: calls,
    invalid_tool_calls: invalidCalls,
  });
}

/** A whole message, also of a streamed reply, with some fields changed. */
export function copyOf(reply: AIMessage, changes: Partial<AIMessage>): AIMessage {
  const { id, name, content, additional_kwargs, response_metadata, usage_metadata } = reply;
  const { tool_calls, invalid_tool_calls } = reply;
  const fields = { id, name, content, additional_kwargs, response_metadata, usage_metadata };
  return new AIMessage({ ...fields, tool_calls, invalid_tool_calls, ...changes });
}

/** For each id, the call that has it. Where an id is missing or has changed, the first call that is left over. */
function match(ids: unknown[], calls: Call[]): (Call | undefined)[] {
  const left = [...calls];
  const take = (index: number): Call | undefined => (index < 0 ? undefined : left.splice(index, 1)[0]);
  return ids.map((id) => take(left.findIndex((call) => id && call.id === id))).map((call) => call ?? take(0));
}

function editCopies<Item extends object>(items: Item[], calls: Call[]): Item[] {
  const copies = items.map(fieldsOf).filter(isCallBlock);
  const matched = match(
    copies.map((copy) => FORMS.get(copy.type)?.idOf(copy)),
    calls,
  );
  const edited = items.map(fieldsOf).flatMap((item) => {
    const form = FORMS.get(item.type);
    if (!form) return [item];
    const call = matched.shift();
    if (!call) return [];
    return [isValid(call) ? form.edit(item, call) : form.editMalformed(item, call)];
  });
  // An edit keeps the shape of its copy.
  return edited as Item[];
}

/** A client that has the provider's output items resends those alone, so a call that was added needs one. */
function editItems(items: Fields[], calls: Call[]): Fields[] {
  const missing = Math.max(0, calls.length - items.filter(isCallBlock).length);
  return editCopies([...items, ...Array.from({ length: missing }, () => ({ type: "function_call" }))], calls);
}

/** A stream may leave a call's arguments in blocks of their own, which would outlast an edit. */
function withoutArgumentPieces(blocks: ContentBlock[]): ContentBlock[] {
  const indexes = new Set(blocks.filter(isCallBlock).map(({ index }) => index));
  return blocks.filter(({ type, index }) => type !== "input_json_delta" || !indexes.has(index));
}

/** Some clients keep a signature or an item's id for each call in a table, by the call's id. */
function withNewKeys(kwargs: Fields, ids: unknown[], calls: (Call | undefined)[]): Fields {
  const rekey = (table: Fields): Fields =>
    Object.fromEntries(Object.entries(table).map(([id, value]) => [calls[ids.indexOf(id)]?.id ?? id, value]));
  const entries = Object.entries(kwargs);
  return Object.fromEntries(
    entries.map(([key, value]) => [key, key.startsWith("__") && isRecord(value) ? rekey(value) : value]),
  );
}

function isValid(call: Call): call is ToolCall {
  return isRecord(call.args);
}
