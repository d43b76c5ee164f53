import { execFileSync } from "node:child_process";

/** The database as plain SQL that any client can run, without what is tied to psql or to one server version. */
export function dumpPostgres(connectionString: string): string {
  const dump = execFileSync("pg_dump", ["--inserts", "--no-owner", connectionString], { encoding: "utf8" });
  return `${dump.replace(/^(--|\\|SET |SELECT pg_catalog\.).*\n|^\n/gm, "").trim()}\n`;
}
