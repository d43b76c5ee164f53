import { loadJson } from "@deep/core/kit";
import { JsonPlusSerializer } from "@langchain/langgraph-checkpoint";

/** LangGraph's serializer, with a quicker way to the same result when it loads. */
export class QuickSerializer extends JsonPlusSerializer {
  override async loadsTyped(type: string, data: Uint8Array | string): Promise<unknown> {
    if (type !== "json") return super.loadsTyped(type, data);
    const json = typeof data === "string" ? data : new TextDecoder().decode(data);
    return loadJson(json, (part) => super.loadsTyped("json", part));
  }
}
