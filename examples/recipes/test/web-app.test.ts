// Hono's adapter for Node replaces `Request` and `Response` on globalThis, so this file needs a process of its own.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scriptedModel, type ScriptStep } from "@deep/testing";
import { createElement } from "react";
import type { ReactTestRenderer } from "react-test-renderer";
import { expect, onTestFinished, test } from "vitest";
import { createApp } from "../src/app.js";
import { Chat } from "../src/chat.js";
import { inHono, inNode } from "../src/mount.js";
import { listen, render, until } from "./harness.js";

const WRITE = { call: "write_file", args: { file_path: "/note.md", content: "Milk" } };

const MOUNTS = {
  Hono: (handler) => inNode(async (request) => inHono(handler).fetch(request)),
  "plain Node": inNode,
} satisfies Record<string, typeof inNode>;

async function start(script: ScriptStep[], mount = inNode) {
  const folder = await mkdtemp(join(tmpdir(), "deep-recipes-"));
  const model = scriptedModel(script);
  const app = await createApp({ model, authenticate: () => "ann", path: join(folder, "app.db") });
  onTestFinished(() => app.close().then(() => rm(folder, { recursive: true })));
  const apiUrl = `${await listen(mount(app.handler))}/api/agent`;
  return { model, load: async () => userOf(await render(createElement(Chat, { apiUrl, threadId: "notes" }))) };
}

function userOf(page: ReactTestRenderer) {
  const buttons = () => page.root.findAllByProps({ type: "button" });
  return {
    leave: () => page.unmount(),
    texts: () => page.root.findAllByType("p").flatMap(({ props }) => props.children || []),
    labels: () => buttons().map(({ props }) => props.value),
    type(text: string) {
      const form = new FormData();
      form.set("text", text);
      page.root.findByType("form").props.action(form);
    },
    async press(label: string) {
      await until(this.labels).toContain(label);
      page.root.findByProps({ value: label }).props.onClick();
    },
  };
}

test.each(Object.entries(MOUNTS))("in %s, the page asks before a write, and shows the reply", async (_name, mount) => {
  const user = await (await start([WRITE, "It is noted."], mount)).load();

  user.type("Note: milk");
  await user.press("Approve");

  await until(user.texts).toEqual(["Note: milk", expect.stringContaining("/note.md"), "It is noted."]);
  await until(user.labels).toEqual([]);
});

test("after a reload in mid-run, the page's Stop ends the call to the model", async () => {
  const app = await start([() => new Promise(() => {})]);
  const before = await app.load();
  before.type("Think hard");
  await until(() => app.model.requests).toHaveLength(1);
  before.leave();

  const user = await app.load();
  await user.press("Stop");

  await until(user.labels).toEqual([]);
  expect(user.texts()).toEqual(["Think hard"]);
  expect(app.model.requests[0]!.options.signal?.aborted).toBe(true);
});
