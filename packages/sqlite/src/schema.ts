import { setTimeout as sleep } from "node:timers/promises";
import { DeepError } from "@deep/core";
import { type Database, isBusy } from "./database.js";

/** "Deep" in ASCII. */
const APPLICATION_ID = 0x44656570;
const MAX_WAL_ATTEMPTS = 200;
const WAL_RETRY_MS = 25;

/** A file's version is the number of these that it has had. Add to the end, and never change one. */
const MIGRATIONS = [
  `create table checkpoints (
    thread text not null, namespace text not null, id text not null, parent_id text,
    checkpoint text not null, metadata text not null, is_base integer not null default 0,
    primary key (thread, namespace, id)
  );
  create table channel_values (
    thread text not null, namespace text not null, channel text not null, version text not null,
    type text not null, bytes blob not null,
    primary key (thread, namespace, channel, version)
  );
  create table writes (
    thread text not null, namespace text not null, checkpoint_id text not null,
    task_id text not null, position integer not null, task_path text not null,
    channel text not null, type text not null, bytes blob not null,
    primary key (thread, namespace, checkpoint_id, task_id, position)
  );
  create table store (
    namespace text not null, key text not null, created_at text not null, updated_at text not null, value text not null,
    primary key (namespace, key)
  );
  create table locks (key text primary key, owner text not null) without rowid;`,
  `create table large_values (
    thread text not null, hash text not null, json text not null,
    primary key (thread, hash)
  );`,
];

/** Brings the file up to `format`. One that is newer than this version, or another program's, is left untouched. */
export async function setUp(database: Database, format: 1 | 2): Promise<void> {
  database.write(() => {
    const version = checkedVersion(database);
    if (version >= format) return;
    for (const migration of MIGRATIONS.slice(version, format)) database.script(migration);
    database.script(`pragma application_id = ${APPLICATION_ID}; pragma user_version = ${format}`);
  });

  // SQLite does not wait for other processes when it changes the journal mode.
  for (let attempt = 1; ; attempt++) {
    try {
      return database.script("pragma journal_mode = wal; pragma synchronous = normal");
    } catch (error) {
      if (attempt === MAX_WAL_ATTEMPTS || !(error instanceof DeepError && isBusy(error.cause))) throw error;
      await sleep(WAL_RETRY_MS);
    }
  }
}

function checkedVersion(database: Database): number {
  const [file] = database.all<{ application_id: number; user_version: number }>(
    "select * from pragma_application_id, pragma_user_version where exists (select 1 from sqlite_master)",
  );
  if (!file) return 0;
  if (file.application_id !== APPLICATION_ID) {
    throw new DeepError("unsupported_format", `${database.path} is another program's database. Choose another path.`);
  }
  if (file.user_version > MIGRATIONS.length) {
    const versions = `has format ${file.user_version}, and this version reads up to ${MIGRATIONS.length}`;
    throw new DeepError("unsupported_format", `${database.path} ${versions}. Upgrade @deep/sqlite.`);
  }
  return file.user_version;
}
