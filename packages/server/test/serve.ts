import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import type { Server } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createDeepAgent, type DeepAgentOptions } from "@deep/agent";
import { createInbox, createSteeringMiddleware } from "@deep/middleware-steering";
import { createRuns, type RunsOptions } from "@deep/runs";
import { createHandler, type HandlerOptions } from "@deep/server";
import { openSqlite } from "@deep/sqlite";
import { scriptedModel, toolOf } from "@deep/testing";
import { serve as listen } from "@hono/node-server";
import { Client } from "@langchain/langgraph-sdk";
import { StreamController } from "@langchain/langgraph-sdk/stream";
import { expect, onTestFinished, vi } from "vitest";

/** `useStream` is a thin shell round this controller, of which it brings a version of its own. */
const reactEntry = createRequire(import.meta.url).resolve("@langchain/react");
const hookSdk = dirname(createRequire(reactEntry).resolve("@langchain/langgraph-sdk"));
export const SDKS = {
  "the hook's SDK": { ...(await import(`${hookSdk}/index.js`)), ...(await import(`${hookSdk}/stream/index.js`)) },
  "the newest SDK": { Client, StreamController },
} as Record<string, { Client: typeof Client; StreamController: typeof StreamController }>;

interface Setup {
  agent?: Partial<DeepAgentOptions>;
  runs?: Partial<RunsOptions>;
  handler?: Partial<HandlerOptions>;
  /** Lets `holdLog` work. */
  canLag?: boolean;
}

/** A real agent on SQLite behind a real server on loopback. A request's user is in its `x-user` header. */
export async function serve(script: Parameters<typeof scriptedModel>[0], setup: Setup = {}) {
  const folder = await mkdtemp(join(tmpdir(), "deep-server-"));
  const storage = await openSqlite({ path: join(folder, "agent.db") });
  const model = scriptedModel(script);
  const inbox = createInbox({ store: storage.store });
  const middleware = [createSteeringMiddleware({ inbox }), ...(setup.agent?.middleware ?? [])];
  const agent = createDeepAgent({ model, checkpointer: storage.checkpointer, ...setup.agent, middleware });
  const runs = await createRuns({ agent, storage, inbox, onError: () => {}, ...setup.runs });
  const onError = vi.fn();
  const authenticate = (request: Request) => request.headers.get("x-user");
  const handler = createHandler({ runs, authenticate, onError, ...setup.handler });

  let lag: Promise<void> | undefined;
  async function serveWithLag(request: Request) {
    const isHeavy = request.url.endsWith("/events") && (await request.clone().text()).includes('"values"');
    const response = await handler(request);
    if (!isHeavy) return response;
    const held = new TransformStream({ transform: async (bytes, next) => (await lag, next.enqueue(bytes)) });
    return new Response(response.body?.pipeThrough(held), response);
  }

  const server = listen({
    fetch: setup.canLag ? serveWithLag : handler,
    hostname: "127.0.0.1",
    port: 0,
    overrideGlobalObjects: false,
  }) as Server;
  await once(server, "listening");
  const apiUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/agent`;
  onTestFinished(async () => {
    server.close().closeAllConnections();
    await runs.close({ timeoutMs: 0 });
    await storage.close();
    await rm(folder, { recursive: true });
  });

  const optionsOf = (user: string) => ({
    apiUrl,
    apiKey: null,
    defaultHeaders: { "x-user": user },
    callerOptions: { maxRetries: 0 },
  });
  const post = (path: string, body: unknown, headers: Record<string, string> = {}) =>
    fetch(apiUrl + path, {
      method: "POST",
      headers: { "x-user": "ann", "content-type": "application/json", ...headers },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
  const command = async (method: string, params: unknown, user = "ann"): Promise<any> =>
    (await post("/threads/t/commands", { id: 1, method, params }, { "x-user": user })).json();
  const where = { userId: "ann", threadId: "t" };

  return {
    apiUrl,
    server,
    handler,
    runs,
    model,
    onError,
    post,
    command,
    where,
    client: (user = "ann") => new Client(optionsOf(user)),
    say: (messages: unknown, user?: string) => command("run.start", { input: { messages } }, user),
    reaches: (status: string) => until(async () => (await runs.get(where))?.status).toBe(status),

    /** Holds back the one of a page's two streams that has the log, as a slow network would. Returns what lets it go on. */
    holdLog() {
      let release!: () => void;
      lag = new Promise((resolve) => (release = resolve));
      return release;
    },

    /** What `useStream` holds for a page that shows this thread, or a new one. */
    async openPage(threadId: string | null, sdk = SDKS["the hook's SDK"]!) {
      const client = new sdk.Client(optionsOf("ann"));
      const page = new sdk.StreamController<any, any>({
        assistantId: "agent",
        client,
        threadId,
        reconnectDelayMs: () => 10,
      });
      onTestFinished(() => page.dispose());
      await page.hydrationPromise;
      const view = () => page.rootStore.getSnapshot();
      const texts = () => view().messages.flatMap(({ text }) => text || []);
      return Object.assign(page, { client, view, texts });
    },

    /** The events of a new stream on every channel, up to the end of a run. */
    async readStream(filter: object = {}, user = "ann"): Promise<any[]> {
      const channels = "values updates messages tools lifecycle input checkpoints tasks custom".split(" ");
      const response = await post("/threads/t/stream/events", { channels, ...filter }, { "x-user": user });
      let text = "";
      for await (const piece of response.body!.pipeThrough(new TextDecoderStream())) {
        text += piece;
        if (/"namespace":\[\],[^\n]*"event":"(completed|failed|interrupted)"[^\n]*\n\n/.test(text)) break;
      }
      return [...text.matchAll(/^data: (.*)\n/gm)].map(([, json]) => JSON.parse(json!));
    },
  };
}

export const until = <Value>(read: () => Value) => expect.poll(read, { timeout: 20_000, interval: 10 });

/** A tool named "work" that goes on until the test lets it finish, or its run is stopped. */
export function slowTool() {
  const state = { calls: 0, isAborted: false, finish: () => {} };
  const tool = toolOf("work", (_args, { signal }) => {
    state.calls += 1;
    return new Promise((resolve, reject) => {
      state.finish = () => resolve("Worked.");
      signal?.addEventListener("abort", () => {
        state.isAborted = true;
        reject(signal.reason);
      });
    });
  });
  return Object.assign(state, { tool, begun: () => until(() => state.calls).toBeGreaterThan(0) });
}
