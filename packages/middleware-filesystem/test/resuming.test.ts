import { backendFor, createAgent, defineMiddleware } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, InMemoryStore, interrupt, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent, createMiddleware } from "langchain";
import { describe, expect, test, vi } from "vitest";
import { BACKENDS, edit, read, remove, write } from "./helpers.js";

const config = { configurable: { thread_id: "t", user_id: "ada" } };
const insert = edit("/a", "one\n", "one\ntwo\n");

/** Each agent stands for a new process: they share only the saver, the store and the backend's files. */
function world(backend, script, tools: any[] = []) {
  const model = scriptedModel([write("/a", "one\n"), ...script, read("/a"), "Done."]);
  const shared = { model, backend, tools, checkpointer: new MemorySaver(), store: new InMemoryStore() };
  const agentWith = (...middleware) =>
    createAgent({ ...shared, middleware: [createFilesystemMiddleware(), ...middleware] });

  /** Runs until the call "last" has done its work, and never saves its result. */
  async function crash(meanwhile?: (files) => unknown) {
    const stop = new AbortController();
    const killer = defineMiddleware({
      name: "killer",
      async wrapToolCall(request, handler) {
        const result = await handler(request);
        if (request.toolCall.id !== "last") return result;
        await meanwhile?.(backendFor(request.runtime));
        stop.abort();
        throw stop.signal.reason;
      },
    });
    await expect(agentWith(killer).invoke({ messages: "Go" }, { ...config, signal: stop.signal })).rejects.toThrow(
      /abort/i,
    );
  }

  async function finish(input: any = null) {
    const { messages } = await agentWith().invoke(input, config);
    return messages.filter(({ type }) => type === "tool").slice(1) as any[];
  }
  return { crash, finish };
}

const textsOf = (results) => results.map(({ text }) => text);
const last = (call) => ({ ...call, id: "last" });

describe.each(["state", "disk", "store"])("on %s", (kind) => {
  test.each([
    ["an insertion", insert, "Edited /a at line 1.", "1\tone\n2\ttwo"],
    ["a replacement", edit("/a", "one", "1"), "Edited /a at line 1.", "1\t1"],
    ["a new file", write("/b", "b"), "Wrote 1 byte to /b.", "1\tone"],
    ["a deletion", remove("/a"), "Deleted /a.", "/a does not exist."],
  ])("%s that is resumed after a crash lands once, with its true result", async (_, call, result, file) => {
    const { crash, finish } = world(BACKENDS[kind](), [last(call)]);
    await crash();

    expect(textsOf(await finish())).toEqual([result, file]);
  });

  test("the changes that code made before an interrupt land once", async () => {
    const script = toolOf("script", async (_, { callTool }) => {
      const results = [];
      for (const { call, args } of [insert, insert]) results.push((await callTool(call, args)).text);
      interrupt("Go on?");
      return results.join(" ");
    });
    const { finish } = world(BACKENDS[kind](), [{ call: "script" }], [script]);
    await finish({ messages: "Go" });

    expect(textsOf(await finish(new Command({ resume: "yes" })))).toEqual([
      "Edited /a at line 1. Edited /a at line 1.",
      "1\tone\n2\ttwo\n3\ttwo",
    ]);
  });
});

test("a recovered edit has its diff, and the model may then replace the file", async () => {
  const { crash, finish } = world(BACKENDS.disk(), [last(insert), write("/a", "new")]);
  await crash();

  const [edited, written] = await finish();

  expect(edited.artifact).toContain("+two");
  expect(written.text).toBe("Wrote 3 bytes to /a.");
});

test("a change that had not landed is made", async () => {
  const backend = BACKENDS.disk();
  const realWrite = backend.write.bind(backend);
  vi.spyOn(backend, "write").mockImplementationOnce(realWrite).mockRejectedValueOnce(new Error("Killed"));
  const { crash, finish } = world(backend, [last(insert)]);
  await crash();

  expect(textsOf(await finish())).toEqual(["Edited /a at line 1.", "1\tone\n2\ttwo"]);
});

test.each([insert, write("/a", "mine"), remove("/a")])(
  "$call is not repeated on a file that has moved on",
  async (call) => {
    const { crash, finish } = world(BACKENDS.disk(), [last(call)]);
    await crash((files) => files.write("/a", Buffer.from("one\ntheirs\n")));

    expect(textsOf(await finish())).toEqual([expect.stringContaining("was cut short"), "1\tone\n2\ttheirs"]);
  },
);

test("parallel changes that share an idempotency key, as under LangChain's v1, are not taken for each other", async () => {
  const backend = BACKENDS.disk();
  const realWrite = backend.write.bind(backend);
  let [begin, finish] = [() => {}, () => {}];
  const [begun, finished] = [new Promise<void>((done) => (begin = done)), new Promise<void>((done) => (finish = done))];
  await realWrite("/b", Buffer.from("old"));
  vi.spyOn(backend, "write").mockImplementationOnce(async (...call) => {
    begin();
    await finished;
    return realWrite(...call);
  });
  // The second call runs while the first has saved its intent and not yet written.
  const overlap = createMiddleware({
    name: "overlap",
    wrapToolCall: (request, handler) =>
      request.toolCall.id === "last" ? begun.then(() => handler(request)).finally(finish) : handler(request),
  });
  const model = scriptedModel([[write("/a", "a"), last(edit("/b", "old", "new"))], "Done."]);
  const middleware = [overlap, createFilesystemMiddleware({ backend })];

  const { messages } = await createLangChainAgent({ model, middleware, version: "v1" }).invoke({ messages: "Go" });

  expect(textsOf(messages.slice(2, 4))).toEqual(["Wrote 1 byte to /a.", "Edited /b at line 1."]);
});
