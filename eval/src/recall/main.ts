// Measures what recall puts into the prompt, by words and by a real embedding model.
import { parseArgs } from "node:util";
import { errorMessage } from "@deep/core";
import { type RecallIndex, SqliteRecallIndex, StoreRecallIndex } from "@deep/middleware-recall";
import { InMemoryStore } from "@langchain/langgraph";
import { OpenAIEmbeddings } from "@langchain/openai";
import { provenance, publish, table } from "../page.js";
import { measure, type Measurement, type Recalled } from "./measure.js";

const USAGE = `DEEP_EMBEDDING_URL=http://localhost:11434/v1 DEEP_EMBEDDING_MODEL=ID npm run eval:recall -- [flags]
  --server TEXT    what serves the model, for the report
  --write          put the figures into docs/eval.md; needs --server

The server must speak OpenAI's embedding API, and want no key.`;
const HEADER = [
  "Index",
  "Same words: first",
  "Same words: recalled",
  "Paraphrase: first",
  "Paraphrase: recalled",
  "Other entries for each query",
  "Unrelated queries that recall something",
];
const MIN_SCORES = [0.2, 0.3];

async function main(): Promise<void> {
  const { values: flags } = parseArgs({ options: { server: { type: "string" }, write: { type: "boolean" } } });
  const { DEEP_EMBEDDING_URL: baseURL, DEEP_EMBEDDING_MODEL: model } = process.env;
  if (!baseURL || !model || (flags.write && !flags.server)) throw new Error(USAGE);
  const embeddings = new OpenAIEmbeddings({ model, apiKey: "none", maxRetries: 0, configuration: { baseURL } });
  const dims = (await embeddings.embedQuery("How long is a vector?")).length;
  const newStore = (): InMemoryStore => new InMemoryStore({ index: { embeddings, dims, fields: ["text"] } });
  const indexes: [string, RecallIndex][] = [
    ["FTS5", new SqliteRecallIndex({ path: ":memory:" })],
    ["Embeddings", new StoreRecallIndex({ store: newStore() })],
    ...MIN_SCORES.map((minScore): [string, RecallIndex] => [
      `Embeddings, \`minScore: ${minScore}\``,
      new StoreRecallIndex({ store: newStore(), minScore }),
    ]),
  ];

  const rows: string[][] = [];
  for (const [name, index] of indexes) {
    const measurement = await measure(index);
    rows.push([name, ...figuresOf(measurement)]);
    for (const { query, titles } of measurement.unrelated) {
      if (titles.length > 0) console.error(`${name}: "${query}" recalled ${titles.join("; ")}`);
    }
  }

  const variables = ["DEEP_EMBEDDING_URL", "DEEP_EMBEDDING_MODEL"];
  const text = `${provenance({ script: "eval:recall", variables, server: flags.server })}\n\n${table(HEADER, rows)}`;
  console.log(`\n${text}`);
  if (flags.write) await publish("recall", text);
}

function figuresOf({ sameWords, paraphrase, unrelated }: Measurement): string[] {
  const share = (all: Recalled[], holds: (recalled: Recalled) => boolean): string =>
    `${all.filter(holds).length} of ${all.length}`;
  const related = [...sameWords, ...paraphrase];
  const others = related.flatMap(({ titles, wanted }) => titles.filter((title) => title !== wanted));
  return [
    ...[sameWords, paraphrase].flatMap((all) => [
      share(all, ({ titles, wanted }) => titles[0] === wanted),
      share(all, ({ titles, wanted }) => titles.some((title) => title === wanted)),
    ]),
    (others.length / related.length).toFixed(1),
    share(unrelated, ({ titles }) => titles.length > 0),
  ];
}

try {
  await main();
} catch (error) {
  console.error(errorMessage(error));
  process.exitCode = 1;
}
