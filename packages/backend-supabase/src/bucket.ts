import { isUtf8 } from "node:buffer";
import { BackendError, type ByteRange } from "@deep/core";
import { type Call, request } from "./request.js";

/** The server's cap, for a page of a listing and for a removal. */
const MAX_KEYS = 1000;

export interface ObjectInfo {
  size: number;
  modifiedAt: string | undefined;
  version: string;
}

/** An object, or with no `size` a folder. */
export interface Listed {
  key: string;
  size?: number;
  modifiedAt?: string;
}

/** The objects of a bucket by key, for the length of one call. It never takes the server's silence for success. */
export class Bucket {
  readonly #call: Call;

  constructor(call: Call) {
    this.#call = call;
  }

  /** Unlike a listing, this fails if the bucket is missing. */
  async info(key: string): Promise<ObjectInfo | undefined> {
    const { data } = await request(this.#call, (files) => files.info(key), { expected: [404] });
    return data && { size: data.size ?? 0, modifiedAt: data.lastModified ?? data.createdAt, version: data.version };
  }

  async *list(folder: string, { recursive = false, pageSize = MAX_KEYS } = {}): AsyncIterable<Listed> {
    let cursor: string | undefined;
    do {
      const query = { prefix: `${folder}/`, limit: pageSize, cursor, with_delimiter: !recursive };
      const { data } = await request(this.#call, (files) => files.listV2(query));
      for (const { name } of data?.folders ?? []) yield { key: name.replace(/\/$/, "") };
      for (const { name, metadata, updated_at } of data?.objects ?? []) {
        yield { key: name, size: metadata?.size ?? 0, modifiedAt: updated_at };
      }
      cursor = data?.hasNext ? data.nextCursor : undefined;
    } while (cursor);
  }

  async isFolder(key: string): Promise<boolean> {
    for await (const _ of this.list(key, { recursive: true, pageSize: 1 })) return true;
    return false;
  }

  /** `undefined` if the object has gone. */
  async download(key: string, range: ByteRange | undefined): Promise<Uint8Array | undefined> {
    const headers = range && { range: `bytes=${range.start}-${range.end === undefined ? "" : range.end - 1}` };
    const { data, status } = await request(this.#call, (files) => files.download(key), {
      expected: [404, 416],
      headers,
    });
    if (status === 404) return undefined;
    return data ? new Uint8Array(await data.arrayBuffer()) : new Uint8Array();
  }

  async upload(key: string, bytes: Uint8Array): Promise<void> {
    // With a charset, as the SDK's default has, a bucket that allows "text/plain" refuses the upload.
    const contentType = isUtf8(bytes) && !bytes.includes(0) ? "text/plain" : "application/octet-stream";
    await request(this.#call, (files) => files.upload(key, bytes, { upsert: true, contentType, cacheControl: "0" }));
  }

  /** Whether the key was free. Two uploads that forbid overwriting can both succeed, but only one move can. */
  async create(key: string, bytes: Uint8Array, stagingKey: string): Promise<boolean> {
    let isMoved = false;
    try {
      await this.upload(stagingKey, bytes);
      const { status } = await request(this.#call, (files) => files.move(stagingKey, key), { expected: [404, 409] });
      // Nobody else knows the staged object, so if it has gone, an attempt whose answer was lost has moved it.
      isMoved = status !== 409;
      return isMoved;
    } finally {
      // Also after an abort. A failure only leaves an object that no listing shows.
      const cleanUp = { ...this.#call, signal: undefined, options: { ...this.#call.options, maxRetries: 0 } };
      if (!isMoved) await request(cleanUp, (files) => files.remove([stagingKey])).catch(() => {});
    }
  }

  async remove(keys: readonly string[]): Promise<void> {
    for (let start = 0; start < keys.length; start += MAX_KEYS) {
      const batch = keys.slice(start, start + MAX_KEYS);
      const { data = [] } = await request(this.#call, (files) => files.remove(batch));
      const removed = new Set(data.map(({ name }) => name));
      // The server is as silent on an object that a policy protects as on one that had gone already.
      for (const key of batch) {
        if (removed.has(key) || !(await this.info(key))) continue;
        const { path } = this.#call;
        throw new BackendError("denied", path, {
          message: `A storage policy kept all or part of ${path} from being removed.`,
        });
      }
    }
  }
}
