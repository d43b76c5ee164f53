import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export interface LangGraphServer {
  url: string;
  /** Stops the server and deletes its data. */
  stop(): Promise<void>;
}

const PROGRAM = fileURLToPath(new URL("langgraph-server/node_modules/.bin/langgraphjs", import.meta.url));
const TSCONFIG = fileURLToPath(new URL("../tsconfig.json", import.meta.url));
const START_TIMEOUT_MS = 120_000;
const POLL_MS = 100;

/**
 * Starts the real LangGraph server, empty, on a free loopback port. `graphs` maps each graph's id to
 * "/absolute/file.ts:exportName". Those files may import `@deep/*`, which resolves to source.
 */
export async function startLangGraphServer({ graphs }: { graphs: Record<string, string> }): Promise<LangGraphServer> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "deep-langgraph-")));
  // The server takes every path as relative to its folder.
  const paths = Object.fromEntries(Object.entries(graphs).map(([id, path]) => [id, relative(folder, path)]));
  await writeFile(join(folder, "langgraph.json"), JSON.stringify({ node_version: "20", graphs: paths }));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;

  const flags = ["--no-browser", "--no-reload", "--host", "127.0.0.1", "--port", String(port), "--studio-url", url];
  const env = {
    PATH: process.env.PATH,
    LANGGRAPH_CLI_NO_ANALYTICS: "1",
    LANGSMITH_TRACING: "false",
    LANGSMITH_ENDPOINT: url,
    TSX_TSCONFIG_PATH: TSCONFIG,
  };
  // The program starts others. A group of their own lets one signal end them all.
  const server = spawn(PROGRAM, ["dev", ...flags], { cwd: folder, env, detached: true, stdio: "pipe" });
  const closed = once(server, "close");
  let log = "";
  for (const output of [server.stdout, server.stderr]) {
    output.on("data", (chunk: Buffer) => (log = (log + chunk.toString()).slice(-10_000)));
  }

  function kill(): void {
    try {
      if (server.pid !== undefined) process.kill(-server.pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
  }
  process.once("exit", kill);

  async function stop(): Promise<void> {
    process.off("exit", kill);
    kill();
    await closed;
    await rm(folder, { recursive: true, force: true });
  }

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await isUp(url))) {
    if (server.exitCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`The LangGraph server did not start:\n${log}`);
    }
    await sleep(POLL_MS);
  }
  return { url, stop };
}

function isUp(url: string): Promise<boolean> {
  return fetch(`${url}/ok`, { signal: AbortSignal.timeout(5000) }).then(
    ({ ok }) => ok,
    () => false,
  );
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  // A TCP server's address is never a string.
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
