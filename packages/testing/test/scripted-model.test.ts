import { StateBackend } from "@deep/backend-state";
import { scriptedModel, testBackend, toolOf } from "@deep/testing";
import { SystemMessage } from "@langchain/core/messages";
import { expect, test } from "vitest";

async function streamed(model, chunks: any[] = []) {
  for await (const chunk of await model.stream("Go")) chunks.push(chunk);
  return chunks.reduce((all, chunk) => all.concat(chunk));
}

test("a pause between words holds the rest back, and ends with the call", async () => {
  const stop = new AbortController();
  const chunks = await scriptedModel(["One two"], { delayMs: 3_600_000 }).stream("Go", { signal: stop.signal });

  expect((await chunks.next()).value.text).toBe("One");
  const second = chunks.next();
  setImmediate(() => stop.abort(new Error("Stopped")));

  await expect(second).rejects.toThrow("Stopped");
});

test("a reply is the same, streamed or not", async () => {
  const model = scriptedModel(() => ({
    text: "Two  words\n",
    calls: [{ call: "add", args: { n: 1 }, id: "a" }],
    usage: { inputTokens: 3, outputTokens: 4 },
    cutOff: true,
  }));

  for (const reply of [await model.invoke("Go"), await streamed(model)]) {
    expect([reply.text, reply.response_metadata.finish_reason, reply.usage_metadata.total_tokens]).toEqual([
      "Two  words\n",
      "length",
      7,
    ]);
    expect(reply.tool_calls).toMatchObject([{ name: "add", args: { n: 1 }, id: "a" }]);
  }
});

test("it records requests, and throws past the end of its script", async () => {
  const model = scriptedModel(["Hi."]);

  await model.bindTools([toolOf("add")]).invoke([new SystemMessage("Be brief."), "Go"]);

  expect(model.requests).toMatchObject([{ system: "Be brief.", tools: [{ name: "add" }] }]);
  await expect(model.invoke("Again")).rejects.toThrow("no step for model call 2");
});

test("a stream can fail half way", async () => {
  const chunks: any[] = [];

  await expect(streamed(scriptedModel([{ text: "Half", error: new Error("reset") }]), chunks)).rejects.toThrow("reset");

  expect(chunks.map(({ text }) => text)).toEqual(["Half"]);
});

test("the conformance suite catches a backend that ignores versions", async () => {
  const careless = () => {
    const backend = new StateBackend();
    const forRun = backend.forRun.bind(backend);
    backend.forRun = (scope) => {
      const bound = forRun(scope);
      const write = bound.write.bind(bound);
      return Object.assign(bound, { write: (path, bytes, { signal }: any = {}) => write(path, bytes, { signal }) });
    };
    return backend;
  };
  const cases: [string, () => Promise<void>][] = [];
  testBackend(careless, { test: (...each) => cases.push(each) });

  const failed: string[] = [];
  for (const [name, run] of cases) await run().catch(() => failed.push(name));

  expect(failed).toEqual(
    ["versioned write lands", "versioned writes at once", "random"].map((words) => expect.stringContaining(words)),
  );
});
