import { DeepError, type Lock } from "@deep/core";
import {
  BaseStore,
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
import { compileFilter } from "./filter.js";

interface Row {
  namespace: string;
  key: string;
  value: string;
  created_at: string;
  updated_at: string;
}

const UNDER_PREFIX = "namespace >= ?1 and namespace < ?2";
const FILTER_PAGE_SIZE = 200;

export class SqliteStore extends BaseStore {
  readonly lock: Lock;
  readonly #database: Database;

  constructor(database: Database, lock: Lock) {
    super();
    this.#database = database;
    this.lock = lock;
  }

  /** Runs the operations in order, as one transaction. */
  async batch<Operations extends Operation[]>(operations: Operations): Promise<OperationResults<Operations>> {
    const mode = operations.some((operation) => "value" in operation) ? "write" : "read";
    // Each result has the type that goes with its operation.
    return this.#database[mode](() => operations.map((each) => this.#run(each))) as OperationResults<Operations>;
  }

  #run(operation: Operation): unknown {
    if ("namespacePrefix" in operation) return this.#search(operation);
    if ("value" in operation) return this.#put(operation);
    if (!("key" in operation)) return this.#listNamespaces(operation);
    const select = "select * from store where namespace = ? and key = ?";
    const [row] = this.#database.all<Row>(select, pathOf(operation.namespace), escapeText(operation.key));
    return row ? itemOf(row) : null;
  }

  #put({ namespace, key, value }: PutOperation): void {
    const address = [pathOf(namespace), escapeText(key)];
    if (value === null) {
      this.#database.run("delete from store where namespace = ? and key = ?", ...address);
      return;
    }
    if (typeof value !== "object") throw new DeepError("invalid_input", `The value of "${key}" must be an object.`);
    this.#database.run(
      "insert into store values (?1, ?2, ?3, ?3, ?4) on conflict do update set updated_at = ?3, value = ?4",
      ...address,
      new Date().toISOString(),
      toJson(value),
    );
  }

  #search({ namespacePrefix, filter = {}, limit = 10, offset = 0 }: SearchOperation): Item[] {
    checkPage(limit, offset);
    const select = `select * from store where ${UNDER_PREFIX} order by namespace, key limit ?3 offset ?4`;
    const page = (size: number, start: number): Item[] =>
      this.#database.all<Row>(select, ...rangeOf(namespacePrefix), size, start).map(itemOf);
    if (Object.keys(filter).length === 0) return page(limit, offset);

    const fits = compileFilter(filter);
    const found: Item[] = [];
    for (let start = 0; found.length < offset + limit; start += FILTER_PAGE_SIZE) {
      const items = page(FILTER_PAGE_SIZE, start);
      found.push(...items.filter(({ value }) => fits(value)));
      if (items.length < FILTER_PAGE_SIZE) break;
    }
    return found.slice(offset, offset + limit);
  }

  #listNamespaces({ matchConditions = [], maxDepth, limit, offset }: ListNamespacesOperation): string[][] {
    checkPage(limit, offset);
    const prefix = matchConditions.find(({ matchType, path }) => matchType === "prefix" && !path.includes("*"));
    const select = `select distinct namespace from store where ${UNDER_PREFIX} order by namespace`;
    const paths = this.#database
      .all<Pick<Row, "namespace">>(select, ...rangeOf(prefix?.path ?? []))
      .map(({ namespace }) => labelsOf(namespace))
      .filter((labels) => matchConditions.every((condition) => matches(labels, condition)))
      .map((labels) => pathOf(labels.slice(0, maxDepth)));
    return [...new Set(paths)].slice(offset, offset + limit).map(labelsOf);
  }
}

/** A colon comes before each label and after the last, so a prefix of the text is a prefix of whole labels. */
function pathOf(labels: string[]): string {
  validateNamespace(labels, { allowEmpty: true, allowReservedRoot: true });
  return ["", ...labels.map(escapeText), ""].join(":");
}

function labelsOf(path: string): string[] {
  return path.split(":").slice(1, -1).map(unescapeText);
}

/** The semicolon is the character after the colon. */
function rangeOf(prefix: string[]): [from: string, before: string] {
  const path = pathOf(prefix);
  return [path, `${path.slice(0, -1)};`];
}

function matches(labels: string[], { matchType, path }: MatchCondition): boolean {
  const start = matchType === "prefix" ? 0 : labels.length - path.length;
  return path.length <= labels.length && path.every((label, index) => label === "*" || label === labels[start + index]);
}

function checkPage(limit: number, offset: number): void {
  if ([limit, offset].every((count) => Number.isSafeInteger(count) && count >= 0)) return;
  throw new DeepError("invalid_input", `limit and offset must be whole numbers from 0, not ${limit} and ${offset}.`);
}

function itemOf(row: Row): Item {
  return {
    namespace: labelsOf(row.namespace),
    key: unescapeText(row.key),
    value: fromJson(row.value),
    createdAt: new Date(row.created_at),
    updatedAt: new Date(row.updated_at),
  };
}
