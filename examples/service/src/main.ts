import { createInbox } from "@deep/middleware-steering";
import { openPostgres } from "@deep/postgres";
import { createRuns } from "@deep/runs";
import { openSqlite } from "@deep/sqlite";
import { serve } from "@hono/node-server";
import { createApp } from "./app.js";
import { createNotesAgent } from "./notes-agent.js";
import { SCRIPTED_PRICES, scriptedAssistant } from "./scripted/model.js";
import { settingsFrom } from "./settings.js";
import { demoToken, keptSecret } from "./tokens.js";

const { databaseUrl, sqlitePath, port, model, prices, tokenSecret } = settingsFrom(process.env);

const storage = await (databaseUrl
  ? openPostgres({ connectionString: databaseUrl })
  : openSqlite({ path: sqlitePath }));
const { checkpointer, store } = storage;
const inbox = createInbox({ store });
const agent = createNotesAgent({ model: model ?? scriptedAssistant, checkpointer, store, inbox });
const runs = await createRuns({ agent, storage, inbox, prices: model ? prices : SCRIPTED_PRICES });

const secret = tokenSecret ?? (await keptSecret(storage));
const token = tokenSecret ? undefined : await demoToken(secret);
const app = createApp({ runs, store, secret, model });

const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port }, (address) => {
  const url = `http://127.0.0.1:${address.port}`;
  console.log(model ? `The model is ${model}.` : "No model or key is set, so the model's replies are scripted.");
  if (token) {
    console.log(`TOKEN_SECRET is not set. For a day, this is the user "demo":\nexport TOKEN=${token}`);
    console.log(`Open ${url}/#token=${token}`);
  }
  console.log(`Listening on ${url}`);
});

/** Steps in flight finish, and their runs go on in another copy or at the next start. A second signal ends it at once. */
async function shutDown(): Promise<void> {
  server.close();
  await runs.close();
  await storage.close();
  process.exit();
}
for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, () => void shutDown());
