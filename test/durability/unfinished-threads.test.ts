import type { FileRecord } from "@deep/core";
import type { ScriptStep } from "@deep/testing";
import type { BaseMessage } from "@langchain/core/messages";
import { Command } from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { KINDS } from "#support/durability/databases.js";
import { openFixture } from "#support/durability/open-fixture.js";
import { spending, UNFINISHED, unfinishedAgent, unfinishedFixtureOf } from "#support/durability/unfinished.js";

const reply = (text: string, tokens: number) => ({ text, ...spending(tokens) });
const resultsIn = (messages: BaseMessage[]) => messages.filter(({ type }) => type === "tool").map(({ text }) => text);
const textsOf = (files: Record<string, FileRecord>) =>
  Object.fromEntries(Object.entries(files).map(([path, { content }]) => [path, content]));

const approval = () => new Command({ resume: { decisions: [{ type: "approve" }] } });
const SUBAGENT_FILES = { "/draft.md": UNFINISHED.draft, "/notes.md": "Notes." };

describe.each(KINDS)("a thread that release 0.1 left in %s", (kind) => {
  async function open(script: ScriptStep[]) {
    const { checkpointer } = await openFixture(kind, unfinishedFixtureOf(kind));
    const steps: string[] = [];
    return { agent: unfinishedAgent(checkpointer, script, (name) => void steps.push(name)), steps };
  }

  describe("waiting inside a subagent", () => {
    test("goes on with the approval, with the subagent's files, and counts each reply once", async () => {
      const { agent } = await open([reply("It is announced.", 1000), reply("Done.", 10_000)]);

      const { messages, files, usage } = await agent.invoke(approval(), UNFINISHED.waiting);

      expect(resultsIn(messages)).toEqual(["It is announced."]);
      expect(textsOf(files)).toEqual(SUBAGENT_FILES);
      expect(usage.totalTokens).toBe(11_111);
    });

    test("counts each reply once if the subagent asks again", async () => {
      const again = { calls: [{ call: "announce" }], ...spending(1000) };
      const { agent } = await open([again, reply("It is announced.", 10_000), reply("Done.", 100_000)]);
      await agent.invoke(approval(), UNFINISHED.waiting);

      const { files, usage } = await agent.invoke(approval(), UNFINISHED.waiting);

      expect(textsOf(files)).toEqual(SUBAGENT_FILES);
      expect(usage.totalTokens).toBe(111_111);
    });

    test("takes a new message, which keeps the subagent's files and counts its tokens once", async () => {
      const { agent } = await open([reply("Left.", 1000), reply("Welcome.", 10_000)]);
      expect((await agent.getState(UNFINISHED.waiting)).values.usage.totalTokens).toBe(1);

      const { messages, files, usage } = await agent.invoke({ messages: "Leave it." }, UNFINISHED.waiting);
      const next = await agent.invoke({ messages: "Thanks." }, UNFINISHED.waiting);

      expect(messages.map(({ type }) => type)).toEqual(["human", "ai", "tool", "human", "ai"]);
      expect(messages[2]).toMatchObject({ status: "error" });
      expect(textsOf(files)).toEqual(SUBAGENT_FILES);
      expect([usage.totalTokens, next.usage.totalTokens]).toEqual([1110, 10_000]);
    });
  });

  describe("stopped in the second of three waves", () => {
    test("resumes with the calls that had not finished, in their order", async () => {
      const { agent, steps } = await open([reply("Done.", 10)]);
      const all = ["a1", "b1", "a2", "b2", "a3", "b3"];

      const { messages, files, usage } = await agent.invoke(null, UNFINISHED.stopped);

      expect(steps).toEqual(["b2", "a3", "b3"]);
      expect(resultsIn(messages)).toEqual(all.map((name) => `Did ${name}.`));
      expect(Object.values(textsOf(files))).toEqual(all);
      expect([messages.at(-1)?.text, usage.totalTokens]).toEqual(["Done.", 11]);
    });

    test("takes a new message, which keeps the finished calls and runs no other", async () => {
      const { agent, steps } = await open([reply("Left.", 10)]);
      expect((await agent.getState(UNFINISHED.stopped)).values.usage.totalTokens).toBe(1);

      const { messages, files, usage } = await agent.invoke({ messages: "Leave it." }, UNFINISHED.stopped);

      expect(steps).toEqual([]);
      expect(resultsIn(messages).slice(0, 3)).toEqual(["Did a1.", "Did b1.", "Did a2."]);
      expect(messages.slice(5, 8)).toMatchObject([{ status: "error" }, { status: "error" }, { status: "error" }]);
      expect(messages.slice(8).map(({ text }) => text)).toEqual(["Leave it.", "Left."]);
      expect(textsOf(files)).toEqual({ "/a1": "a1", "/b1": "b1", "/a2": "a2" });
      expect(usage.totalTokens).toBe(10);
    });
  });
});
