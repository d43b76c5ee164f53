import { execFile, execFileSync, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import type { TestDatabase } from "./databases.js";

/** Postgres's programs and SQLite's are not among the packages that the tests install. */
export const canDump = ["pg_dump", "sqlite3"].every((program) => spawnSync(program, ["--version"]).status === 0);

/** The database as plain SQL that any client can run, without what is tied to psql or to one server version. */
export function dumpPostgres(connectionString: string): string {
  const dump = execFileSync("pg_dump", ["--inserts", "--no-owner", connectionString], { encoding: "utf8" });
  return `${dump.replace(/^(--|\\|SET |SELECT pg_catalog\.).*\n|^\n/gm, "").trim()}\n`;
}

/** What the database's own program dumps, for searching. Both write bytes in hex, which this turns back into text. */
export async function dumpDatabase({ address }: Pick<TestDatabase, "address">): Promise<string> {
  const [program, args]: [string, string[]] = address.startsWith("postgresql:")
    ? ["pg_dump", ["--inserts", address]]
    : ["sqlite3", ["-cmd", ".timeout 30000", address, ".dump"]];
  const { stdout } = await promisify(execFile)(program, args, { maxBuffer: 2 ** 28 });
  return stdout.replaceAll(/(?:'\\x|X')([\da-f]+)'/gi, (_, hex: string) => Buffer.from(hex, "hex").toString());
}
