import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import { scriptedModel, toolOf } from "@deep/testing";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { BACKENDS, meddle, play, read, write } from "./helpers.js";

describe("a file that changes between two pages", () => {
  const files = { "/a": "1\n2\n3\n" };
  const page = (offset) => read("/a", { offset, limit: 1 });
  const change = meddle("/a", "one\n2\n3\n");

  test("is not written over, and the model is told of the change once", async () => {
    const { texts, stored } = await play([page(0), change, page(1), page(2), write("/a", "mine")], { files });

    expect(texts[1]).toContain("has changed since you last read it");
    expect(texts[2]).toBe("3\t3");
    expect(texts[3]).toMatch(/^! \/a changed after you read it.* from offset=0 to its end/);
    expect(String(stored["/a"])).toBe("one\n2\n3\n");
  });

  test("can be written once all of it has been read again", async () => {
    const script = [page(0), change, page(0), write("/a", "early"), [page(1), page(2)], write("/a", "mine")];

    const { texts, stored } = await play(script, { files });

    expect(texts[2]).toMatch(/^! .* from offset=1 to its end/);
    expect(String(stored["/a"])).toBe("mine");
  });

  test("must be read from its start again after a second change", async () => {
    const script = [page(0), change, page(0), meddle("/a", "uno\n2\n3\n"), page(1), page(2), write("/a", "mine")];

    expect((await play(script, { files })).texts.at(-1)).toMatch(/^! .* from offset=0/);
  });

  test("is protected within one long line too", async () => {
    const script = [read("/a"), meddle("/a", "y".repeat(1500)), read("/a", { column: 1000 }), write("/a", "mine")];

    const { texts } = await play(script, { files: { "/a": "x".repeat(1500) }, toolTokenLimitBeforeEvict: 250 });

    expect(texts.at(-1)).toMatch(/^! \/a changed after you read it/);
  });
});

describe("subagents that write one file", () => {
  const task = (name) => ({ call: "task", args: { description: "Write.", subagent_type: name } });
  const config = { configurable: { thread_id: "t" } };

  function team(backend, script, { second, maxParallelTasks = 2, tools = [] }: any) {
    const models = { first: scriptedModel([write("/out", "first"), "Done."]), second: scriptedModel(second) };
    const subagents = Object.entries(models).map(([name, model]) => ({ name, description: name, model }));
    const agent = createAgent({
      model: scriptedModel([...script, "Done."]),
      backend,
      tools,
      checkpointer: new MemorySaver(),
      middleware: [createFilesystemMiddleware(), createSubAgentMiddleware({ subagents, maxParallelTasks })],
    });
    const secondSaw = () =>
      models.second.requests
        .at(-1)!
        .messages.filter(({ type }) => type === "tool")
        .map(({ text }) => text);
    return { agent, secondSaw };
  }

  test.each(["new", "old"])(
    "the second is refused until it has read the first's, in a file that is %s",
    async (age) => {
      const backend = BACKENDS.disk();
      if (age === "old") writeFileSync(join(backend.rootDir, "out"), "old");
      const second = [write("/out", "second"), read("/out"), write("/out", "both"), "Done."];
      const { agent, secondSaw } = team(backend, [[task("first"), task("second")]], { second, maxParallelTasks: 1 });

      await agent.invoke({ messages: "Go" }, config);

      expect(secondSaw()).toEqual([
        expect.stringContaining("/out was written after your task began"),
        "1\tfirst",
        "Wrote 4 bytes to /out.",
      ]);
    },
  );

  test("the second is refused after it was paused and resumed", async () => {
    const backend = BACKENDS.disk();
    const location = join(backend.rootDir, "out");
    const second = [{ call: "wait" }, write("/out", "second"), "Done."];
    const tools = [toolOf("wait", () => interrupt("Go on?"))];
    const { agent } = team(backend, [[task("first"), task("second")]], { second, tools });
    await agent.invoke({ messages: "Go" }, config);
    // A disk's clock ticks more coarsely than a scripted model answers.
    utimesSync(location, new Date(), new Date());

    const { stopReason } = await agent.invoke(new Command({ resume: "yes" }), config);

    expect([stopReason, readFileSync(location, "utf8")]).toEqual(["done", "first"]);
  });

  test("one that is asked for after the other has ended may replace its file", async () => {
    const { agent, secondSaw } = team(BACKENDS.disk(), [task("first"), task("second")], {
      second: [write("/out", "second"), "Done."],
    });

    await agent.invoke({ messages: "Go" }, config);

    expect(secondSaw()).toEqual(["Wrote 6 bytes to /out. It replaced an existing file that you had not read."]);
  });
});
