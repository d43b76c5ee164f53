import { randomBytes } from "node:crypto";
import { openPostgres } from "@deep/postgres";
import { openSqlite } from "@deep/sqlite";
import { serve } from "@hono/node-server";
import { sign } from "hono/jwt";
import { createApp } from "./app.js";
import { createNotesAgent } from "./notes-agent.js";

const { DATABASE_URL, SQLITE_PATH = "service.db", PORT = "8787", DEEP_MODEL, TOKEN_SECRET } = process.env;
if (TOKEN_SECRET !== undefined && TOKEN_SECRET.length < 32)
  throw new Error("TOKEN_SECRET needs at least 32 characters.");
const secret = TOKEN_SECRET ?? randomBytes(32).toString("hex");

const { checkpointer, store } = await (DATABASE_URL
  ? openPostgres({ connectionString: DATABASE_URL })
  : openSqlite({ path: SQLITE_PATH }));
const app = createApp(createNotesAgent({ model: DEEP_MODEL || undefined, checkpointer, store }), secret);

if (!DEEP_MODEL) console.log("DEEP_MODEL is not set, so the model's replies are scripted.");
if (!TOKEN_SECRET) {
  const token = await sign({ sub: "demo", exp: Math.floor(Date.now() / 1000) + 3600 }, secret);
  console.log(`TOKEN_SECRET is not set. For the next hour, this is the user "demo":\nexport TOKEN=${token}`);
}
serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(PORT) }, ({ port }) => {
  console.log(`Listening on http://127.0.0.1:${port}`);
});
