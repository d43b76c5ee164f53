import { isDeepStrictEqual } from "node:util";
import { checkOptions, DeepError } from "@deep/core";
import type { RunnableConfig } from "@langchain/core/runnables";
import {
  BaseCheckpointSaver,
  type ChannelVersions,
  type Checkpoint,
  type CheckpointListOptions,
  type CheckpointMetadata,
  type CheckpointPendingWrite,
  type CheckpointTuple,
  type DeltaChannelHistory,
  maxChannelVersion,
  type PendingWrite,
  TASKS,
  WRITES_IDX_MAP,
} from "@langchain/langgraph-checkpoint";
import type { Database } from "./database.js";
import { escapeText, unescapeText } from "./encoding.js";
import { decode, deleteUnusedLargeValues, type Encoded, encodeInline, encodeSplit } from "./large-values.js";
import { readLargeValues, writeLargeValues } from "./large-values.js";
import type { SqliteLock } from "./lock.js";
import { type PruneOptions, pruneSchema, pruneThread } from "./prune.js";
import { type CheckpointRow, readCheckpoint, readHistory, readValues, readWrites } from "./rows.js";
import type { Scope, WriteRow } from "./rows.js";
import { QuickSerializer } from "./serializer.js";

/** With no seed, `isWhole` tells a thread that is too young to have one from a thread that lost its older checkpoints. */
type ChannelHistory = DeltaChannelHistory & { isWhole?: boolean };

export class SqliteCheckpointer extends BaseCheckpointSaver {
  readonly lock: SqliteLock;
  readonly storesLargeValuesOnce: boolean;
  /** Tells an agent that it may take few snapshots. */
  readonly replaysQuickly = true;
  readonly #database: Database;
  readonly #ownSerde = this.serde;

  constructor(database: Database, lock: SqliteLock, { storesLargeValuesOnce }: { storesLargeValuesOnce: boolean }) {
    super(new QuickSerializer());
    this.#database = database;
    this.lock = lock;
    this.storesLargeValuesOnce = storesLargeValuesOnce;
  }

  async getTuple(config: RunnableConfig): Promise<CheckpointTuple | undefined> {
    if (config.configurable?.thread_id == null) return undefined;
    this.lock.leases.noteLoad(config);
    return this.#load(scopeOf(config), config.configurable.checkpoint_id);
  }

  async *list(config: RunnableConfig, options: CheckpointListOptions = {}): AsyncGenerator<CheckpointTuple> {
    const { filter = {}, before, limit = Infinity } = options;
    const { thread_id, checkpoint_ns, checkpoint_id } = config.configurable ?? {};
    const conditions = Object.entries({
      "thread = ?": thread_id,
      "namespace = ?": checkpoint_ns,
      "id = ?": checkpoint_id || undefined,
      "id < ?": before?.configurable?.checkpoint_id,
    }).filter(([, value]) => value != null);
    const where = ["not is_base", ...conditions.map(([condition]) => condition)].join(" and ");
    const rows = this.#database.all<Omit<CheckpointRow, "parent_id" | "checkpoint">>(
      `select thread, namespace, id, metadata from checkpoints where ${where} order by id desc`,
      ...conditions.map(([, value]) => escapeText(String(value))),
    );

    let count = 0;
    for (const { thread, namespace, id, metadata } of rows) {
      if (count >= limit) return;
      const fields = JSON.parse(metadata);
      const fits = Object.entries(filter).every(
        ([key, value]) => value === undefined || isDeepStrictEqual(fields[key], value),
      );
      const tuple = fits && (await this.#load([thread, namespace], id));
      if (!tuple) continue;
      count++;
      yield tuple;
    }
  }

  override async getDeltaChannelHistory(options: {
    config: RunnableConfig;
    channels: string[];
  }): Promise<Record<string, ChannelHistory>> {
    const { config, channels } = options;
    const scope = scopeOf(config);
    const id = config.configurable?.checkpoint_id;
    const { seeds, writes, isWhole, large } = this.#database.read(() => {
      const target = readCheckpoint(this.#database, scope, id);
      const history = readHistory(this.#database, scope, target?.parent_id ?? null, channels);
      return {
        ...history,
        isWhole: target ? !history.isBroken : !id,
        large: readLargeValues(this.#database, scope[0], [...history.seeds, ...history.writes]),
      };
    });

    const histories: Record<string, ChannelHistory> = {};
    for (const channel of channels) {
      const seed = seeds.find((row) => row.channel === channel);
      const ownWrites = writes.filter((row) => row.channel === channel);
      histories[channel] = {
        writes: await this.#decodeWrites(ownWrites, large),
        ...(seed ? { seed: await decode(this.serde, seed, large) } : { isWhole }),
      };
    }
    return histories;
  }

  async put(
    config: RunnableConfig,
    { channel_values: values, ...checkpoint }: Checkpoint,
    metadata: CheckpointMetadata,
    newVersions: ChannelVersions,
  ): Promise<RunnableConfig> {
    const scope = scopeOf(config);
    const check = this.#fenceOf(config);
    const changed = Object.entries(newVersions).filter(([channel]) => channel in values);
    const rows = await Promise.all(
      changed.map(async ([channel, version]) => ({ channel, version, ...(await this.#encode(values[channel])) })),
    );
    const [, metadataBytes] = await this.serde.dumpsTyped(metadata);

    this.#database.write(() => {
      check();
      writeLargeValues(this.#database, scope[0], rows);
      const insert = "insert or ignore into channel_values values (?, ?, ?, ?, ?, ?)";
      for (const { channel, version, type, bytes } of rows)
        this.#database.run(insert, ...scope, channel, String(version), type, bytes);
      this.#database.run(
        `insert into checkpoints values (?, ?, ?, ?, ?, ?, 0)
        on conflict do update set checkpoint = excluded.checkpoint, metadata = excluded.metadata`,
        ...scope,
        checkpoint.id,
        config.configurable?.checkpoint_id ?? null,
        JSON.stringify(checkpoint),
        new TextDecoder().decode(metadataBytes),
      );
    });
    return configOf(scope, checkpoint.id);
  }

  async putWrites(config: RunnableConfig, writes: PendingWrite[], taskId: string, taskPath = ""): Promise<void> {
    const scope = scopeOf(config);
    const id = config.configurable?.checkpoint_id;
    if (typeof id !== "string") throw new DeepError("invalid_input", "Saving writes needs configurable.checkpoint_id.");
    const check = this.#fenceOf(config);
    const rows = await Promise.all(
      writes.map(async ([channel, value], index) => ({
        position: WRITES_IDX_MAP[channel] ?? index,
        channel,
        ...(await this.#encode(value)),
      })),
    );
    // A task's results are saved once. Its errors, interrupts and answers are replaced by later ones.
    const onConflict = writes.every(([channel]) => channel in WRITES_IDX_MAP) ? "replace" : "ignore";
    const insert = `insert or ${onConflict} into writes values (?, ?, ?, ?, ?, ?, ?, ?, ?)`;
    this.#database.write(() => {
      check();
      writeLargeValues(this.#database, scope[0], rows);
      for (const { position, channel, type, bytes } of rows)
        this.#database.run(insert, ...scope, id, taskId, position, taskPath, channel, type, bytes);
    });
  }

  /** A run that has the thread, in any process, fails with `thread_deleted` at its next save. */
  async deleteThread(threadId: string): Promise<void> {
    const [thread] = scopeOf({ configurable: { thread_id: threadId } });
    this.#database.write(() => {
      for (const table of ["checkpoints", "channel_values", "writes"]) {
        this.#database.run(`delete from ${table} where thread = ?`, thread);
      }
      deleteUnusedLargeValues(this.#database, thread);
      this.lock.markDeleted(`thread:${threadId}`);
    });
  }

  async prune(threadId: string, options: PruneOptions = {}): Promise<number> {
    checkOptions("prune", pruneSchema, options);
    const { keep = 1, timeoutMs = 60_000 } = options;
    const [thread] = scopeOf({ configurable: { thread_id: threadId } });
    const lease = await this.lock.take(`thread:${threadId}`, { timeoutMs });
    if (!lease) throw new DeepError("thread_busy", `A run still has thread "${threadId}" after ${timeoutMs} ms.`);
    try {
      return this.#database.write(() => pruneThread(this.#database, thread, keep));
    } finally {
      await lease.release();
    }
  }

  /** Values are stored by version, so two forks of one checkpoint must not count to the same one. */
  override getNextVersion(current: number | undefined): number {
    return Math.floor(current ?? 0) + 1 + Math.random();
  }

  /** Ties a save to its lease at the moment of the call. What it returns must pass in the transaction of the save. */
  #fenceOf(config: RunnableConfig): () => void {
    const lease = this.lock.leases.leaseOf(config);
    // Such a run's signal is its caller's, and LangGraph saves what it has after an abort.
    if (lease === "unlocked") return () => {};
    const threadId = config.configurable?.thread_id;
    return () => {
      config.signal?.throwIfAborted();
      if (lease) return lease.check();
      if (!this.lock.isTaken(`thread:${threadId}`)) return;
      const advice = "Try again when it has ended.";
      throw new DeepError("thread_busy", `Another run has thread "${threadId}", so nothing was saved. ${advice}`);
    };
  }

  /** A serializer that was put in the place of ours, as to encrypt, must get all of a value. */
  #encode(value: unknown): Promise<Encoded> {
    const splits = this.storesLargeValuesOnce && this.serde === this.#ownSerde;
    return (splits ? encodeSplit : encodeInline)(this.serde, value);
  }

  async #load(scope: Scope, id: string | undefined): Promise<CheckpointTuple | undefined> {
    const database = this.#database;
    const found = database.read(() => {
      const row = readCheckpoint(database, scope, id);
      if (!row) return undefined;
      const [values, writes] = [readValues(database, row), readWrites(database, scope, row.id)];
      return { row, values, writes, large: readLargeValues(database, scope[0], [...values, ...writes]) };
    });
    if (!found) return undefined;

    const { row, values, writes, large } = found;
    const checkpoint: Checkpoint = { ...JSON.parse(row.checkpoint), channel_values: {} };
    for (const value of values) checkpoint.channel_values[value.channel] = await decode(this.serde, value, large);
    if (checkpoint.v < 4 && row.parent_id) await this.#adoptSends(checkpoint, scope, row.parent_id);
    return {
      config: configOf(scope, row.id),
      parentConfig: row.parent_id ? configOf(scope, row.parent_id) : undefined,
      checkpoint,
      metadata: await this.serde.loadsTyped("json", row.metadata),
      pendingWrites: await this.#decodeWrites(writes, large),
    };
  }

  /** Before LangGraph's format 4, a checkpoint's `Send`s were kept among its parent's writes. */
  async #adoptSends(checkpoint: Checkpoint, scope: Scope, parentId: string): Promise<void> {
    const sends = readWrites(this.#database, scope, parentId, [TASKS]);
    if (sends.length === 0) return;
    const large = readLargeValues(this.#database, scope[0], sends);
    const versions = Object.values(checkpoint.channel_versions);
    checkpoint.channel_values[TASKS] = await Promise.all(sends.map((send) => decode(this.serde, send, large)));
    checkpoint.channel_versions[TASKS] = versions.length > 0 ? maxChannelVersion(...versions) : 1;
  }

  #decodeWrites(rows: WriteRow[], large: Map<string, string>): Promise<CheckpointPendingWrite[]> {
    return Promise.all(rows.map(async (row) => [row.task_id, row.channel, await decode(this.serde, row, large)]));
  }
}

function scopeOf({ configurable }: RunnableConfig): Scope {
  if (configurable?.thread_id == null)
    throw new DeepError("invalid_input", "A checkpoint needs configurable.thread_id.");
  return [escapeText(String(configurable.thread_id)), escapeText(configurable.checkpoint_ns ?? "")];
}

function configOf([thread, namespace]: Scope, checkpoint_id: string): RunnableConfig {
  return { configurable: { thread_id: unescapeText(thread), checkpoint_ns: unescapeText(namespace), checkpoint_id } };
}
