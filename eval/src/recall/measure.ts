import { createAgent } from "@deep/core";
import { createRecallMiddleware, type RecallIndex } from "@deep/middleware-recall";
import { scriptedModel } from "@deep/testing";
import { CONVERSATIONS, UNRELATED_QUERIES } from "./conversations.js";

const USER = "ada";

/** The titles that one query put into the prompt, the most relevant first. */
export interface Recalled {
  query: string;
  wanted?: string;
  titles: string[];
}

export interface Measurement {
  sameWords: Recalled[];
  paraphrase: Recalled[];
  unrelated: Recalled[];
}

/** Fills `index` with the conversations, and sends each query through the middleware with its default options. */
export async function measure(index: RecallIndex): Promise<Measurement> {
  for (const { title, summary } of CONVERSATIONS) {
    await index.save(USER, { threadId: title, title, summary, updatedAt: new Date().toISOString() });
  }
  const measurement: Measurement = { sameWords: [], paraphrase: [], unrelated: [] };
  for (const kind of ["sameWords", "paraphrase"] as const) {
    for (const { title, [kind]: query } of CONVERSATIONS) {
      measurement[kind].push({ query, wanted: title, titles: await recall(index, query) });
    }
  }
  for (const query of UNRELATED_QUERIES) measurement.unrelated.push({ query, titles: await recall(index, query) });
  return measurement;
}

async function recall(index: RecallIndex, query: string): Promise<string[]> {
  // The queries must not become memories themselves.
  const readOnly: RecallIndex = {
    search: (...parameters) => index.search(...parameters),
    save: async () => {},
    forgetThread: async () => {},
    forgetUser: async () => {},
  };
  const agent = createAgent({
    model: scriptedModel(() => "OK"),
    middleware: [createRecallMiddleware({ index: readOnly })],
  });
  let titles: string[] = [];
  const events = await agent.stream({ messages: query }, { configurable: { user_id: USER }, streamMode: "custom" });
  for await (const event of events) {
    if (event.type === "warning") throw new Error(event.message);
    if (event.type === "recall_found") titles = event.threadIds;
  }
  return titles;
}
