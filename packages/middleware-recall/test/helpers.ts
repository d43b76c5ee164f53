import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Embeddings } from "@langchain/core/embeddings";
import { vi } from "vitest";

export const entry = (threadId, summary, title = "Notes") => ({
  threadId,
  title,
  summary,
  updatedAt: "2026-01-01T00:00:00.000Z",
});

const TOPICS = ["tea", "train", "tax", "北京"];

/** Counts a few words. It shows that vectors reach the index, and nothing about quality. */
export class TopicEmbeddings extends Embeddings {
  readonly dims = TOPICS.length + 1;
  constructor() {
    super({});
  }
  async embedQuery(text) {
    return [...TOPICS.map((topic) => text.split(topic).length - 1), 0.1];
  }
  embedDocuments(texts) {
    return Promise.all(texts.map((text) => this.embedQuery(text)));
  }
}

/** Starts the real Chroma server on a free loopback port. */
export async function startChroma() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");

  const folder = await mkdtemp(join(tmpdir(), "deep-chroma-"));
  const cli = fileURLToPath(new URL("../node_modules/chromadb/dist/cli.mjs", import.meta.url));
  const server = spawn(process.execPath, [cli, "run", "--path", folder, "--host", "127.0.0.1", "--port", `${port}`], {
    cwd: folder,
    env: { ...process.env, ANONYMIZED_TELEMETRY: "False" },
    stdio: "ignore",
  });
  const exited = once(server, "exit");
  const url = `http://127.0.0.1:${port}`;
  const stop = async () => {
    server.kill("SIGKILL");
    await exited;
    await rm(folder, { recursive: true, force: true });
  };
  try {
    await vi.waitFor(() => fetch(`${url}/api/v2/heartbeat`), { timeout: 50_000, interval: 100 });
  } catch (error) {
    await stop();
    throw error;
  }
  return { url, stop };
}
