import { defineMiddleware } from "@deep/core";
import { createBudgetMiddleware } from "@deep/middleware-budget";
import { toolOf } from "@deep/testing";
import { Command } from "@langchain/langgraph";
import fc from "fast-check";
import { expect, test } from "vitest";
import { endingsOf } from "#support/providers.js";
import { image, pdf, png, PROVIDERS, serve, text, threadOn, WAYS } from "./harness.js";

const words = fc.constantFrom("Fine.", "", " \n", `Half ${"👍".slice(0, 1)}`, "多谢");
const block = fc.oneof(words.map(text), fc.constantFrom<object>(image(), image(png(3000)), pdf()));
const content = fc.oneof(words, fc.array(block, { maxLength: 3 }));

const call = fc.record({
  id: fc.constantFrom(undefined, undefined, null, "same", "functions.save:0", "x".repeat(70)),
  what: fc.oneof(
    content.map((result) => ({ name: "give", args: { result } })),
    fc.constantFrom<object>(
      { name: "save", args: { n: 1 } },
      { name: "save", args: '{"n": 1,}' },
      { name: "save", args: '{"n": "unfinis' },
      { name: "save", args: { lc: 1, type: "constructor" } },
      { name: "read_file", args: { path: "/AGENTS.md", limit: null } },
      { name: "write_file", args: { file_path: "/AGENTS.md", content: "Be kind." } },
      { name: "task", args: { subagent_type: "general-purpose", description: "Help." } },
      { name: "no such.tool" },
      { name: "gated" },
      { name: "stop" },
    ),
  ),
});

const reply = fc.record({
  provider: fc.nat(1),
  text: fc.option(words, { nil: undefined }),
  thinking: fc.constantFrom(undefined, "Hm."),
  interleaved: fc.constantFrom(undefined, undefined, true),
  calls: fc.array(
    call.map(({ id, what }) => ({ id, ...what })),
    { maxLength: 3 },
  ),
  end: fc.oneof({ weight: 4, arbitrary: fc.constant("well") }, fc.constantFrom("cutOff", "dies"), fc.nat()),
});

const message = fc.record({
  content,
  way: fc.constantFrom(...Object.keys(WAYS)),
  replies: fc.array(reply, { maxLength: 4 }),
  decision: fc.constantFrom<object | undefined>(
    undefined,
    { type: "approve" },
    { type: "reject" },
    { type: "edit", editedAction: { name: "save", args: { n: 2 } } },
  ),
});

/** The only refusals that no rule can foresee: Claude's, of thinking whose prefix has changed. */
const STALE_THINKING = /bound to a different conversation|blocks in the latest assistant message cannot be modified/;

test.each(PROVIDERS)(
  "%s takes whatever history our own features make",
  async (provider) => {
    const property = fc.asyncProperty(
      fc.constantFrom(...PROVIDERS),
      fc.array(message, { minLength: 2, maxLength: 4 }),
      async (other, messages) => {
        let replies: any[] = [];
        let hasFailed = false;
        const scriptFor = (name) => (_, view) => {
          if (view.tools.length === 0) return "A summary.";
          const { end, ...step } = replies.shift() ?? { text: "Done.", end: "well" };
          // Gemini makes its own ids or none, and its client merges two calls that share one.
          if (name === "google") step.calls = step.calls?.map(({ id: _id, ...rest }) => rest);
          const endings = endingsOf(name);
          hasFailed ||= end === "dies" || endings[end % endings.length] === "error";
          return {
            ...step,
            cutOff: end === "cutOff",
            dies: end === "dies" ? "end" : undefined,
            ending: endings[end % endings.length],
          };
        };
        const servers = await Promise.all(
          [provider, other].map((name) => serve(name, scriptFor(name), { thinking: true })),
        );
        const models = servers.map((server) => server.model());
        const choose = defineMiddleware({
          name: "choose",
          wrapModelCall: (request, handler) => handler({ ...request, model: models[replies[0]?.provider ?? 0] }),
        });

        let stop = new AbortController();
        const { agent, config } = threadOn(models[0], {
          tools: [toolOf("give", ({ result }) => result), toolOf("gated"), toolOf("stop", () => stop.abort())],
          middleware: [choose, createBudgetMiddleware({ repeats: { warnAfter: 2, stopAfter: 9 } })],
          interruptOn: { gated: true },
          memory: ["/AGENTS.md"],
          summarization: { trigger: { type: "messages", value: 12 }, keep: { type: "messages", value: 4 } },
          maxTurns: 3,
        });
        const run = (way, input) => {
          [stop, hasFailed] = [new AbortController(), false];
          // A stop or the provider's own failure may end a run with an error. Nothing else may.
          const isExpected = (error) => (stop.signal.aborted || hasFailed ? undefined : Promise.reject(error));
          return WAYS[way](agent, input, { ...config, signal: stop.signal }).catch(isExpected);
        };

        for (const { content: said, way, decision, replies: planned } of messages) {
          replies = [...planned];
          await run(way, { messages: [{ role: "user", content: said }] });
          const [waiting] = (await agent.getState(config)).tasks.flatMap(({ interrupts }) => interrupts);
          const decisions = waiting?.value.actionRequests.map(() => decision);
          if (waiting && decision) await run(way, new Command({ resume: { [waiting.id]: { decisions } } }));
        }
        replies = [];
        const last = await run("invoke", { messages: "Finish." });

        expect([last.stopReason, last.messages.at(-1).text]).toEqual(["done", "Done."]);
        expect(servers.flatMap(({ refusals }) => refusals).filter((refusal) => !STALE_THINKING.test(refusal))).toEqual(
          [],
        );
        await Promise.all(servers.map((server) => server.close()));
      },
    );
    await fc.assert(property, {
      seed: Number(process.env.SEED ?? 1) + PROVIDERS.indexOf(provider),
      numRuns: Number(process.env.RUNS ?? 12),
      endOnFailure: true,
    });
  },
  600_000,
);
