import { StateBackend } from "@deep/backend-state";
import { backendFor, createAgent, defineMiddleware } from "@deep/core";
import { scriptedModel, testBackend, toolOf, withBackend } from "@deep/testing";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { describe, expect, test } from "vitest";

describe("conformance", () => {
  testBackend(() => new StateBackend(), { test });
});

const thread = { configurable: { thread_id: "t" } };
const times = { created_at: "2026-01-01T00:00:00.000Z", modified_at: "2026-01-01T00:00:00.000Z" };
const read = async (runtime, path) => Buffer.from((await backendFor(runtime).read(path)).bytes).toString();
const append = async (runtime, text) => {
  await backendFor(runtime).write!("/log", Buffer.from((await read(runtime, "/log")) + text));
};

test("input takes text and every record shape of deepagents", async () => {
  const cat = toolOf("cat", ({ path }, runtime) => read(runtime, path));
  const files = {
    "plain.txt": "text",
    "/lines": { content: ["a", "b"], ...times },
    "/binary": { content: btoa("raw"), encoding: "base64" as const, ...times },
  };
  const model = scriptedModel([Object.keys(files).map((path) => ({ call: "cat", args: { path } })), "Done."]);

  const result = await createAgent({ model, tools: [cat], backend: new StateBackend() }).invoke({
    messages: "Go",
    files,
  });

  expect(result.messages.slice(2, 5).map(({ text }) => text)).toEqual(["text", "a\nb", "raw"]);
  expect(result.files["/plain.txt"]).toMatchObject({ content: "text", mimeType: "text/plain" });
});

test("bad files in the input are refused, and the thread stays usable", async () => {
  const agent = createAgent({
    model: scriptedModel(["Hi."]),
    backend: new StateBackend(),
    checkpointer: new MemorySaver(),
  });

  await expect(agent.invoke({ messages: "Go", files: { "../x": "" } }, thread)).rejects.toThrow("leaves the root");

  expect((await agent.invoke({ messages: "Go" }, thread)).messages).toHaveLength(2);
});

test("parallel calls see each other's writes, and the later write wins whatever the order of the calls", async () => {
  let markWritten;
  const written = new Promise((resolve) => (markWritten = resolve));
  const tools = [
    toolOf("slow", (_, runtime) => written.then(() => append(runtime, " slow"))),
    toolOf("quick", (_, runtime) => append(runtime, " quick").then(markWritten)),
    toolOf("ask", async (_, runtime) => append(runtime, interrupt("?"))),
  ];
  const model = scriptedModel([[{ call: "ask" }, { call: "slow" }, { call: "quick" }], "Done."]);
  const agent = createAgent({ model, tools, backend: new StateBackend(), checkpointer: new MemorySaver() });

  await agent.invoke({ messages: "Go", files: { "/log": "start", "/large": "x".repeat(100_000) } }, thread);
  const { files } = await agent.invoke(new Command({ resume: " resumed" }), thread);

  expect(files["/log"].content).toBe("start quick slow resumed");
  expect((await agent.getState(thread)).values.files["/log"].content).toBe("start quick slow resumed");
});

test("a mounted backend keeps its files under their full paths", async () => {
  const mounted = (runtime) => {
    const backend = new StateBackend().forRun({ ...runtime, mount: "/scratch" });
    return Object.assign(backend, { forRun: undefined });
  };
  const save = toolOf("save", async (_, runtime) => {
    await backendFor(runtime, mounted).write!("/a", Buffer.from("text"));
    return backendFor(runtime, mounted).stat("/other");
  });
  const agent = createAgent({
    model: scriptedModel([{ call: "save" }, "Done."]),
    tools: [save],
    backend: new StateBackend(),
  });

  const { files, messages } = await agent.invoke({ messages: "Go", files: { "/other": "" } });

  expect(Object.keys(files)).toEqual(["/other", "/scratch/a"]);
  expect(messages[2].text).toBe("ok");
});

test("it works in LangChain's createAgent", async () => {
  const backend = new StateBackend();
  const save = toolOf("save", async (_, runtime) => {
    await backendFor(runtime, backend).write!("/a", Buffer.from("text"));
    return (await backendFor(runtime, backend).stat("/a"))?.size;
  });
  const middleware = [defineMiddleware({ name: "saving", stateSchema: backend.stateSchema, tools: [save] })];

  const result = await createLangChainAgent({ model: scriptedModel([{ call: "save" }, "Done."]), middleware }).invoke({
    messages: "Go",
  });

  expect(result.messages[2].text).toBe("4");
  expect(result.files["/a"].content).toBe("text");
});

test("misuse says what to do", async () => {
  await expect(new StateBackend().read("/a")).rejects.toThrow("only inside a run");
  await expect(
    withBackend(
      () => new StateBackend(),
      (backend) => backend.read("/a"),
    ),
  ).rejects.toThrow("has no `files`");
  const tooLarge = withBackend(new StateBackend(), (backend) => backend.write!("/a", new Uint8Array(33 << 20)));
  await expect(tooLarge).rejects.toMatchObject({ code: "too_large" });
});
