import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { FilesystemBackend } from "@deep/backend-filesystem";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import { toolOf } from "@deep/testing";
import { HumanMessage } from "@langchain/core/messages";
import { describe, expect, onTestFinished, test } from "vitest";
import { startProvider } from "#support/providers.js";
import { BY_COUNT, chat, messages, overflow, setUp, summaryIn, texts, thread, words, working } from "./helpers.js";

const archiveIn = (request) => /\/\.deep\S+\.md/.exec(summaryIn(request))?.[0];

/** A model that refuses a request of more than `window` tokens, at four characters each. */
const within = (window, reply) => (request) => (texts(request).join("").length / 4 > window ? overflow() : reply);

async function disk() {
  const rootDir = await mkdtemp(join(tmpdir(), "deep-summarization-"));
  onTestFinished(() => rm(rootDir, { recursive: true }));
  const read = (path) => readFile(join(rootDir, path), "utf8");
  return { backend: new FilesystemBackend({ rootDir }), read };
}

describe("archives", () => {
  test("each summary writes one file, and no message is in two", async () => {
    let step = 0;
    const tools = [toolOf("work", () => `result-${step++}`)];
    const { run, last, summarizer } = setUp(BY_COUNT, { tools, script: working(9) });

    const { files } = await run("Go");

    const paths = Object.keys(files).filter((path) => path.endsWith(".md"));
    const archived = paths.flatMap((path) => files[path].content.match(/result-\d/g));
    expect(paths).toHaveLength(summarizer.requests.length);
    expect(archived).toEqual(Array.from({ length: 8 }, (_, index) => `result-${index}`));
    expect(archiveIn(last())).toBe(paths.at(-1));
    expect(new Set(paths.map(dirname)).size).toBe(1);
    expect(files[paths[1]].content).toContain(paths[0]);
  });

  test("two threads on one backend have separate ones, which can be read", async () => {
    const { backend, read } = await disk();
    const { run, model } = setUp(BY_COUNT, { backend });

    await Promise.all(["one", "two"].map((name) => run(chat(3, ` of ${name}`), thread(name))));

    const paths = model.requests.map(archiveIn).sort((a, b) => a!.localeCompare(b!));
    expect(await read(paths[0])).toContain("q0 of one");
    expect(await read(paths[1])).toContain("q0 of two");
  });

  test("parallel subagents on one thread have separate ones", async () => {
    const { backend, read } = await disk();
    const task = (description) => ({ call: "task", args: { description, subagent_type: "general-purpose" } });
    const script = (request) => {
      if (texts(request).includes("Go"))
        return request.messages.at(-1).type === "tool" ? "Done." : ["job-x", "job-y"].map(task);
      return summaryIn(request) ? "Did it." : { call: "work" };
    };
    const { run, model } = setUp(BY_COUNT, { backend, script, outer: [createSubAgentMiddleware()] });

    await run("Go");

    const summarized = model.requests.filter(summaryIn);
    expect(new Set(summarized.map((request) => dirname(archiveIn(request)!))).size).toBe(2);
    for (const request of summarized)
      expect(await read(archiveIn(request))).toContain(/job-./.exec(summaryIn(request))![0]);
  });

  const down = { stat: () => Promise.reject(new Error("It is down.")), list() {}, read() {}, write() {} };
  test.each([
    [undefined, "no backend"],
    [down, "It is down."],
  ])("when none can be written, it summarizes, warns and claims none", async (backend, hint) => {
    const { run, last, warnings, events } = setUp(BY_COUNT, { backend });

    await run(chat(3));

    expect(summaryIn(last())).toContain("S1");
    expect(summaryIn(last())).not.toContain("saved");
    expect(warnings()).toEqual([expect.stringContaining(hint)]);
    expect(events.at(-1)).not.toHaveProperty("archivePath");
  });

  test("after one could not be written, it claims only some", async () => {
    const { backend } = await disk();
    let writes = 0;
    const { run, last } = setUp(
      { ...BY_COUNT, backend: () => (writes++ === 1 ? down : backend) },
      { script: working(5) },
    );

    await run("Go");

    expect(summaryIn(last())).toMatch(/S2[^]*Some of those messages[^]*0001-/);
  });
});

describe("a summarizer that fails", () => {
  test.each([
    [new Error("Out of credit."), "Out of credit."],
    [" \n", "returned nothing"],
  ])("leaves the history as it is, with a warning", async (reply, hint) => {
    const { run, last, warnings, events } = setUp(BY_COUNT, { summaries: [reply] });

    const { files } = await run(chat(3));

    expect(last().messages).toHaveLength(7);
    expect(files).toEqual({});
    expect(warnings()).toEqual([expect.stringContaining(hint)]);
    expect(events.at(-1)).toMatchObject({ type: "summarization_ended", error: expect.stringContaining(hint) });
  });

  test("is tried less and less often, until it recovers", async () => {
    const triedAt: number[] = [];
    const summaries = () => (triedAt.push(model.requests.length) < 5 ? new Error("Down.") : "Back");
    const { run, model, last } = setUp(BY_COUNT, { summaries, script: working(16) });

    await run(chat(3));

    expect(triedAt).toEqual([0, 1, 3, 7, 15]);
    expect(summaryIn(last())).toContain("Back");
  });

  test("by an abort ends the run with no warning", async () => {
    const controller = new AbortController();
    const summaries = () => (controller.abort(), new Error("Aborted."));
    const { run, model, warnings } = setUp(BY_COUNT, { summaries });

    await expect(run(chat(3), { ...thread(), signal: controller.signal } as any)).rejects.toThrow(/abort/i);

    expect([model.requests, warnings()]).toEqual([[], []]);
  });
});

describe("a summary that was paid for", () => {
  test("survives a failure of the call that follows it, with its archive", async () => {
    const { run, last, summarizer } = setUp(BY_COUNT, { script: [new Error("Overloaded."), "Done."] });

    await expect(run(chat(3))).rejects.toThrow("Overloaded.");
    const { files } = await run(null);

    expect(summarizer.requests).toHaveLength(1);
    expect(files[archiveIn(last())!].content).toContain("q0");
  });

  test("is built on when the user writes again instead", async () => {
    const { run, summarizer } = setUp(BY_COUNT, { script: [new Error("Overloaded."), "Done."] });

    await expect(run(chat(3))).rejects.toThrow("Overloaded.");
    await run("Hello?");

    expect(texts(summarizer.requests[1])[0]).toMatch(/S1\n\n## Assistant\n\na2\n</);
  });

  test("is not used for messages that have changed", async () => {
    const { run, summarizer } = setUp(BY_COUNT, { script: [new Error("Overloaded."), "Done."] });

    await expect(run(chat(3))).rejects.toThrow("Overloaded.");
    await run([new HumanMessage({ id: "q1", content: "edited" })]);

    expect(texts(summarizer.requests[1])[0]).toMatch(/q0[^]*edited/);
  });
});

describe("overflow", () => {
  test.each([
    ["openai", "This model's maximum context length is 128000 tokens."],
    ["anthropic", "prompt is too long: 210000 tokens > 200000 maximum"],
    ["openai", "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576)."],
    ["anthropic", "Input is too long for requested model."],
  ] as const)("through the %s client, %j leads to a summary and a retry", async (provider, message) => {
    const server = await startProvider(provider, [{ status: 400, message }, "The gist.", "Done."]);
    const { run, events } = setUp({ model: undefined }, { model: server.model() });

    const { messages: log } = await run(chat(3)).finally(() => server.close());

    expect(log.at(-1).text).toBe("Done.");
    expect(server.requests[2].messages).toMatchObject([
      { content: expect.stringContaining("The gist.") },
      { content: "last" },
    ]);
    expect(events[0]).toMatchObject({ reason: "overflow" });
  });

  test("is retried once", async () => {
    const { run, model } = setUp({}, { script: overflow });

    await expect(run(chat(3))).rejects.toThrow("too long");

    expect(model.requests).toHaveLength(2);
  });

  test.each([
    ["there is nothing to drop", "Hi", undefined, 0],
    ["the summarizer fails", chat(3), () => new Error("Down."), 1],
  ])("is thrown as it came when %s", async (_, input, summaries, tries) => {
    const { run, model, summarizer } = setUp(BY_COUNT, { script: overflow, summaries });

    await expect(run(input)).rejects.toThrow(/^prompt is too long$/);

    expect([model.requests.length, summarizer.requests.length]).toEqual([1, tries]);
  });

  test.each([4000, undefined])("a history far over a window given as %s is summarized in pieces", async (window) => {
    const accepted: string[] = [];
    const summaries = (request) => {
      const reply = within(4000, "Gist")(request);
      if (reply === "Gist") accepted.push(texts(request)[0]);
      return reply;
    };
    const { run, last } = setUp({}, { window, summaries, script: within(4000, "Done.") });

    await run(chat(60, ` ${words(500)}`));

    expect(accepted.length).toBeGreaterThan(7);
    expect(accepted.join().match(/^q\d+/gm)).toEqual(Array.from({ length: 60 }, (_, turn) => `q${turn}`));
    expect(texts(last()).at(-1)).toBe("last");
  });

  test("no history takes more than 100 pieces, and its end is in the last", async () => {
    const { run, summarizer } = setUp({}, { window: 1000 });

    await run(chat(200, ` ${words(500)}`));

    expect(summarizer.requests).toHaveLength(100);
    expect(texts(summarizer.requests[99])[0]).toContain("left out");
  });

  test("a kept tail that is over the window is cut shorter", async () => {
    const { run, model } = setUp({ keep: messages(50) }, { window: 4000, script: within(4000, "Done.") });

    await run(chat(10, words(1000)));

    expect(model.requests).toHaveLength(1);
  });

  test.each([4000, undefined])("one result over a window given as %s is summarized and archived", async (window) => {
    let calls = 0;
    const huge = `start ${words(20_000)} end`;
    const script = (request) => (calls++ === 0 ? { call: "work" } : within(4000, "Done.")(request));
    const tools = [toolOf("work", () => huge)];
    const { run, last } = setUp({}, { window, tools, script, summaries: within(4000, "Gist") });

    const { files } = await run("Read the log");

    expect(texts(last())).toEqual([expect.stringContaining("<request>\nRead the log")]);
    expect(files[archiveIn(last())!].content).toContain(huge);
  });

  test.each([4000, undefined])("a request over a window given as %s keeps both its ends", async (window) => {
    const { run, last } = setUp({ model: undefined }, { window, script: within(4000, "Gist") });

    await run(`Translate this: ${"😀 words ".repeat(8000)} into French.`);

    expect(summaryIn(last())).toMatch(/Translate this:[^]*left out[^]*into French\./);
    expect(summaryIn(last())).not.toMatch(/\p{Surrogate}/u);
  });
});
