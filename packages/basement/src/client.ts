import { createHash } from "node:crypto";
import { type CallOptions, checkOptions, DeepError, optionKinds } from "@deep/core";
import { z } from "zod";
import { DEFAULT_CACHE_TTL_MS, LoadCache } from "./load-cache.js";
import { type BasementMemory, type BasementSkill, type List, memorySchema, parseList, skillSchema } from "./replies.js";
import { checkToken, type Limits, send } from "./send.js";

export interface BasementClientOptions {
  /** Default: the environment variable `BASEMENT_API`. */
  baseUrl?: string;
  /** The public address under which skills' assets are stored. It never gets the token. */
  assetsUrl?: string;
  /** For each try, up to the last byte of its reply. Default 30,000. */
  timeoutMs?: number;
  /** Default 2. */
  maxRetries?: number;
  /** Default 16 MiB. */
  maxReplyBytes?: number;
  /** How long a token's lists are kept. Default 60,000; 0 keeps nothing. */
  cacheTtlMs?: number;
}

interface ListOptions extends CallOptions {
  /** Hears of items that were skipped because they are not valid. Default: `console.warn`. */
  onWarning?: (message: string) => void;
}

type Kind = "memories" | "skills";

const address = z
  .string("Pass baseUrl, or set BASEMENT_API")
  .refine(
    (text) => /^https?:\/\/[^/?#@]+(?:\/[^?#]*)?$/i.test(text) && URL.canParse(text),
    "Expected an http or https address with no user, query or fragment",
  );

const optionsSchema = z.strictObject({
  baseUrl: address,
  assetsUrl: address.optional(),
  timeoutMs: optionKinds.durationMs.int().positive().optional(),
  maxRetries: z.int().min(0).optional(),
  maxReplyBytes: z.int().positive().optional(),
  cacheTtlMs: z.int().min(0).optional(),
});

/**
 * Talks to a Basement API for any number of users, each known by a token. A failure is a `DeepError` with the code
 * `denied`, `unavailable`, `too_large`, `request_failed`, `invalid_response` or `invalid_input`.
 */
export class BasementClient {
  readonly #baseUrl: string;
  readonly #assetsUrl: string | undefined;
  readonly #limits: Limits;
  readonly #caches: { memories: LoadCache<List<BasementMemory>>; skills: LoadCache<List<BasementSkill>> };

  constructor(options: BasementClientOptions = {}) {
    const baseUrl = options.baseUrl ?? (process.env.BASEMENT_API || undefined);
    checkOptions("BasementClient", optionsSchema, { ...options, baseUrl });
    const { timeoutMs = 30_000, maxRetries = 2, maxReplyBytes = 16 * 1024 * 1024 } = options;
    const { assetsUrl, cacheTtlMs = DEFAULT_CACHE_TTL_MS } = options;
    this.#baseUrl = String(baseUrl).replace(/\/+$/, "");
    this.#assetsUrl = assetsUrl?.replace(/\/+$/, "");
    this.#limits = { timeoutMs, maxRetries, maxReplyBytes };
    this.#caches = { memories: new LoadCache(cacheTtlMs), skills: new LoadCache(cacheTtlMs) };
  }

  async getActiveMemories(token: string, { signal, onWarning }: ListOptions = {}): Promise<readonly BasementMemory[]> {
    const load = (): Promise<List<BasementMemory>> => this.#list("memories", token, memorySchema);
    return itemsOf(await this.#caches.memories.get(keyOf(token), load, signal), onWarning);
  }

  async getActiveSkills(token: string, { signal, onWarning }: ListOptions = {}): Promise<readonly BasementSkill[]> {
    const load = (): Promise<List<BasementSkill>> => this.#list("skills", token, skillSchema);
    return itemsOf(await this.#caches.skills.get(keyOf(token), load, signal), onWarning);
  }

  /** The next load for this token sees it. */
  saveMemory(token: string, { name, content }: BasementMemory, options?: CallOptions): Promise<void> {
    return this.#save("memories", token, { name, content }, options);
  }

  /** The next load for this token sees it. */
  saveSkill(
    token: string,
    { name, description, content, path }: Required<Pick<BasementSkill, "name" | "description" | "content" | "path">>,
    options?: CallOptions,
  ): Promise<void> {
    return this.#save("skills", token, { name, description, content, path }, options);
  }

  /** Downloads a skill's asset from under `assetsUrl`. */
  async readAsset(storagePath: string, { signal }: CallOptions = {}): Promise<Uint8Array> {
    if (!this.#assetsUrl) {
      throw new DeepError("invalid_options", "The asset cannot be downloaded: the BasementClient has no assetsUrl.");
    }
    const names = storagePath.split("/").filter((name) => name !== "");
    if (names.includes("..")) throw new DeepError("invalid_input", 'The storage path of an asset may not hold "..".');
    const url = `${this.#assetsUrl}/${names.map(encodeURIComponent).join("/")}`;
    return send({ url, label: "asset storage", signal }, this.#limits);
  }

  async #list<Item>(kind: Kind, token: string, item: z.ZodType<Item>): Promise<List<Item>> {
    const path = `/api/v1/${kind}/active`;
    const call = { url: this.#baseUrl + path, label: `GET ${path}`, token: checkToken(token) };
    return parseList(await send(call, this.#limits), kind, item);
  }

  async #save(kind: Kind, token: string, json: Record<string, string>, { signal }: CallOptions = {}): Promise<void> {
    const missing = Object.keys(json).find((key) => typeof json[key] !== "string");
    if (missing) throw new DeepError("invalid_input", `The ${missing} to save must be text.`);
    const path = `/api/v1/${kind}`;
    const call = { url: this.#baseUrl + path, label: `POST ${path}`, token: checkToken(token), json, signal };
    // Even a save that failed may have been carried out.
    await send(call, this.#limits).finally(() => this.#caches[kind].forget(keyOf(token)));
  }
}

function itemsOf<Item>({ items, warning }: List<Item>, onWarning: ListOptions["onWarning"] = console.warn): Item[] {
  if (warning) onWarning(warning);
  return items;
}

/** A hash, so that the cache holds no tokens. */
function keyOf(token: string): string {
  return createHash("sha256").update(checkToken(token)).digest("base64");
}
