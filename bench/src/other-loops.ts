// The 200 turns of the in-memory run, on loops that have no middleware. Prints the time of a turn, in milliseconds.
import assert from "node:assert/strict";
import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { stepCountIs, tool, ToolLoopAgent } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { z } from "zod";
import { checkWork, filler, GO, instantModel, timed, workCalls, workTool } from "./work.js";

const TURNS = 200;
const WARM_UPS = 3;

async function langgraph(): Promise<number> {
  const model = instantModel([...workCalls(TURNS), "Done."]).bindTools([workTool]);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("model", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addNode("tools", new ToolNode([workTool]))
    .addEdge(START, "model")
    .addConditionalEdges("model", toolsCondition, ["tools", END])
    .addEdge("tools", "model")
    .compile();
  const [ms, result] = await timed(() => graph.invoke(GO, { recursionLimit: 3 * TURNS }));
  checkWork(result, TURNS);
  return ms;
}

async function ai(): Promise<number> {
  const usage = {
    inputTokens: { total: 1000, noCache: 1000, cacheRead: 0, cacheWrite: 0 },
    outputTokens: { total: 10, text: 10, reasoning: 0 },
  };
  let n = 0;
  const model = new MockLanguageModelV3({
    async doGenerate() {
      const call = {
        type: "tool-call",
        toolCallId: `call-${n}`,
        toolName: "work",
        input: JSON.stringify({ n }),
      } as const;
      return n++ < TURNS
        ? { content: [call], finishReason: { unified: "tool-calls", raw: undefined }, usage, warnings: [] }
        : {
            content: [{ type: "text", text: "Done." }],
            finishReason: { unified: "stop", raw: undefined },
            usage,
            warnings: [],
          };
    },
  });
  const work = tool({ inputSchema: z.object({ n: z.number() }), execute: (input) => filler(input.n, 1024) });
  const agent = new ToolLoopAgent({ model, tools: { work }, stopWhen: stepCountIs(TURNS + 1) });
  const [ms, { steps }] = await timed(() => agent.generate(GO));
  const results = steps.flatMap(({ toolResults }) => toolResults);
  assert.equal(results.filter(({ output }) => String(output).length === 1024).length, TURNS);
  return ms;
}

const run = process.argv[2] === "ai" ? ai : langgraph;
for (let round = 0; round < WARM_UPS; round++) await run();
console.log((await run()) / TURNS);
