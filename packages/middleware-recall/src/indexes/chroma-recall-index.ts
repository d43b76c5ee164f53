import { createHash } from "node:crypto";
import { checkOptions, encodeName } from "@deep/core";
import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import type { ChromaClient, Collection } from "chromadb";
import { z } from "zod";
import type { IndexCall, RecallEntry, RecallIndex } from "../recall-index.js";
import { loadDriver } from "./driver.js";
import { parseEntry, searchableText, serializeEntry, wellFormed } from "./stored-entry.js";

export interface ChromaRecallIndexOptions {
  /** The server, such as "http://127.0.0.1:8000". */
  url: string;
  /** Entries that one model embedded cannot be found with another. */
  embeddings: Pick<EmbeddingsInterface, "embedDocuments" | "embedQuery">;
  /** Leaves out entries with a lower cosine similarity. What suits depends on the model. Default: none. */
  minScore?: number;
  /** Starts the name of each user's collection. Default "deep-recall". */
  collectionPrefix?: string;
  /** Sent with each request, for a token. */
  headers?: Record<string, string>;
  tenant?: string;
  database?: string;
}

const optionsSchema = z.strictObject({
  url: z.url({ protocol: /^https?$/ }).regex(/^\w+:\/\/[^/?#@]+\/?$/, "Expected only a scheme, a host and a port"),
  embeddings: z.object({ embedDocuments: z.function(), embedQuery: z.function() }),
  minScore: z.number().min(-1).max(1).optional(),
  collectionPrefix: z
    .string()
    .regex(/^[a-z\d][\w-]{0,62}$/i, "Expected up to 63 letters, digits, - and _")
    .optional(),
  headers: z.record(z.string(), z.string()).optional(),
  tenant: z.string().optional(),
  database: z.string().optional(),
});

/**
 * Finds entries by meaning, on a Chroma server. It needs the package `chromadb`. Each user has a collection: Chroma's
 * search is approximate, and in a shared one it can miss a user's entries among those of others.
 */
export class ChromaRecallIndex implements RecallIndex {
  readonly #options: ChromaRecallIndexOptions;
  #client: ChromaClient | undefined;

  constructor(options: ChromaRecallIndexOptions) {
    checkOptions("ChromaRecallIndex", optionsSchema, options);
    this.#options = options;
  }

  async save(userId: string, entry: RecallEntry, { signal }: IndexCall = {}): Promise<void> {
    const embeddings = await this.#options.embeddings.embedDocuments([searchableText(entry)]);
    const collection = await this.#collectionOf(userId);
    signal?.throwIfAborted();
    await collection.upsert({ ids: [hash(entry.threadId)], embeddings, metadatas: [{ entry: serializeEntry(entry) }] });
  }

  async search(userId: string, query: string, { limit }: { limit: number }): Promise<RecallEntry[]> {
    const queryEmbeddings = [await this.#options.embeddings.embedQuery(wellFormed(query))];
    const collection = await this.#collectionOf(userId);
    const found = await collection.query({ queryEmbeddings, nResults: limit, include: ["metadatas", "distances"] });
    const { minScore = -Infinity } = this.#options;
    // Chroma's cosine distance is one less the similarity.
    const near = found
      .rows()
      .flat()
      .filter(({ distance }) => 1 - (distance ?? 0) >= minScore);
    // An entry that was forgotten during the query has no metadata.
    return near.flatMap(({ metadata }) => (metadata ? [parseEntry(metadata.entry)] : []));
  }

  async forgetThread(userId: string, threadId: string): Promise<void> {
    const collection = await this.#collectionOf(userId);
    await collection.delete({ ids: [hash(threadId)] });
  }

  async forgetUser(userId: string): Promise<void> {
    const { name } = await this.#collectionOf(userId);
    await (await this.#connect()).deleteCollection({ name });
  }

  /** Looked up each time, since another process may have forgotten the user. */
  async #collectionOf(userId: string): Promise<Collection> {
    const name = `${this.#options.collectionPrefix ?? "deep-recall"}-${hash(userId)}`;
    const client = await this.#connect();
    return client.getOrCreateCollection({ name, embeddingFunction: null, metadata: { "hnsw:space": "cosine" } });
  }

  async #connect(): Promise<ChromaClient> {
    const driver = await loadDriver("chromadb", import("chromadb"));
    const { url, headers, tenant, database } = this.#options;
    const { protocol, hostname: host, port } = new URL(url);
    const ssl = protocol === "https:";
    const address = { ssl, host, port: Number(port) || (ssl ? 443 : 80) };
    return (this.#client ??= new driver.ChromaClient({ ...address, headers, tenant, database }));
  }
}

/** Chroma limits the length and the characters of names, and ids may be any text. */
function hash(id: string): string {
  return createHash("sha256").update(encodeName(id)).digest("hex");
}
