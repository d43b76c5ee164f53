import { checkOptions, DeepError } from "@deep/core";
import type { RunnableConfig } from "@langchain/core/runnables";
import {
  type ChannelVersions,
  type Checkpoint,
  type CheckpointListOptions,
  type CheckpointMetadata,
  type CheckpointPendingWrite,
  type CheckpointTuple,
  type DeltaChannelHistory,
  type PendingWrite,
  WRITES_IDX_MAP,
} from "@langchain/langgraph-checkpoint";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { asPool } from "./as-pool.js";
import { CachingSerializer } from "./caching-serializer.js";
import type { Database, Query } from "./database.js";
import { escapeText, fromJson, toJson, unescapeText } from "./encoding.js";
import { readHistory } from "./history.js";
import { type PostgresLock, STILL_HELD } from "./lock.js";
import { BASE_KEY, NOT_BASE, type PruneOptions, pruneSchema, pruneThread } from "./prune.js";
import { packRows, type Statements, statementsFor } from "./statements.js";

/** LangGraph's saver on LangGraph's tables, with one round trip for each write and for each replay. */
export class PostgresCheckpointer extends PostgresSaver {
  readonly lock: PostgresLock;
  readonly #database: Database;
  readonly #statements: Statements;

  constructor(database: Database, lock: PostgresLock) {
    // The base class puts the quotes back, but would not double those inside.
    super(asPool(database), new CachingSerializer(), { schema: database.schema.slice(1, -1) });
    this.lock = lock;
    this.#database = database;
    this.#statements = statementsFor(database.schema);
  }

  override async getTuple(config: RunnableConfig): Promise<CheckpointTuple | undefined> {
    const tuple = await super.getTuple(mapIds(config, escapeText));
    return tuple && !(BASE_KEY in Object(tuple.metadata)) ? unescapeTuple(tuple) : undefined;
  }

  override async *list(config: RunnableConfig, options?: CheckpointListOptions): AsyncGenerator<CheckpointTuple> {
    const filter = options?.filter && JSON.parse(toJson(options.filter));
    for await (const tuple of super.list(mapIds(config, escapeText), { ...options, filter }))
      yield unescapeTuple(tuple);
  }

  override async getDeltaChannelHistory(options: {
    config: RunnableConfig;
    channels: string[];
  }): Promise<Record<string, DeltaChannelHistory>> {
    const { config, channels } = options;
    if (channels.length === 0) return {};
    const [thread, namespace] = scopeOf(config);
    const request = {
      thread,
      namespace,
      id: config.configurable?.checkpoint_id || null,
      channels: [...new Set(channels)],
    };
    const { seeds, writes } = await readHistory(this.#database.prepared, this.#database.schema, request);

    const histories: Record<string, DeltaChannelHistory> = {};
    for (const channel of channels) {
      const seed = seeds.find((row) => row.channel === channel);
      const decoded: CheckpointPendingWrite[] = [];
      for (const { task_id, type, blob } of writes.filter((row) => row.channel === channel)) {
        decoded.push([task_id, channel, await this.serde.loadsTyped(type, blob)]);
      }
      histories[channel] = {
        writes: decoded,
        ...(seed && { seed: await this.serde.loadsTyped(seed.type, seed.blob) }),
      };
    }
    return histories;
  }

  override async put(
    config: RunnableConfig,
    { channel_values: values, ...checkpoint }: Checkpoint,
    metadata: CheckpointMetadata,
    newVersions: ChannelVersions,
  ): Promise<RunnableConfig> {
    const scope = scopeOf(config);
    const { thread_id, checkpoint_ns = "", checkpoint_id: parentId } = config.configurable ?? {};
    // The base class stores a row for an empty channel too, but reads a missing one the same way.
    const changed = Object.entries(newVersions).filter(([channel]) => channel in values);
    const rows = await Promise.all(
      changed.map(async ([channel, version]) => ({
        channel,
        version: String(version),
        ...(await this.#dump(values[channel])),
      })),
    );
    const metadataJson = toJson(JSON.parse(new TextDecoder().decode((await this.#dump(metadata)).blob)));

    const columns = [checkpoint.id, parentId, JSON.stringify(checkpoint), metadataJson];
    await this.#write(config, this.#statements.put, [...scope, ...packRows(rows), ...columns]);
    return { configurable: { thread_id, checkpoint_ns, checkpoint_id: checkpoint.id } };
  }

  override async putWrites(
    config: RunnableConfig,
    writes: PendingWrite[],
    taskId: string,
    taskPath = "",
  ): Promise<void> {
    const scope = scopeOf(config);
    const id = config.configurable?.checkpoint_id;
    if (typeof id !== "string") throw new DeepError("invalid_input", "Saving writes needs configurable.checkpoint_id.");
    const rows = await Promise.all(
      writes.map(async ([channel, value], index) => ({
        idx: WRITES_IDX_MAP[channel] ?? index,
        channel,
        ...(await this.#dump(value)),
      })),
    );
    // A task's results are saved once. Its errors, interrupts and answers are replaced by later ones.
    const replaces = writes.every(([channel]) => channel in WRITES_IDX_MAP);
    const unique = replaces ? [...new Map(rows.map((row) => [row.idx, row])).values()] : rows;
    const statement = replaces ? this.#statements.replaceWrites : this.#statements.putWrites;
    await this.#write(config, statement, [...scope, ...packRows(unique), id, taskId, taskPath]);
  }

  override async deleteThread(threadId: string): Promise<void> {
    const config = { configurable: { thread_id: threadId } };
    await this.#write(config, this.#statements.deleteThread, [scopeOf(config)[0]]);
  }

  async prune(threadId: string, options: PruneOptions = {}): Promise<number> {
    checkOptions("prune", pruneSchema, options);
    const { keep = 1, timeoutMs = 60_000 } = options;
    const config = { configurable: { thread_id: threadId } };
    const [thread] = scopeOf(config);
    const lease = await this.lock.acquire(`thread:${threadId}`, { timeoutMs });
    if (!lease) throw new DeepError("thread_busy", `A run still has thread "${threadId}" after ${timeoutMs} ms.`);
    try {
      return await this.#database.transaction(async (query) => {
        await this.#write(config, `select ${STILL_HELD} as is_held`, [], query);
        return pruneThread(query, this.#database.schema, thread, keep);
      });
    } finally {
      await lease.release();
    }
  }

  protected override _searchWhere(...search: Parameters<PostgresSaver["_searchWhere"]>): [string, unknown[]] {
    const [where, values] = super._searchWhere(...search);
    return [`${where || "where true"} and ${NOT_BASE}`, values];
  }

  protected override _loadMetadata(metadata: Record<string, unknown>): Promise<unknown> {
    return this.serde.loadsTyped("json", JSON.stringify(fromJson(JSON.stringify(metadata))));
  }

  async #dump(value: unknown): Promise<{ type: string; blob: Uint8Array }> {
    const [type, blob] = await this.serde.dumpsTyped(value);
    return { type, blob };
  }

  /** A run that lost its lock saves nothing more, not even after it has given the lease back. */
  async #write(
    config: RunnableConfig,
    statement: string,
    values: unknown[],
    query: Query = this.#database.prepared,
  ): Promise<void> {
    const reason: unknown = config.signal?.reason;
    if (reason instanceof DeepError && reason.code === "lock_lost") throw reason;
    const key = `thread:${config.configurable?.thread_id}`;
    const fence = this.lock.fenceOf(key);
    const [row] = await query<{ is_held: boolean }>(statement, [...fence, ...values]);
    if (row?.is_held) return;
    this.lock.reportLost(fence);
    throw new DeepError("lock_lost", `The lock "${key}" was lost, so nothing was saved.`);
  }
}

function scopeOf({ configurable }: RunnableConfig): [thread: string, namespace: string] {
  if (configurable?.thread_id == null)
    throw new DeepError("invalid_input", "A checkpoint needs configurable.thread_id.");
  return [escapeText(String(configurable.thread_id)), escapeText(configurable.checkpoint_ns ?? "")];
}

function mapIds(config: RunnableConfig, map: (text: string) => string): RunnableConfig {
  const configurable = { ...config.configurable };
  for (const key of ["thread_id", "checkpoint_ns"]) {
    if (configurable[key] != null) configurable[key] = map(String(configurable[key]));
  }
  return { configurable };
}

function unescapeTuple({ config, parentConfig, ...tuple }: CheckpointTuple): CheckpointTuple {
  return {
    ...tuple,
    config: mapIds(config, unescapeText),
    parentConfig: parentConfig && mapIds(parentConfig, unescapeText),
  };
}
