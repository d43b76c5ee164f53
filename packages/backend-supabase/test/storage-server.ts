import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setImmediate as nextTurn } from "node:timers/promises";

const VALID_KEY = /^[\w/ !$&'()*+,.:;=?@-]+$/;
const MAX_KEYS = 1000;

const json = (body, status = 200) => ({
  status,
  headers: { "content-type": "application/json" },
  body: JSON.stringify(body),
});
/** Most errors are HTTP 400, with the true status as a string in the body. */
const failure = (statusCode, code, message, status = 400) => json({ statusCode, error: code, code, message }, status);
const noBucket = () => failure("404", "NoSuchBucket", "Bucket not found");
const noKey = () => failure("404", "NoSuchKey", "Object not found");
const denied = () => failure("403", "AccessDenied", "new row violates row-level security policy");

/**
 * A stand-in for Supabase Storage behind its CDN, with one bucket, "files". It has the real server's quirks. The token
 * "expired" has expired, and "reader" may only read.
 */
export async function startStorageServer() {
  const objects = new Map<string, any>();
  const cdn = new Map<string, any>();
  const state = {
    objects,
    requests: [] as { method: string; url: string; headers: any }[],
    maxBytes: Infinity,
    mimeTypes: undefined as string[] | undefined,
    /** Takes over the next request whose URL has `on`. It may call `answer` to have it carried out. */
    faults: [] as { on: string; run: (response, answer) => unknown }[],
    put(key, bytes) {
      const etag = `"${createHash("md5").update(bytes).digest("hex")}"`;
      objects.set(key, { bytes, etag, version: randomUUID(), time: new Date().toISOString() });
    },
  };

  async function route({ method, url, headers }, body) {
    const token = headers.authorization?.replace("Bearer ", "");
    const { pathname } = new URL(url, "http://127.0.0.1");
    if (pathname === "/object/move") return token === "reader" ? denied() : move(JSON.parse(body));
    const match = /^\/object\/(?:(info|list-v2)\/)?([^/]+)\/?(.*)$/.exec(pathname);
    if (!match) return json({ statusCode: 404, error: "Not Found", message: `Route ${method}:${url} not found` }, 404);
    const [action, exists, key] = [match[1], match[2] === "files", decodeURIComponent(match[3])];

    if (token === "expired") return method === "GET" ? noBucket() : failure("403", "AccessDenied", "jwt expired");
    if (action === "list-v2") return list(exists ? [...objects.keys()] : [], JSON.parse(body));
    if (method === "DELETE") return remove(JSON.parse(body).prefixes, exists && token !== "reader");
    if (!exists) return noBucket();
    if (!VALID_KEY.test(key)) return failure("400", "InvalidKey", `Invalid key: ${key}`);
    if (method !== "GET") return token === "reader" ? denied() : upload(key, headers, body);
    const cacheKey = `${url} ${headers.range}`;
    const reply = cdn.get(cacheKey) ?? (action === "info" ? info(key) : download(key, headers.range));
    if (reply.status < 300) cdn.set(cacheKey, reply);
    return reply;
  }

  /** It checks for the key and writes in separate steps, and ignores `If-Match`. */
  async function upload(key, headers, body) {
    if (headers["x-upsert"] === "false" && objects.has(key)) {
      return failure("409", "KeyAlreadyExists", "The resource already exists");
    }
    if (body.length > state.maxBytes)
      return failure("413", "EntityTooLarge", "The object exceeded the maximum allowed size");
    if (state.mimeTypes?.includes(headers["content-type"]) === false)
      return failure("415", "InvalidMimeType", "not supported");
    if (key.split("/").some((name) => name.length > 255)) return failure("500", "InternalError", "Internal", 500);
    await nextTurn();
    state.put(key, body);
    return json({ Id: randomUUID(), Key: `files/${key}` });
  }

  function move({ sourceKey, destinationKey }) {
    if (!objects.has(sourceKey)) return noKey();
    if (objects.has(destinationKey)) return failure("409", "ResourceAlreadyExists", "The resource already exists");
    state.put(destinationKey, objects.get(sourceKey).bytes);
    objects.delete(sourceKey);
    return json({ message: "Successfully moved" });
  }

  function info(key) {
    if (!objects.has(key)) return noKey();
    const { bytes, etag, version, time } = objects.get(key);
    return json({ name: key, version, etag, size: bytes.length, last_modified: time, created_at: time });
  }

  function download(key, range) {
    if (!objects.has(key)) return noKey();
    const { bytes } = objects.get(key);
    if (!range) return { status: 200, body: bytes };
    const [, start, last] = /^bytes=(\d+)-(\d*)$/.exec(range)!;
    if (Number(start) >= bytes.length) return failure("416", "InvalidRange", "invalid range", 416);
    return { status: 206, body: bytes.subarray(Number(start), last ? Number(last) + 1 : undefined) };
  }

  function list(keys, { prefix, limit = MAX_KEYS, cursor = "", with_delimiter }) {
    const nameOf = (key) => (with_delimiter && key.slice(0, key.indexOf("/", prefix.length) + 1)) || key;
    const names = [...new Set<string>(keys.filter((key) => key.startsWith(prefix)).map(nameOf))];
    const rest = names.filter((name) => name > cursor).sort();
    const page = rest.slice(0, Math.min(limit, MAX_KEYS));
    const describe = (name) => {
      const { bytes, etag, time } = objects.get(name);
      return { name, updated_at: time, metadata: { size: bytes.length, eTag: etag } };
    };
    return json({
      folders: page.filter((name) => name.endsWith("/")).map((name) => ({ name })),
      objects: page.filter((name) => !name.endsWith("/")).map(describe),
      hasNext: rest.length > page.length,
      nextCursor: page.at(-1),
    });
  }

  function remove(keys, isAllowed) {
    if (keys.length === 0 || keys.length > MAX_KEYS) return failure("400", "InvalidRequest", "bad number of keys");
    return json(keys.filter((key) => isAllowed && objects.delete(key)).map((name) => ({ name })));
  }

  async function serve(request, response) {
    const body = await buffer(request);
    state.requests.push({ method: request.method, url: request.url, headers: request.headers });
    const answer = () => route(request, body);
    const index = state.faults.findIndex(({ on }) => `${request.method} ${request.url}`.includes(on));
    if (index >= 0) await state.faults.splice(index, 1)[0].run(response, answer);
    else await answer().then((reply) => response.writeHead(reply.status, reply.headers).end(reply.body));
  }

  const server = createServer((request, response) => void serve(request, response).catch(() => response.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(state, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  });
}
