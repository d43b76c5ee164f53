import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { bundle } from "#support/bundle.js";
import { sign } from "hono/jwt";

export const TOKEN_SECRET = "a secret that is used only in this test";

const MAIN = new URL("../src/main.ts", import.meta.url);

export const tokenOf = (sub: string) => sign({ sub, exp: Math.floor(Date.now() / 1000) + 3600 }, TOKEN_SECRET);

/** The service as a process on a SQLite file of its own. A bundle starts faster, but cannot load a model by its name. */
export function serviceWith(env: NodeJS.ProcessEnv, { isBundled = true } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "deep-service-"));
  let end = async (_signal: NodeJS.Signals): Promise<unknown> => undefined;

  const service = {
    database: join(folder, "service.db"),
    url: "",
    printed: "",
    /** A second start takes the same port. */
    async start() {
      const program = isBundled ? [await bundle(MAIN)] : ["--import", "tsx", fileURLToPath(MAIN)];
      const PORT = service.url ? new URL(service.url).port : "0";
      const child = spawn(process.execPath, program, {
        cwd: fileURLToPath(new URL("../../..", import.meta.url)),
        env: { PATH: process.env.PATH, PORT, SQLITE_PATH: service.database, ...env },
      });
      const exited = once(child, "exit");
      end = (signal) => (child.kill(signal), exited.then(([code]) => code));
      child.stderr.on("data", (text) => (service.printed += text));
      for await (const line of createInterface({ input: child.stdout })) {
        service.printed += `${line}\n`;
        if (line.startsWith("Listening")) return void (service.url = line.split(" ").at(-1)!);
      }
      await exited;
      throw new Error(`The service ended before it listened:\n${service.printed}`);
    },
    /** Gives the exit code. */
    kill: (signal: NodeJS.Signals = "SIGKILL") => end(signal),
    async remove() {
      await service.kill();
      rmSync(folder, { recursive: true });
    },
  };
  return service;
}
