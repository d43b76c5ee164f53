import { defineMiddleware, type Middleware } from "@deep/core";
import { mapToolMessages, withFields } from "@deep/core/kit";
import { SEARCHED_SAVED_FILES } from "../prompt.js";
import type { Buffers } from "./buffers.js";

/** Tells the model when a search may disagree with what `read_file` would show. */
export function createSearchNoteMiddleware({ partialSearches }: Buffers): Middleware {
  return defineMiddleware({
    name: "acp",
    async wrapToolCall(request, handler) {
      const result = await handler(request);
      if (!partialSearches.delete(request.toolCall.id)) return result;
      return mapToolMessages(result, (each) => withFields(each, { content: `${each.text}\n${SEARCHED_SAVED_FILES}` }));
    },
  });
}
