import assert from "node:assert/strict";
import { join } from "node:path";
import { InMemoryStore } from "@langchain/langgraph";
import { promptTokensOf } from "./prompt-tokens.js";
import type { Database } from "./database.js";
import type { AgentSetup, Side } from "./sides.js";
import {
  calling,
  checkWork,
  type Figures,
  filler,
  GO,
  instantModel,
  onThread,
  timed,
  workCalls,
  workTool,
} from "./work.js";

export interface Setting {
  side: Side;
  database: Database;
  fixtures: string;
}

/** Times a run that makes one tool call, and gives the call's result. */
async function oneCall(side: Side, backend: unknown, ...call: Parameters<typeof calling>): Promise<[number, string]> {
  const agent = side.agent({ model: instantModel([calling(...call), "Done."]), backend });
  const [ms, { messages }] = await timed(() => agent.invoke(GO));
  return [ms, messages.at(-2)?.text ?? ""];
}

async function promptTokens(side: Side, setup: Partial<AgentSetup>): Promise<number> {
  const model = instantModel(["Done."], { record: true });
  await side.agent({ ...setup, model }).invoke(GO);
  return promptTokensOf(model);
}

/** The work that both libraries do. Each scenario throws unless the work was done. */
export const SIDE_BY_SIDE = {
  async turns({ side, database: { checkpointer, ...database } }) {
    const config = onThread();
    const agent = side.agent({ model: instantModel([...workCalls(200), "Done."]), tools: [workTool], checkpointer });
    const [ms, result] = await timed(() => agent.invoke(GO, config));
    checkWork(result, 200);
    return { ms: ms / 200, bytes: checkpointer ? await database.bytesOf(config.configurable.thread_id) : 0 };
  },

  async messages({ side, database: { checkpointer, ...database } }) {
    const config = onThread();
    const model = instantModel(workCalls(100).flatMap((call) => [call, "Done."]));
    const agent = side.agent({ model, tools: [workTool], checkpointer });
    const [ms, result] = await timed(async () => {
      for (let n = 1; n < 100; n++) await agent.invoke(GO, config);
      return agent.invoke(GO, config);
    });
    checkWork(result, 100);
    return { ms: ms / 100, bytes: await database.bytesOf(config.configurable.thread_id) };
  },

  async writes({ side, database: { checkpointer, ...database } }) {
    const config = onThread();
    const calls = Array.from({ length: 200 }, (_, n) =>
      calling("write_file", { file_path: `/f${n}.txt`, content: filler(n, 2048) }),
    );
    const { files = {} } = await side
      .agent({ model: instantModel([...calls, "Done."]), checkpointer })
      .invoke(GO, config);
    assert.equal(Object.keys(files).length, 200);
    return { bytes: await database.bytesOf(config.configurable.thread_id) };
  },

  async threads({ side, database: { checkpointer } }) {
    const model = instantModel(({ messages }) => {
      const n = messages.filter(({ type }) => type === "tool").length;
      return n < 10 ? { call: "work", args: { n } } : "Done.";
    });
    const agent = side.agent({ model, tools: [workTool], checkpointer });
    const [ms, results] = await timed(() =>
      Promise.all(Array.from({ length: 100 }, () => agent.invoke(GO, onThread()))),
    );
    for (const result of results) checkWork(result, 10);
    return { ms };
  },

  async search({ side, fixtures }) {
    const backend = side.disk(join(fixtures, "tree"));
    const [grepMs, hits] = await oneCall(side, backend, "grep", { pattern: "a needle" });
    const [globMs, paths] = await oneCall(side, backend, "glob", { pattern: "**/*.md" });
    assert.deepEqual([hits.match(/a needle here/g)?.length, paths.match(/f\d+\.md/g)?.length], [20, 20]);
    return { grepMs, globMs };
  },

  async page({ side, fixtures }) {
    const [ms, page] = await oneCall(side, side.disk(join(fixtures, "large")), "read_file", {
      file_path: "/large.log",
      limit: 5,
    });
    assert.equal(page.split(filler(0, 99)).length - 1, 5);
    return { ms, peakBytes: process.resourceUsage().maxRSS * 1024 };
  },

  async listing({ side }) {
    const store = side.store(new InMemoryStore());
    for (let n = 0; n < 10_000; n++) await store.write(`/d${n % 100}/f${n}.txt`, filler(n, 200));
    const [ms, listing] = await oneCall(side, store.backend, "ls", { path: "/" });
    assert.equal(listing.match(/d\d+\//g)?.length, 100);
    return { ms };
  },

  async skills({ side, fixtures }) {
    const model = instantModel(() => "Done.", { record: true });
    const agent = side.agent({ model, backend: side.disk(join(fixtures, "skills")), skills: ["/skills/"] });
    const [firstMs] = await timed(() => agent.invoke(GO));
    const [laterMs] = await timed(() => agent.invoke(GO));
    assert.ok(model.requests.every(({ system }) => system.includes("skill-0")));
    return { firstMs, laterMs };
  },

  async prompt({ side, fixtures }) {
    const backend = side.shell(join(fixtures, "project"));
    const full = await promptTokens(side, { backend, skills: ["/skills/"], memory: ["/AGENTS.md"] });
    return { plain: await promptTokens(side, {}), full };
  },
} satisfies Record<string, (setting: Setting) => Promise<Figures>>;
