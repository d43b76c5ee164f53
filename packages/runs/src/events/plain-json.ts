import { BaseMessage } from "@langchain/core/messages";

/** JSON as LangGraph's clients read it: a message is its fields and its `type`. Bytes become base64. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, function (this: Record<string, unknown>, key, part: unknown) {
    // A message or a Buffer has been through its own `toJSON` by now.
    const original = this[key];
    if (typeof original !== "object") return typeof original === "bigint" ? String(original) : part;
    if (BaseMessage.isInstance(original)) return { ...original.toDict().data, type: original.type };
    if (original instanceof Uint8Array) return Buffer.from(original).toString("base64");
    return original instanceof Map || original instanceof Set ? [...original] : part;
  });
}
