import { DeepError, type Lock } from "@deep/core";
import {
  BaseStore,
  type GetOperation,
  type Item,
  type ListNamespacesOperation,
  type MatchCondition,
  type Operation,
  type OperationResults,
  type PutOperation,
  type SearchOperation,
  validateNamespace,
} from "@langchain/langgraph-checkpoint";
import type { Database } from "./database.js";
import { escapeText, fromJson, toJson, unescapeText } from "./encoding.js";
import { type Bind, filterConditions } from "./filter.js";

interface Row {
  namespace_path: string;
  key: string;
  json: string;
  created_at: Date;
  updated_at: Date;
}

const COLUMNS = "namespace_path, key, value::text as json, created_at, updated_at";
/** Only LangGraph's own store sets an expiry. */
const IS_LIVE = "(expires_at is null or expires_at > now())";
const PATH = 'namespace_path collate "C"';
/** What one entry of a Postgres index can hold, less its overhead. */
const MAX_ADDRESS_BYTES = 2600;

export class PostgresStore extends BaseStore {
  readonly lock: Lock;
  readonly #database: Database;
  readonly #table: string;

  constructor(database: Database, lock: Lock) {
    super();
    this.lock = lock;
    this.#database = database;
    this.#table = `${database.schema}.store`;
  }

  /** Each operation sees the writes before it. */
  async batch<Operations extends Operation[]>(operations: Operations): Promise<OperationResults<Operations>> {
    const results: unknown[] = [];
    if (operations.some((operation) => "value" in operation)) {
      for (const operation of operations) results.push(await this.#run(operation));
    } else {
      results.push(...(await Promise.all(operations.map((operation) => this.#run(operation)))));
    }
    // Each result has the type that goes with its operation.
    return results as OperationResults<Operations>;
  }

  #run(operation: Operation): Promise<unknown> {
    if ("namespacePrefix" in operation) return this.#search(operation);
    if ("value" in operation) return this.#put(operation);
    return "key" in operation ? this.#get(operation) : this.#listNamespaces(operation);
  }

  async #get({ namespace, key }: GetOperation): Promise<Item | null> {
    const select = `select ${COLUMNS} from ${this.#table} where namespace_path = $1 and key = $2 and ${IS_LIVE}`;
    const [row] = await this.#database.prepared<Row>(select, [pathOf(namespace), escapeText(key)]);
    return row ? itemOf(row) : null;
  }

  async #put({ namespace, key, value }: PutOperation): Promise<void> {
    const address = [pathOf(namespace), escapeText(key)];
    if (value === null) {
      await this.#database.prepared(`delete from ${this.#table} where namespace_path = $1 and key = $2`, address);
      return;
    }
    if (typeof value !== "object") throw new DeepError("invalid_input", `The value of "${key}" must be an object.`);
    if (Buffer.byteLength(address.join("")) > MAX_ADDRESS_BYTES) {
      throw new DeepError("invalid_input", `A namespace and a key may have ${MAX_ADDRESS_BYTES} bytes together.`);
    }
    await this.#database.prepared(
      `insert into ${this.#table} (namespace_path, key, value) values ($1, $2, $3)
      on conflict (namespace_path, key) do update set value = excluded.value, updated_at = now(), expires_at = null`,
      [...address, toJson(value)],
    );
  }

  async #search({ namespacePrefix, filter = {}, limit = 10, offset = 0 }: SearchOperation): Promise<Item[]> {
    const rows = await this.#page<Row>(COLUMNS, { limit, offset }, (bind) => {
      const conditions = [IS_LIVE, isUnder(namespacePrefix, bind), ...filterConditions(filter, bind)];
      return `select namespace_path, key, value, created_at, updated_at from ${this.#table}
        where ${conditions.join(" and ")} order by ${PATH}, key collate "C"`;
    });
    return rows.map(itemOf);
  }

  async #listNamespaces({
    matchConditions = [],
    maxDepth,
    limit,
    offset,
  }: ListNamespacesOperation): Promise<string[][]> {
    const rows = await this.#page<{ labels: string[] }>("labels", { limit, offset }, (bind) => {
      const conditions = [IS_LIVE, ...matchConditions.flatMap((condition) => matches(condition, bind))];
      return `select distinct labels[:coalesce(${bind(maxDepth)}::int, cardinality(labels))] as labels
        from ${this.#table}, string_to_array(${PATH}, ':') labels where ${conditions.join(" and ")} order by 1`;
    });
    return rows.map(({ labels }) => labels.map(unescapeText));
  }

  /** `columns` are worked out for the page alone, and not for the rows that it skips. */
  #page<PageRow extends object>(
    columns: string,
    { limit, offset }: { limit: number; offset: number },
    select: (bind: Bind) => string,
  ): Promise<PageRow[]> {
    if (![limit, offset].every((count) => Number.isSafeInteger(count) && count >= 0)) {
      throw new DeepError(
        "invalid_input",
        `limit and offset must be whole numbers from 0, not ${limit} and ${offset}.`,
      );
    }
    const values: unknown[] = [limit, offset];
    const rows = select((value) => `$${values.push(value)}`);
    return this.#database.query(`select ${columns} from (${rows} limit $1 offset $2) page`, values);
  }
}

function pathOf(labels: string[]): string {
  validateNamespace(labels, { allowEmpty: true, allowReservedRoot: true });
  return labels.map(escapeText).join(":");
}

/** By whole labels. The semicolon is the character after the colon. */
function isUnder(prefix: string[], bind: Bind): string {
  if (prefix.length === 0) return "true";
  const path = pathOf(prefix);
  return `(${PATH} = ${bind(path)} or ${PATH} >= ${bind(`${path}:`)} and ${PATH} < ${bind(`${path};`)})`;
}

function matches({ matchType, path }: MatchCondition, bind: Bind): string[] {
  if (matchType === "prefix" && !path.includes("*")) return [isUnder(path, bind)];
  const start = matchType === "prefix" ? "1" : `cardinality(labels) - ${path.length - 1}`;
  return path.map(
    (label, index) => `labels[${start} + ${index}] ${label === "*" ? "is not null" : `= ${bind(escapeText(label))}`}`,
  );
}

function itemOf(row: Row): Item {
  return {
    namespace: row.namespace_path.split(":").map(unescapeText),
    key: unescapeText(row.key),
    value: fromJson(row.json),
    createdAt: new Date(row.created_at),
    updatedAt: new Date(row.updated_at),
  };
}
