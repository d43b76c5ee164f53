import { inspect } from "node:util";
import { BasementClient } from "@deep/basement";
import { afterEach, expect, test, vi } from "vitest";
import { hang, startBasement, status } from "./server.js";

const TOKEN = "secret.jwt.token";
const memories = [{ name: "style", content: "Be brief." }];

async function setUp(answer, options = {}) {
  const server = await startBasement(answer);
  return { ...server, client: new BasementClient({ baseUrl: server.baseUrl, ...options }) };
}

function gate() {
  let open;
  return { opened: new Promise((resolve) => (open = resolve)), open };
}

afterEach(() => vi.unstubAllEnvs());

test.each([[{ response: memories }], [{ memories }], [memories]])("the reply %j is read", async (reply) => {
  const { client, requests } = await setUp(() => reply);

  expect(await client.getActiveMemories(TOKEN)).toEqual(memories);
  expect(requests).toMatchObject([
    { method: "GET", url: "/api/v1/memories/active", headers: { authorization: `Bearer ${TOKEN}` } },
  ]);
});

test("a skill's fields may be null", async () => {
  const skill = { name: "pdf", description: "PDFs", content: "Body", path: "/skills/pdf" };
  const { client, requests } = await setUp(() => ({
    skills: [{ ...skill, id: 7, target_agents: ["a"], metadata: null, assets: null, license: null }],
  }));

  expect(await client.getActiveSkills(TOKEN)).toEqual([{ ...skill, targetAgents: ["a"], assets: [] }]);
  expect(requests[0].url).toBe("/api/v1/skills/active");
});

test("assets are also read from skill_assets", async () => {
  const skill_assets = [{ path: "a.py", storage_path: "u/a.py" }];
  const { client } = await setUp(() => [{ name: "pdf", content: "Body", skill_assets }]);

  expect(await client.getActiveSkills(TOKEN)).toMatchObject([{ assets: [{ path: "a.py", storagePath: "u/a.py" }] }]);
});

test("an item with no name is skipped, with a warning that does not quote it", async () => {
  const { client } = await setUp(() => [{ content: TOKEN }, ...memories]);
  const onWarning = vi.fn();

  expect(await client.getActiveMemories(TOKEN, { onWarning })).toEqual(memories);
  expect(onWarning).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/Skipped 1 of .* 2 memories.*Item 1.*name/s));
  expect(onWarning.mock.calls[0][0]).not.toContain(TOKEN);
});

test("the address comes from BASEMENT_API, and there is no default", async () => {
  const { baseUrl, requests } = await startBasement(() => []);
  vi.stubEnv("BASEMENT_API", `${baseUrl}/prefix/`);
  await new BasementClient().getActiveMemories(TOKEN);
  vi.stubEnv("BASEMENT_API", "");

  expect(requests[0].url).toBe("/prefix/api/v1/memories/active");
  expect(() => new BasementClient()).toThrow("BASEMENT_API");
  for (const bad of ["127.0.0.1:1", "http://me:pw@127.0.0.1", "http://127.0.0.1/?a"]) {
    expect(() => new BasementClient({ baseUrl: bad })).toThrow("http or https address");
  }
});

test.each([
  ["401", status(401, {}, TOKEN), "denied", 1],
  ["403", status(403, {}, TOKEN), "denied", 1],
  ["404", status(404, {}, TOKEN), "request_failed", 1],
  ["429", status(429, {}, TOKEN), "unavailable", 2],
  ["429 with a long wait", status(429, { "retry-after": "3600" }), "unavailable", 1],
  ["500", status(500, {}, TOKEN), "unavailable", 2],
  ["a dropped connection", (response) => response.destroy(), "unavailable", 2],
  ["bad JSON", status(200, {}, TOKEN), "invalid_response", 1],
  ["JSON with no list", { error: TOKEN }, "invalid_response", 1],
  ["a list in which no item has a name", [{ content: TOKEN }], "invalid_response", 1],
  ["too many bytes", (response) => response.write(TOKEN.repeat(100)), "too_large", 1],
])("%s gives a typed error without the token, and is not cached", async (_, reply, code, tries) => {
  const { client, requests } = await setUp((_request, number) => (number <= tries ? reply : memories), {
    maxRetries: 1,
    maxReplyBytes: 1000,
  });

  const error = await client.getActiveMemories(TOKEN).catch((thrown) => thrown);

  expect(error).toMatchObject({ name: "DeepError", code });
  expect(inspect(error, { depth: null })).not.toContain("secret");
  expect(requests).toHaveLength(tries);
  expect(await client.getActiveMemories(TOKEN)).toEqual(memories);
});

test("a 429 and then a 500 are ridden out", async () => {
  const replies = [status(429, { "retry-after": "0" }), status(500), memories];
  const { client } = await setUp(() => replies.shift());

  expect(await client.getActiveMemories(TOKEN)).toEqual(memories);
});

test.each([
  ["before its headers", hang],
  ["in its body", (response) => response.write("[")],
])("a server that hangs %s is given up on", async (_, reply) => {
  const { client } = await setUp(() => reply, { timeoutMs: 100, maxRetries: 0 });

  await expect(client.getActiveMemories(TOKEN)).rejects.toThrow("took over 100 ms");
});

test("a redirect is not followed", async () => {
  const elsewhere = await startBasement(() => memories);
  const { client } = await setUp(() => status(307, { location: elsewhere.baseUrl }));

  await expect(client.getActiveMemories(TOKEN)).rejects.toThrow("redirect");
  expect(elsewhere.requests).toEqual([]);
});

test.each(["secret\r\nx-role: admin", "secret two", "secret€", ""])("the token %j is never sent", async (token) => {
  const { client, requests } = await setUp(() => memories);

  const error = await client.getActiveMemories(token).catch((thrown) => thrown);

  expect(error.code).toBe("invalid_input");
  expect(inspect(error)).not.toContain("secret");
  expect(requests).toEqual([]);
});

test("loads at once share a request for each token, and one caller's abort spares the others", async () => {
  const { opened, open } = gate();
  const { client, requests } = await setUp(({ token }) => opened.then(() => [{ name: "user", content: token }]));
  const controller = new AbortController();

  const aborted = client.getActiveMemories("a", { signal: controller.signal });
  const others = Promise.all(["a", "b", "a"].map((token) => client.getActiveMemories(token)));
  controller.abort(new Error("Left."));
  await expect(aborted).rejects.toThrow("Left.");
  open();

  expect((await others).map(([{ content }]) => content)).toEqual(["a", "b", "a"]);
  await client.getActiveMemories("b");
  expect(requests).toHaveLength(2);
});

test("the cache expires", async () => {
  const { client } = await setUp((_, number) => [{ name: "n", content: `${number}` }], { cacheTtlMs: 20 });
  await client.getActiveMemories(TOKEN);

  await expect.poll(() => client.getActiveMemories(TOKEN), { timeout: 30_000 }).toEqual([{ name: "n", content: "2" }]);
});

test("the cache forgets the oldest of 1,001 tokens", async () => {
  const { client, requests } = await setUp(() => [], { cacheTtlMs: 3_600_000 });
  for (let user = 0; user <= 1000; user++) await client.getActiveMemories(`user-${user}`);

  await client.getActiveMemories("user-1000");
  await client.getActiveMemories("user-0");

  expect(requests.slice(1001).map(({ token }) => token)).toEqual(["user-0"]);
});

test("a save sends its fields as JSON, and is seen by the next load", async () => {
  const saved: unknown[] = [];
  const { client, requests } = await setUp(({ method, body }) =>
    method === "POST" ? saved.push(JSON.parse(body)) : saved,
  );
  const memory = { name: "../a?b#c\r\n", content: '"$&"' };
  const skill = { name: "pdf", description: "PDFs", content: "Body", path: "/skills/pdf" };

  await client.getActiveMemories(TOKEN);
  await client.saveMemory(TOKEN, memory);
  expect(await client.getActiveMemories(TOKEN)).toEqual([memory]);
  await client.saveSkill(TOKEN, skill);

  expect(saved).toEqual([memory, skill]);
  expect(requests.filter(({ method }) => method === "POST")).toMatchObject([
    { url: "/api/v1/memories", token: TOKEN, headers: { "content-type": "application/json" } },
    { url: "/api/v1/skills", token: TOKEN },
  ]);
  await expect(client.saveMemory(TOKEN, { name: "a" } as any)).rejects.toThrow("content");
});

test("a load that began before a save is not cached", async () => {
  const { opened, open } = gate();
  const { client, requests } = await setUp((_, number) => (number === 1 ? opened.then(() => []) : memories));

  const stale = client.getActiveMemories(TOKEN);
  await expect.poll(() => requests.length, { timeout: 30_000 }).toBe(1);
  await client.saveMemory(TOKEN, memories[0]);
  open();
  await stale;

  expect(await client.getActiveMemories(TOKEN)).toEqual(memories);
});

test("a save is sent again after a 429, but not after a 500, when it may have been carried out", async () => {
  const { client, requests } = await setUp((_, number) => status(number === 1 ? 429 : 500));

  await expect(client.saveMemory(TOKEN, memories[0])).rejects.toThrow("500");
  expect(requests).toHaveLength(2);
});

test("an asset's storage path stays a path under assetsUrl", async () => {
  const { baseUrl, requests } = await startBasement(() => status(200, {}, "text"));
  const client = new BasementClient({ baseUrl, assetsUrl: `${baseUrl}/assets` });

  await client.readAsset("/a b/%2e%2e/c?.md");

  await expect(client.readAsset("../api")).rejects.toThrow('".."');
  expect(requests).toMatchObject([{ url: "/assets/a%20b/%252e%252e/c%3F.md", token: undefined }]);
  await expect(new BasementClient({ baseUrl }).readAsset("a")).rejects.toThrow("assetsUrl");
});
