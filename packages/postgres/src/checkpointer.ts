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
import type { Database, Query } from "./database.js";
import { escapeText, fromJson, toJson, unescapeText } from "./encoding.js";
import { closeGate } from "./fence.js";
import { HistoryCache } from "./history-cache.js";
import type { StoredValue } from "./history.js";
import { deleteUnusedLargeValues, type Encoded, LargeValueSerializer, refersToLargeValues } from "./large-values.js";
import type { PostgresLock } from "./lock.js";
import { BASE_KEY, NOT_BASE, type PruneOptions, pruneSchema, pruneThread } from "./prune.js";
import { beginSave } from "./save.js";
import { type Statements, statementsFor } from "./statements.js";

/** With no seed, `isWhole` tells a thread that is too young to have one from a thread that lost its older checkpoints. */
type ChannelHistory = DeltaChannelHistory & { isWhole?: boolean };

interface Settings {
  /** Whether this role could use the table of large values when the storage was opened. */
  hasLargeValues: boolean;
  storesLargeValuesOnce: boolean;
}

/** LangGraph's saver on LangGraph's tables, with one round trip for each write and replay that has no large value. */
export class PostgresCheckpointer extends PostgresSaver {
  readonly lock: PostgresLock;
  readonly storesLargeValuesOnce: boolean;
  /** Tells an agent that it may take few snapshots. */
  readonly replaysQuickly = true;
  readonly #hasLargeValues: boolean;
  readonly #database: Database;
  readonly #statements: Statements;
  readonly #histories: HistoryCache;

  constructor(database: Database, lock: PostgresLock, { hasLargeValues, storesLargeValuesOnce }: Settings) {
    // The base class puts the quotes back, but would not double those inside.
    super(asPool(database), new LargeValueSerializer(database), { schema: database.schema.slice(1, -1) });
    this.lock = lock;
    this.storesLargeValuesOnce = storesLargeValuesOnce;
    this.#hasLargeValues = hasLargeValues;
    this.#database = database;
    this.#statements = statementsFor(database.schema);
    this.#histories = new HistoryCache(database);
  }

  override async getTuple(config: RunnableConfig): Promise<CheckpointTuple | undefined> {
    this.lock.leases.noteLoad(config);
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
  }): Promise<Record<string, ChannelHistory>> {
    const { config, channels } = options;
    if (channels.length === 0) return {};
    const [thread, namespace] = scopeOf(config);
    const { serde } = this;
    const request = {
      thread,
      namespace,
      id: config.configurable?.checkpoint_id || null,
      channels: [...new Set(channels)],
      asText: serde instanceof LargeValueSerializer,
    };
    const stored = await this.#histories.read(request);
    const rows = stored.flatMap(({ seed, writes }): StoredValue[] => (seed ? [seed, ...writes] : writes));
    if (serde instanceof LargeValueSerializer) await serde.fetchStringsOf(rows);
    // A serializer hands raw bytes on as they are, and the cache must keep its own.
    const load = ({ type, data }: StoredValue): Promise<unknown> =>
      serde.loadsTyped(type, typeof data === "string" ? data : Buffer.from(data));

    const histories: Record<string, ChannelHistory> = {};
    for (const { channel, seed, writes, isWhole } of stored) {
      const decoded: CheckpointPendingWrite[] = [];
      for (const write of writes) decoded.push([write.task_id, channel, await load(write)]);
      histories[channel] = { writes: decoded, ...(seed ? { seed: await load(seed) } : { isWhole }) };
    }
    return histories;
  }

  override async put(
    config: RunnableConfig,
    { channel_values: values, ...checkpoint }: Checkpoint,
    metadata: CheckpointMetadata,
    newVersions: ChannelVersions,
  ): Promise<RunnableConfig> {
    const save = beginSave(config, { database: this.#database, lock: this.lock, scope: scopeOf(config) });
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
    const [, metadataBytes] = await this.serde.dumpsTyped(metadata);
    const metadataJson = toJson(JSON.parse(new TextDecoder().decode(metadataBytes)));

    await save(this.#statements.put, rows, [checkpoint.id, parentId, JSON.stringify(checkpoint), metadataJson]);
    return { configurable: { thread_id, checkpoint_ns, checkpoint_id: checkpoint.id } };
  }

  override async putWrites(
    config: RunnableConfig,
    writes: PendingWrite[],
    taskId: string,
    taskPath = "",
  ): Promise<void> {
    const save = beginSave(config, { database: this.#database, lock: this.lock, scope: scopeOf(config) });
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
    await save(statement, unique, [id, taskId, taskPath]);
  }

  /** A run that has the thread, on any worker, fails with `thread_deleted` at its next save. */
  override async deleteThread(threadId: string): Promise<void> {
    await this.#removeRows(threadId, async (query, { thread }) => {
      for (const table of ["checkpoint_blobs", "checkpoints", "checkpoint_writes"]) {
        await query(`delete from ${this.#database.schema}.${table} where thread_id = $1`, [thread]);
      }
    });
  }

  async prune(threadId: string, options: PruneOptions = {}): Promise<number> {
    checkOptions("prune", pruneSchema, options);
    const { keep = 1, timeoutMs = 60_000 } = options;
    const lease = await this.lock.take(`thread:${threadId}`, { timeoutMs });
    if (!lease) throw new DeepError("thread_busy", `A run still has thread "${threadId}" after ${timeoutMs} ms.`);
    try {
      return await this.#removeRows(threadId, async (query, ids) => {
        const [lost] = await query("select where pg_try_advisory_xact_lock_shared($1::bigint)", [lease.token]);
        if (!lost) return pruneThread(query, { schema: this.#database.schema, ...ids, keep });
        lease.reportLost();
        throw new DeepError(
          "lock_lost",
          `The lock on thread "${threadId}" was lost, so nothing was pruned. Try again.`,
        );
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

  /** A serializer that was put in the place of ours, as to encrypt, must get all of a value. */
  async #dump(value: unknown): Promise<Encoded> {
    if (this.storesLargeValuesOnce && this.serde instanceof LargeValueSerializer) return this.serde.dumpSplit(value);
    const [type, blob] = await this.serde.dumpsTyped(value);
    return { type, blob };
  }

  /** Runs `remove` while nothing is saved to the thread, and then deletes the large values that it left unused. */
  #removeRows<Result>(
    threadId: string,
    remove: (query: Query, ids: { thread: string; gate: string }) => Promise<Result>,
  ): Promise<Result> {
    const { schema } = this.#database;
    const [thread] = scopeOf({ configurable: { thread_id: threadId } });
    const { gate } = this.lock.idsOf(`thread:${threadId}`);
    return this.#database.transaction(async (query) => {
      await closeGate(query, gate);
      const mayHaveLargeValues = this.#hasLargeValues || (await refersToLargeValues(query, schema, thread));
      const result = await remove(query, { thread, gate });
      if (mayHaveLargeValues) await deleteUnusedLargeValues(query, schema, thread);
      return result;
    });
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
