import { CompositeBackend } from "@deep/backend-composite";
import { StoreBackend } from "@deep/backend-store";
import { RestrictedSubprocessBackend } from "@deep/backend-subprocess";
import { createAgent } from "@deep/core";
import { createFilesystemMiddleware } from "@deep/middleware-filesystem";
import { createMemoryMiddleware } from "@deep/middleware-memory";
import { createPatchToolCallsMiddleware } from "@deep/middleware-patch-tool-calls";
import { createSkillsMiddleware } from "@deep/middleware-skills";
import { createSummarizationMiddleware } from "@deep/middleware-summarization";
import { createToolErrorsMiddleware } from "@deep/middleware-tool-errors";
import { scriptedModel, toolOf, withBackend } from "@deep/testing";
import { InMemoryStore, MemorySaver } from "@langchain/langgraph";
import { createAgent as createLangChainAgent } from "langchain";
import { expect, onTestFinished, test } from "vitest";

const SKILL = "/skills/greet/SKILL.md";

test.each([
  ["our", createAgent],
  ["LangChain's", createLangChainAgent],
])("a hand-built stack over a backend factory works in %s loop", async (_, create: any) => {
  const [store, shell] = [new InMemoryStore(), new RestrictedSubprocessBackend()];
  onTestFinished(() => shell.close());
  const backend = () =>
    new CompositeBackend(shell, { "/skills/": new StoreBackend(), "/memories/": new StoreBackend() });
  const seed = async (bound) => {
    await bound.write(SKILL, Buffer.from("---\nname: greet\ndescription: How to greet.\n---\nSay ahoy."));
    await bound.write("/memories/AGENTS.md", Buffer.from("The user likes tea."));
  };
  await withBackend(backend, seed, { store, configurable: { user_id: "one" } });

  const model = scriptedModel([
    [{ call: "read_file", args: { file_path: SKILL } }, { call: "broken" }],
    { call: "write_file", args: { file_path: "/hello.txt", content: "ahoy" } },
    { call: "execute", args: { command: "tr a-z A-Z < hello.txt" } },
    { call: "edit_file", args: { file_path: "/memories/AGENTS.md", old_string: "tea", new_string: "coffee" } },
    "Done.",
    "Again.",
    "A stranger.",
  ]);
  const sizes = { trigger: { type: "messages", value: 8 }, keep: { type: "messages", value: 2 } } as const;
  const middleware = [
    createToolErrorsMiddleware(),
    createSummarizationMiddleware({ backend, model: scriptedModel(() => "The gist."), ...sizes }),
    createMemoryMiddleware({ backend, sources: ["/memories/AGENTS.md"] }),
    createSkillsMiddleware({ backend, sources: ["/skills/"] }),
    createFilesystemMiddleware({ backend }),
    createPatchToolCallsMiddleware(),
  ];
  const agent = create({
    model,
    middleware,
    tools: [toolOf("broken", () => Promise.reject(new Error("boom")))],
    store,
    checkpointer: new MemorySaver(),
  });
  const run = (user_id, thread_id) =>
    agent.invoke({ messages: "Go" }, { configurable: { user_id, thread_id }, recursionLimit: 200 });

  const { messages } = await run("one", "first");
  await run("one", "second");
  await run("two", "third");

  const results = messages.filter(({ type }) => type === "tool").map(({ text }) => text);
  expect(results.join("\n")).toMatch(/Say ahoy[^]*boom[^]*AHOY/);
  const [first, , , summarized, , second, stranger] = model.requests;
  expect(first.system).toMatch(/likes tea[^]*How to greet/);
  expect(summarized.messages[1].text).toMatch(new RegExp(`The gist[^]*${SKILL}`));
  expect(second.system).toContain("likes coffee");
  expect(stranger.system).not.toMatch(/likes|greet/);
});
