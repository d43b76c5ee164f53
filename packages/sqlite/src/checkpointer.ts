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
import type { SqliteLock } from "./lock.js";
import { type PruneOptions, pruneSchema, pruneThread } from "./prune.js";
import { type CheckpointRow, readCheckpoint, readHistory, readValues, readWrites } from "./rows.js";
import type { Scope, ValueRow, WriteRow } from "./rows.js";

export class SqliteCheckpointer extends BaseCheckpointSaver {
  readonly lock: SqliteLock;
  readonly #database: Database;

  constructor(database: Database, lock: SqliteLock) {
    super();
    this.#database = database;
    this.lock = lock;
  }

  async getTuple(config: RunnableConfig): Promise<CheckpointTuple | undefined> {
    if (config.configurable?.thread_id == null) return undefined;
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
  }): Promise<Record<string, DeltaChannelHistory>> {
    const { config, channels } = options;
    const scope = scopeOf(config);
    const { seeds, writes } = this.#database.read(() => {
      const target = readCheckpoint(this.#database, scope, config.configurable?.checkpoint_id);
      return readHistory(this.#database, scope, target?.parent_id ?? null, channels);
    });

    const histories: Record<string, DeltaChannelHistory> = {};
    for (const channel of channels) {
      const seed = seeds.find((row) => row.channel === channel);
      histories[channel] = {
        writes: await this.#decodeWrites(writes.filter((row) => row.channel === channel)),
        ...(seed && { seed: await this.#decode(seed) }),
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
    const changed = Object.entries(newVersions).filter(([channel]) => channel in values);
    const rows = await Promise.all(
      changed.map(async ([channel, version]) => [
        channel,
        String(version),
        ...(await this.serde.dumpsTyped(values[channel])),
      ]),
    );
    const [, metadataBytes] = await this.serde.dumpsTyped(metadata);

    this.#write(config, () => {
      for (const row of rows)
        this.#database.run("insert or ignore into channel_values values (?, ?, ?, ?, ?, ?)", ...scope, ...row);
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
    const rows = await Promise.all(
      writes.map(async ([channel, value], index) => [
        WRITES_IDX_MAP[channel] ?? index,
        taskPath,
        channel,
        ...(await this.serde.dumpsTyped(value)),
      ]),
    );
    // A task's results are saved once. Its errors, interrupts and answers are replaced by later ones.
    const onConflict = writes.every(([channel]) => channel in WRITES_IDX_MAP) ? "replace" : "ignore";
    const insert = `insert or ${onConflict} into writes values (?, ?, ?, ?, ?, ?, ?, ?, ?)`;
    this.#write(config, () => {
      for (const row of rows) this.#database.run(insert, ...scope, id, taskId, ...row);
    });
  }

  async deleteThread(threadId: string): Promise<void> {
    const [thread] = scopeOf({ configurable: { thread_id: threadId } });
    this.#database.write(() => {
      for (const table of ["checkpoints", "channel_values", "writes"]) {
        this.#database.run(`delete from ${table} where thread = ?`, thread);
      }
    });
  }

  async prune(threadId: string, options: PruneOptions = {}): Promise<number> {
    checkOptions("prune", pruneSchema, options);
    const { keep = 1, timeoutMs = 60_000 } = options;
    const config = { configurable: { thread_id: threadId } };
    const [thread] = scopeOf(config);
    const lease = await this.lock.acquire(`thread:${threadId}`, { timeoutMs });
    if (!lease) throw new DeepError("thread_busy", `A run still has thread "${threadId}" after ${timeoutMs} ms.`);
    try {
      return this.#write(config, () => pruneThread(this.#database, thread, keep));
    } finally {
      await lease.release();
    }
  }

  /** Values are stored by version, so two forks of one checkpoint must not count to the same one. */
  override getNextVersion(current: number | undefined): number {
    return Math.floor(current ?? 0) + 1 + Math.random();
  }

  /** A run that lost its lock saves nothing more, not even after it has given the lease back. */
  #write<Result>({ configurable, signal }: RunnableConfig, work: () => Result): Result {
    if (signal?.reason instanceof DeepError && signal.reason.code === "lock_lost") throw signal.reason;
    return this.#database.write(() => {
      this.lock.checkNotLost(`thread:${configurable?.thread_id}`);
      return work();
    });
  }

  async #load(scope: Scope, id: string | undefined): Promise<CheckpointTuple | undefined> {
    const database = this.#database;
    const found = database.read(() => {
      const row = readCheckpoint(database, scope, id);
      return row && { row, values: readValues(database, row), writes: readWrites(database, scope, row.id) };
    });
    if (!found) return undefined;

    const { row, values, writes } = found;
    const checkpoint: Checkpoint = { ...JSON.parse(row.checkpoint), channel_values: {} };
    for (const value of values) checkpoint.channel_values[value.channel] = await this.#decode(value);
    if (checkpoint.v < 4 && row.parent_id) await this.#adoptSends(checkpoint, scope, row.parent_id);
    return {
      config: configOf(scope, row.id),
      parentConfig: row.parent_id ? configOf(scope, row.parent_id) : undefined,
      checkpoint,
      metadata: await this.serde.loadsTyped("json", row.metadata),
      pendingWrites: await this.#decodeWrites(writes),
    };
  }

  /** Before LangGraph's format 4, a checkpoint's `Send`s were kept among its parent's writes. */
  async #adoptSends(checkpoint: Checkpoint, scope: Scope, parentId: string): Promise<void> {
    const sends = readWrites(this.#database, scope, parentId, [TASKS]);
    if (sends.length === 0) return;
    const versions = Object.values(checkpoint.channel_versions);
    checkpoint.channel_values[TASKS] = await Promise.all(sends.map((send) => this.#decode(send)));
    checkpoint.channel_versions[TASKS] = versions.length > 0 ? maxChannelVersion(...versions) : 1;
  }

  #decode({ type, bytes }: ValueRow | WriteRow): Promise<unknown> {
    return this.serde.loadsTyped(type, new Uint8Array(bytes));
  }

  #decodeWrites(rows: WriteRow[]): Promise<CheckpointPendingWrite[]> {
    return Promise.all(rows.map(async (row) => [row.task_id, row.channel, await this.#decode(row)]));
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
