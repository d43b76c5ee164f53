import type { ModelUsage } from "@deep/core";
import { costOf, type Price, usageByModelOf, type WorkerDatabase } from "@deep/core/kit";
import type { AIMessage } from "@langchain/core/messages";
import { keyOf } from "./input.js";
import type { Settings } from "./options.js";
import type { UsageQuery, UserUsage, Where } from "./types.js";

/** It adds nothing for a user who is gone, so a reply that comes after a deletion leaves no trace. */
const ADD = `insert into run_usage as known
  select user_id, $2, coalesce((select id from run_threads where key = $3), ''), $4, $5, $6, $7, $8, $9
  from run_users where user_id = $1 and is_deleting = 0
  on conflict (user_id, day, thread, model) do update set
    input_tokens = known.input_tokens + excluded.input_tokens,
    output_tokens = known.output_tokens + excluded.output_tokens,
    cache_read_tokens = known.cache_read_tokens + excluded.cache_read_tokens,
    cache_write_tokens = known.cache_write_tokens + excluded.cache_write_tokens,
    cost = known.cost + excluded.cost`;

const SUMS = `select model, sum(input_tokens) as "inputTokens", sum(output_tokens) as "outputTokens",
  sum(cache_read_tokens) as "cacheReadTokens", sum(cache_write_tokens) as "cacheWriteTokens", sum(cost) as cost
  from run_usage where user_id = $1 and day >= $2`;

/** Counts each reply as it comes, so a run that is stopped, fails or is deleted has still been paid for. */
export class UsageMeter {
  readonly #database: WorkerDatabase;
  readonly #prices: ReadonlyMap<string, Price>;
  readonly #onError: Settings["onError"];
  /** Each write that is under way, with its user. */
  readonly #writes = new Map<Promise<unknown>, string>();

  constructor(database: WorkerDatabase, { prices = {}, onError }: Settings) {
    this.#database = database;
    this.#prices = new Map(Object.entries(prices));
    this.#onError = onError;
  }

  /** The run does not wait for the write. */
  count(where: Where, reply: AIMessage): void {
    for (const [model, usage] of Object.entries(usageByModelOf(reply))) {
      const tokens = [usage.inputTokens, usage.outputTokens, usage.cacheReadTokens, usage.cacheWriteTokens];
      const cost = costOf(usage, model, this.#prices) ?? 0;
      const write: Promise<unknown> = this.#database
        .query(ADD, [where.userId, dayOf(new Date()), keyOf(where), model, ...tokens.map(Number), cost])
        .catch((error: unknown) => this.#onError(error, where))
        .finally(() => this.#writes.delete(write));
      this.#writes.set(write, where.userId);
    }
  }

  /** Resolves when all that this process has counted for the user, or for all users, is stored. */
  async settle(userId?: string): Promise<void> {
    await Promise.all([...this.#writes].flatMap(([write, owner]) => (owner === (userId ?? owner) ? [write] : [])));
  }

  async read({ userId, threadId, since }: UsageQuery): Promise<UserUsage> {
    await this.settle(userId);
    const key = threadId === undefined ? [] : [keyOf({ userId, threadId })];
    const ofThread = key.length > 0 ? "and thread = (select id from run_threads where key = $3)" : "";
    const rows = await this.#database.query<ModelUsage & { model: string; cost: number }>(
      `${SUMS} ${ofThread} group by model order by model`,
      [userId, since ? dayOf(since) : "", ...key],
    );
    return {
      totalTokens: rows.reduce((sum, row) => sum + row.inputTokens + row.outputTokens, 0),
      cost: rows.reduce((sum, row) => sum + row.cost, 0),
      byModel: Object.fromEntries(rows.map(({ model, ...usage }) => [model, usage])),
    };
  }
}

function dayOf(date: Date): string {
  return date.toISOString().slice(0, 10);
}
