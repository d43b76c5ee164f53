// An agent saves a file in its user's folder of a Supabase Storage bucket, and the app reads it back.
import { SupabaseStorageBackend } from "@deep/backend-supabase";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { scriptedModel } from "@deep/testing";

const { SUPABASE_URL: url, SUPABASE_SERVICE_ROLE_KEY: apiKey, SUPABASE_TEST_BUCKET: bucket } = process.env;
if (!url || !apiKey || !bucket) {
  console.log("Set SUPABASE_URL, SUPABASE_SERVICE_ROLE_KEY and SUPABASE_TEST_BUCKET to run this example.");
  process.exit(0);
}

const backend = new SupabaseStorageBackend({ url, apiKey, bucket });
const agent = createAgent({
  model: scriptedModel([{ call: "write_file", args: { file_path: "/café.md", content: "Opens at 8." } }, "Saved."]),
  backend,
  middleware: [createFilesystemMiddleware()],
});

const user_id = crypto.randomUUID();
await agent.invoke({ messages: "Note when the café opens" }, { configurable: { user_id } });

const files = backend.forUser(user_id);
console.log("/café.md:", new TextDecoder().decode((await files.read("/café.md")).bytes));
await files.remove("/café.md");
