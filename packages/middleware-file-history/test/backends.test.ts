import { CompositeBackend } from "@deep/backend-composite";
import { E2BSandboxBackend } from "@deep/backend-e2b";
import { StateBackend } from "@deep/backend-state";
import { StoreBackend } from "@deep/backend-store";
import { SupabaseStorageBackend } from "@deep/backend-supabase";
import { withThread } from "@deep/core";
import { InMemoryStore } from "@langchain/langgraph";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startStandIn } from "../../backend-e2b/test/stand-in.js";
import { startStorageServer } from "../../backend-supabase/test/storage-server.js";
import { edit, folderWith, NOTHING, read, remove, setUp, shellOn, task, write } from "./set-up.js";

async function sandbox() {
  const service = await startStandIn();
  // An unset URL would fall back to the hosted service.
  for (const name of ["E2B_API_URL", "E2B_SANDBOX_URL"]) vi.stubEnv(name, service.options.connection.apiUrl);
  const backend = new E2BSandboxBackend(service.options);
  onTestFinished(() => backend.close().finally(() => service.close()));
  return backend;
}

async function bucket() {
  const server = await startStorageServer();
  onTestFinished(() => server.stop());
  return new SupabaseStorageBackend({ url: server.url, apiKey: "key", bucket: "files" });
}

function picked() {
  const { backend } = folderWith();
  return () => backend;
}

describe.each<[string, () => any]>([
  ["state", () => new StateBackend()],
  ["a store", () => new StoreBackend()],
  ["disk", () => folderWith().backend],
  ["a shell's folder", () => shellOn(folderWith())],
  ["a composite", () => new CompositeBackend(new StateBackend(), { "/docs/": folderWith().backend })],
  ["a backend that a function picks", picked],
  ["the stand-in for E2B", sandbox],
  ["the stand-in for Supabase", bucket],
])("on %s", (_, makeBackend) => {
  async function open(options = {}) {
    const parts = setUp({ backend: await makeBackend(), store: new InMemoryStore(), ...options });
    const { agent, config } = parts;
    const put = (files) =>
      withThread(agent, config, async ({ backend }) => {
        for (const [path, content] of Object.entries<any>(files)) await backend!.write!(path, Buffer.from(content));
      });
    const contents = () =>
      withThread(agent, config, async ({ backend }) => {
        const found: Record<string, Buffer> = {};
        for await (const { path, type } of backend!.list("/", { recursive: true }))
          if (type === "file") found[path] = Buffer.from((await backend!.read(path)).bytes);
        return found;
      });
    return { ...parts, put, contents };
  }

  test("each undo takes back one turn: its edits, its new files and its deletions", async () => {
    const { say, undo, changed, contents } = await open();
    await say([[write("/a", "one"), write("/docs/old/b", "bee"), write("/docs/old/deep/c", "")]]);
    const first = await contents();
    await say([edit("/a", "one", "two"), edit("/a", "two", "three"), write("/docs/new/d", "dee"), remove("/docs/old")]);
    await say([read("/a")]);
    const second = await contents();

    const restored = ["/a", "/docs/new/d", "/docs/old/b", "/docs/old/deep/c"];
    expect(await changed()).toEqual(restored);
    expect(await undo({ dryRun: true })).toEqual({ ...NOTHING, restored });
    expect(await contents()).toEqual(second);
    expect(await undo()).toEqual({ ...NOTHING, restored });
    expect(await contents()).toEqual(first);
    expect(await changed()).toEqual(Object.keys(first).toSorted());
    await undo();
    expect(await contents()).toEqual({});
    expect(await undo()).toEqual(NOTHING);
  });

  test("what a subagent changed comes back byte for byte, in any encoding", async () => {
    const texts = {
      "/bom.txt": Buffer.from("\ufeffone\r\ntwo\r\n"),
      "/mixed.txt": Buffer.from("one\r\ntwo\nthree\rfour"),
      "/wide.txt": Buffer.from("\ufeffone\r\n", "utf16le"),
    };
    const others = {
      "/docs/image.png": Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)),
      "/docs/latin café.txt": Buffer.from("café\n", "latin1"),
    };
    const Work = [
      Object.keys(texts).map((path) => edit(path, "one", "1")),
      remove("/docs/image.png"),
      remove("/docs/latin café.txt"),
    ];
    const { say, undo, put, contents } = await open({ tasks: { Work } });
    const files = { ...texts, ...others };
    await put(files);
    await say([task("Work")]);

    expect(await undo()).toEqual({ ...NOTHING, restored: Object.keys(files).toSorted() });
    expect(await contents()).toEqual(files);
  });

  test("a person's later change is a conflict, and stays", async () => {
    const { say, undo, put, contents } = await open();
    await put({ "/edited": "one", "/docs/deleted": "one", "/untouched": "one" });
    await say([
      [edit("/edited", "one", "two"), edit("/untouched", "one", "two"), remove("/docs/deleted"), write("/new", "two")],
    ]);
    await put({ "/edited": "own", "/docs/deleted": "own", "/new": "own" });
    const before = await contents();

    const conflicts = ["/docs/deleted", "/edited", "/new"];
    expect(await undo()).toEqual({ ...NOTHING, restored: ["/untouched"], conflicts });
    expect(await contents()).toEqual({ ...before, "/untouched": Buffer.from("one") });
  });
});
