import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chmod, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import pg from "pg";
import { freePort } from "./postgres.js";

export interface PgBouncer {
  connectionString: string;
  /** Runs a command on its console. */
  administer(command: string): Promise<void>;
  stop: () => Promise<void>;
}

const NOBODY = 65534;
const PROGRAM = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"]
  .map((folder) => join(folder, "pgbouncer"))
  .find((path) => existsSync(path));

export const hasPgBouncer = PROGRAM !== undefined;

/** Starts a real PgBouncer on a free loopback port, in front of one database. `settings` are those of its ini file. */
export async function startPgBouncer(database: string, settings: Record<string, string | number>): Promise<PgBouncer> {
  const { hostname, port: serverPort, pathname, username } = new URL(database);
  const folder = await mkdtemp(join(tmpdir(), "deep-pgbouncer-"));
  const port = await freePort();
  const all = { listen_addr: "127.0.0.1", listen_port: port, unix_socket_dir: "", auth_type: "any", ...settings };
  const lines = [
    "[databases]",
    `pooled = host=${hostname} port=${serverPort} dbname=${pathname.slice(1)} user=${username}`,
    "[pgbouncer]",
    `admin_users = ${username}`,
    ...Object.entries(all).map(([key, value]) => `${key} = ${value}`),
  ];
  const file = join(folder, "pgbouncer.ini");
  await writeFile(file, `${lines.join("\n")}\n`);
  await chmod(folder, 0o755);

  // PgBouncer refuses to run as root. If this process is killed, the pipe closes, and the pooler does not outlive it.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  const script = '"$0" "$1" & exec 2>/dev/null; read -r _; kill -9 $!; wait';
  const child = spawn("/bin/sh", ["-c", script, PROGRAM ?? "pgbouncer", file], { cwd: "/", ...user });
  const exited = once(child, "exit");
  const stop = async (): Promise<void> => {
    child.stdin.end();
    await exited;
    await rm(folder, { recursive: true, force: true });
  };

  const log: string[] = [];
  for await (const line of createInterface(child.stderr)) if (log.push(line) && line.includes("process up")) break;
  child.stderr.resume();
  if (!log.at(-1)?.includes("process up")) {
    await stop();
    throw new Error(`PgBouncer did not start:\n${log.join("\n")}`);
  }

  const urlOf = (name: string): string => `postgresql://${username}@127.0.0.1:${port}/${name}`;
  return {
    connectionString: urlOf("pooled"),
    async administer(command) {
      const client = new pg.Client(urlOf("pgbouncer"));
      await client.connect();
      await client.query(command).finally(() => client.end());
    },
    stop,
  };
}
