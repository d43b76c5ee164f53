import { AIMessage, AIMessageChunk, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import { isRecord } from "../fields-of.js";

/** LangGraph's own loading of stored JSON. */
type Load = (json: string) => Promise<unknown>;

type Json = Record<string, unknown>;

interface MessageKind {
  Class: new (fields: never) => object;
  /** The name that the constructor knows each stored field by. */
  fields: ReadonlyMap<string, string>;
}

/** LangChain refuses a message that is about 50 levels deep. Anything near that is for it to judge. */
const MAX_PLAIN_DEPTH = 40;
const NOT_PLAIN = Symbol("not plain");
const EMPTY_SNAPSHOT = '{"lc":2,"type":"delta_snapshot","value":null}';

const COMMON_FIELDS = ["content", "id", "name", "type", "additional_kwargs", "response_metadata"];
const REPLY_FIELDS = ["tool_calls", "invalid_tool_calls", "usage_metadata"];

const KINDS = new Map<unknown, MessageKind>([
  ["HumanMessage", kindOf(HumanMessage, [])],
  ["SystemMessage", kindOf(SystemMessage, [])],
  ["AIMessage", kindOf(AIMessage, REPLY_FIELDS)],
  ["AIMessageChunk", kindOf(AIMessageChunk, [...REPLY_FIELDS, "tool_call_chunks"])],
  ["ToolMessage", kindOf(ToolMessage, ["tool_call_id", "status", "artifact", "metadata"])],
]);

/**
 * For a saver: gives what `load` would give for `json`, several times sooner.
 *
 * LangGraph 1.7 awaits every field, and has LangChain print each message twice and parse it again. This builds plain
 * data and the usual messages in one pass. Every other part, such as a `Map` or a message that holds one, goes to `load`.
 */
export async function loadJson(json: string, load: Load): Promise<unknown> {
  const postponed: (() => Promise<unknown>)[] = [];

  function reviveIn(holder: object, key: string | number): void {
    const part: unknown = Reflect.get(holder, key);
    if (typeof part !== "object" || part === null) return;
    if (Array.isArray(part)) return part.forEach((_, index) => reviveIn(part, index));
    if (!isRecord(part) || !isSpecial(part)) return Object.keys(part).forEach((field) => reviveIn(part, field));

    const revived = isUndefined(part) ? undefined : messageOf(part);
    if (revived !== NOT_PLAIN) return void Reflect.set(holder, key, revived);
    const isSnapshot = part.lc === 2 && part.type === "delta_snapshot" && Object.keys(part).join() === "lc,type,value";
    if (isSnapshot) reviveIn(part, "value");
    postponed.push(async () => {
      // The class of a snapshot is the saver's own, and core cannot import it.
      const loaded = await load(isSnapshot ? EMPTY_SNAPSHOT : JSON.stringify(part));
      return Reflect.set(holder, key, isSnapshot ? Object.assign(Object(loaded), { value: part.value }) : loaded);
    });
  }

  const root: [unknown] = [JSON.parse(json)];
  reviveIn(root, 0);
  for (const finish of postponed) await finish();
  return root[0];
}

function kindOf(Class: MessageKind["Class"], ownFields: string[]): MessageKind {
  const unchanged = [...COMMON_FIELDS, ...ownFields].map((name): [string, string] => [name, name]);
  return { Class, fields: new Map([...unchanged, ["content_blocks", "contentBlocks"]]) };
}

/** Whether LangGraph or LangChain may load an object as something other than its fields. */
function isSpecial(record: Json): boolean {
  return "lc" in record || "__lc_escaped__" in record || Object.hasOwn(record, "__proto__");
}

function isUndefined(value: unknown): boolean {
  return isRecord(value) && value.lc === 2 && value.type === "undefined" && Object.keys(value).length === 2;
}

function messageOf(record: Json): object | typeof NOT_PLAIN {
  const { lc, type, id, kwargs } = record;
  const isOfCore = Array.isArray(id) && id.length === 3 && id[0] === "langchain_core" && id[1] === "messages";
  const kind = lc === 1 && type === "constructor" && isOfCore ? KINDS.get(id[2]) : undefined;
  if (!kind || !isRecord(kwargs) || Object.keys(record).length !== 4) return NOT_PLAIN;

  const fields: Json = {};
  for (const key of Object.keys(kwargs)) {
    const name = kind.fields.get(key);
    const field = kwargs[key];
    if (isUndefined(field)) continue;
    if (name === undefined || !tidyIfPlain(field, 0)) return NOT_PLAIN;
    fields[name] = field;
  }
  // These are the fields that the class itself stored.
  return new kind.Class(fields as never);
}

/**
 * Whether a part of a message is plain data. A message's fields go through JSON once more, so on the way this leaves
 * `undefined` out of an object, and makes it `null` in a list.
 */
function tidyIfPlain(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  if (depth > MAX_PLAIN_DEPTH || (isRecord(value) && isSpecial(value))) return false;
  for (const key of Object.keys(value)) {
    const field: unknown = Reflect.get(value, key);
    if (!isUndefined(field)) {
      if (!tidyIfPlain(field, depth + 1)) return false;
    } else if (Array.isArray(value)) {
      Reflect.set(value, key, null);
    } else {
      Reflect.deleteProperty(value, key);
    }
  }
  return true;
}
