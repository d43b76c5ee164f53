import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { serviceWith, TOKEN_SECRET, tokenOf } from "./start.js";

/** Version 0.1 of the service wrote the fixture for this user: "done" saved a note, and "paused" waits for approval. */
const ANN = "ann@example.com";
const APPROVE = [{ type: "approve" }];

const service = serviceWith({ TOKEN_SECRET });
beforeAll(() => {
  copyFileSync(new URL("fixtures/service-0.1.sqlite", import.meta.url), service.database);
  return service.start();
}, 180_000);
afterAll(() => service.remove());

const request = async (user, path, init?: RequestInit) =>
  fetch(service.url + path, { ...init, headers: { authorization: `Bearer ${await tokenOf(user)}` } });
const get = async (user, path): Promise<any> => (await request(user, path)).json();
const upload = (user, path, body) => request(user, `/api/files/content?path=${path}`, { method: "PUT", body });
const post = (user, path, body = {}) => request(user, path, { method: "POST", body: JSON.stringify(body) });

async function run(user, path, body?) {
  const stream = await (await post(user, `/threads/${path}`, body)).text();
  const events: any = {};
  for (const [, name, data] of stream.matchAll(/^event: (.*)\ndata: (.*)$/gm))
    events[name] = name === "text" ? (events.text ?? "") + JSON.parse(data) : JSON.parse(data);
  return events;
}

test("what version 0.1 stored opens: a thread, its message's id, an open approval and the files", async () => {
  const done = await get(ANN, "/threads/done");
  expect(done).toMatchObject({ messages: [{ text: "Buy milk" }, {}, {}, {}], approvals: [], stopReason: "done" });
  expect(await run(ANN, "done/messages", { text: "Buy milk", id: "m1" })).toEqual({ end: { stopReason: "done" } });
  expect(await get(ANN, "/threads/done")).toEqual(done);

  const [{ id, actionRequests }] = (await get(ANN, "/threads/paused")).approvals;
  expect(actionRequests).toMatchObject([{ args: { content: "Call home" } }]);
  expect((await run(ANN, "paused/approvals", { id, decisions: APPROVE })).end).toEqual({ stopReason: "done" });

  const files = await get(ANN, "/api/files");
  const texts = files.map(async ({ path }) => (await request(ANN, `/api/files/content?path=${path}`)).text());
  expect(new Set(await Promise.all(texts))).toEqual(new Set(["Buy milk", "Call home"]));
});

test("a resume repeats an open approval, and a new message closes it with one result for its call", async () => {
  const { approval } = await run("bo", "t/messages", { text: "A note" });
  await run("bo", "t/approvals", { id: approval.id, decisions: [] });

  expect(await run("bo", "t/resume")).toEqual({ approval, end: {} });
  expect((await post("bo", "/api/threads/t/undo")).status).toBe(409);
  expect(await run("bo", "t/messages", { text: "list" })).toEqual({
    text: "(Scripted reply.) / is empty.",
    end: { stopReason: "done" },
  });
  const { messages } = await get("bo", "/threads/t");
  expect(messages.map(({ type }) => type)).toEqual(["human", "ai", "tool", "human", "ai", "tool", "ai"]);
  expect(messages[2].text).toContain("did not run");
  expect((await run("bo", "none/resume")).error.code).toBe("run_failed");
});

test("a message waits for the run that is going, and streams only its own", async () => {
  const first = await post("cy", "/threads/t/messages", { text: "Count to 20" });
  await first.body!.getReader().read();

  expect((await run("cy", "t/messages", { text: "list" })).text).toBe("(Scripted reply.) / is empty.");
  expect((await get("cy", "/threads/t")).messages[1].text).toMatch(/19, 20\. Done\.$/);
});

test("a question is answered with text, and a subagent's text is not streamed", async () => {
  const { approval } = await run("di", "t/messages", { text: "Plan a weekend in Lisbon" });
  expect(approval.question).toBe("What do you enjoy most?");

  const next = await run("di", "t/answers", { id: approval.id, text: "Trams" });

  expect(next.text).toBe("Good choice. A subagent will look for places.");
  expect(next.approval.actionRequests[0].args.content).toContain("Trams");
});

test("a file comes back byte for byte as an attachment, and only to its owner", async () => {
  const bytes = Buffer.from([0xef, 0xbb, 0xbf, 0x3c, 0x62, 0x3e, 0x0d, 0x0a, 0x00, 0xff]);
  const path = encodeURIComponent('/été "1".html');
  expect((await upload("ed", path, bytes)).status).toBe(201);

  const response = await request("ed", `/api/files/content?path=${path}`);

  expect(Buffer.from(await response.arrayBuffer())).toEqual(bytes);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "content-type": "application/octet-stream",
    "content-disposition": expect.stringMatching(/^attachment; filename=/),
    "x-content-type-options": "nosniff",
  });
  expect((await request("ed2", `/api/files/content?path=${path}`)).status).toBe(404);
  expect(await get("ed2", "/api/files")).toEqual([]);
});

test("an upload that would replace a file or has a bad path is told why", async () => {
  const refusal = async (path, body) => {
    const response = await upload("flo", path, body);
    return `${response.status} ${await response.text()}`;
  };
  await upload("flo", "/a.md", "First");

  expect(await refusal("/a.md", "Second")).toMatch(/^409 You have a file \/a.md already/);
  expect(await refusal("/.deep/a.md", "x")).toMatch(/^400 .*the agent's own/);
  expect(await refusal("/a.md/b.md", "x")).toMatch(/^400 \/a.md/);
  expect(await refusal("/a%00.md", "x")).toMatch(/^400 /);
  expect(await get("flo", "/api/files")).toEqual([{ path: "/a.md", size: 5 }]);
});

test.each([
  ["PUT", "/api/files/content?path=/big", 10 * 1024 * 1024],
  ["POST", "/threads/t/messages", 1024 * 1024],
])("%s %s refuses a body over its limit before it is sent", async (method, path, limit) => {
  const headers = { authorization: `Bearer ${await tokenOf("flo")}`, "content-length": limit + 1 };
  const sending = httpRequest(service.url + path, { method, headers });
  onTestFinished(() => void sending.on("error", () => {}).destroy());
  sending.flushHeaders();

  expect((await once(sending, "response"))[0].statusCode).toBe(413);
});

test("only the page itself needs no token", async () => {
  const statusOf = async (path) => (await fetch(service.url + path)).status;
  const guarded = ["/api/session", "/api/files", "/api/threads/t", "/api/agent/threads/t", "/threads/t"];

  expect(await Promise.all(guarded.map(statusOf))).toEqual(guarded.map(() => 401));
  expect((await fetch(service.url)).headers.get("content-security-policy")).toContain("default-src 'none'");
});

test("on SIGTERM the reply in flight is finished and saved", async () => {
  const response = await post("gus", "/threads/t/messages", { text: "Count to 20" });
  await response.body!.getReader().read();

  expect(await service.kill("SIGTERM")).toBe(0);
  await service.start();

  expect((await get("gus", "/threads/t")).messages[1].text).toMatch(/20\. Done\.$/);
});

test("a setting that is not valid is named", async () => {
  const broken = serviceWith({ PRICES: "{" });
  onTestFinished(() => broken.remove());

  await expect(broken.start()).rejects.toThrow(/Expected JSON\s+→ at PRICES/);
});
