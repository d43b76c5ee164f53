import { BaseMessage, type BaseMessageLike, coerceMessageLikeToMessage } from "@langchain/core/messages";
import { fieldsOf } from "../fields-of.js";

const SAVER_TYPES: unknown[] = ["constructor", "undefined", "delta_snapshot"];
const MESSAGE_CLASS = /^(AI|Human|System|Tool|Function|Chat|Remove)Message(Chunk)?$/;
/** LangChain refuses to load a message whose fields go deeper. */
export const MAX_DEPTH_IN_MESSAGE = 48;
/** Savers recurse, and the stack is finite. */
const MAX_DEPTH = 500;
const MAX_MEASURED_DEPTH = 8;

/** Hooks hand back whole logs, in which all but a few messages have been checked before. */
const storableMessages = new WeakSet<object>();

interface Place {
  /** How many more levels may follow. */
  room: number;
  isInMessage: boolean;
  ancestors: Set<object>;
}

/** Says why a thread that held this value could never be loaded again, if that is so. */
export function whyUnstorable(value: unknown): string | undefined {
  return problemIn(value, { room: MAX_DEPTH, isInMessage: false, ancestors: new Set() });
}

/** The same for a value that goes into a message, `depth` levels below one of its fields. */
export function whyUnstorableInMessage(value: unknown, depth = 0): string | undefined {
  return problemIn(value, { room: MAX_DEPTH_IN_MESSAGE - depth, isInMessage: true, ancestors: new Set() });
}

function problemIn(value: unknown, { room, isInMessage, ancestors }: Place): string | undefined {
  if (room < 0) return `it is more than ${isInMessage ? MAX_DEPTH_IN_MESSAGE : MAX_DEPTH} levels deep`;
  // A saver would store an error text in place of all that surrounds it.
  if (typeof value === "bigint") return "it holds a BigInt";
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return undefined;
  if (storableMessages.has(value) && !isInMessage) return undefined;
  if (ancestors.has(value)) return isInMessage ? "it refers to itself" : undefined;
  // Savers keep class instances as such records, and on loading would try to build the class that it names.
  if (isSaverRecord(value) && (isInMessage || !loadsAsItIs(value)))
    return 'it holds an object with the keys "lc" and "type", as a saved class has';

  const isMessage = "lc_id" in value && BaseMessage.isInstance(value);
  if ("lc_id" in value && !isLoadable(value, isInMessage)) {
    return `it holds a ${value.constructor.name}, which no checkpointer can load`;
  }
  const inner = {
    room: isMessage && !isInMessage ? MAX_DEPTH_IN_MESSAGE : room - 1,
    isInMessage: isInMessage || isMessage,
    ancestors: ancestors.add(value),
  };
  for (const child of childrenOf(value)) {
    const problem = problemIn(child, inner);
    if (problem) return problem;
  }
  ancestors.delete(value);
  if (isMessage) storableMessages.add(value);
  return undefined;
}

function isSaverRecord(value: object): boolean {
  const { lc, type } = fieldsOf(value);
  return (lc === 1 || lc === 2) && SAVER_TYPES.includes(type);
}

/** A record outside a message does no harm if it is a message's JSON, or one that savers pass over. */
function loadsAsItIs(record: object): boolean {
  const { lc, type, id, kwargs } = fieldsOf(record);
  if (lc === 2 || type !== "constructor" || !Array.isArray(id)) return type !== "delta_snapshot";
  if (id[1] !== "messages" || !isLoadable({ lc_id: id, lc_serializable: true }, false)) return false;
  try {
    // This checks that the fields make a message.
    return (
      BaseMessage.isInstance(coerceMessageLikeToMessage(record as BaseMessageLike)) &&
      !whyUnstorableInMessage(kwargs, -1)
    );
  } catch {
    return false;
  }
}

/** Savers load the classes of LangChain's core alone, and by name. */
function isLoadable(instance: object, isInMessage: boolean): boolean {
  const { lc_id, lc_serializable } = fieldsOf(instance);
  if (!Array.isArray(lc_id)) return true;
  if (!lc_serializable) return !isInMessage;
  return lc_id[0] === "langchain_core" && (lc_id[1] !== "messages" || MESSAGE_CLASS.test(String(lc_id.at(-1))));
}

function childrenOf(value: object): Iterable<unknown> {
  if (Array.isArray(value) || value instanceof Map || value instanceof Set) return value;
  if ("lc_id" in value) return Object.entries(value).flatMap(([key, child]) => (key.startsWith("lc_") ? [] : [child]));
  return "toJSON" in value && typeof value.toJSON === "function" ? [value.toJSON()] : Object.values(value);
}

/** A field of a tool's result as it can be stored: as it is, with its BigInts as text, or else as JSON text. */
export function storableInMessage<Data>(data: Data): Data | string {
  if (!whyUnstorableInMessage(data)) return data;
  const text = JSON.stringify(data, (_, value: unknown) => (typeof value === "bigint" ? String(value) : value));
  const plain: Data = JSON.parse(text);
  return whyUnstorableInMessage(plain) ? text : plain;
}

/** Roughly the bytes that a value takes in storage. The depth is bounded because a value may refer to itself. */
export function sizeOf(value: unknown, depth = 0): number {
  if (typeof value === "string") return value.length + 2;
  if (typeof value !== "object" || value === null || depth > MAX_MEASURED_DEPTH) return 4;
  if (ArrayBuffer.isView(value)) return value.byteLength;
  let size = 2;
  for (const key in value) if (!key.startsWith("lc_")) size += key.length + sizeOf(Reflect.get(value, key), depth + 1);
  return size;
}
