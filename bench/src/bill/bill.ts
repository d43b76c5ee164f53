import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startProvider } from "#support/providers.js";
import { ClaudeBill, priceOf } from "#support/providers/claude-bill.js";
import type { View } from "#support/providers/view.js";
import type { Reply, RequestBody } from "#support/providers/wire.js";
import type { ChatModel, Tool } from "@deep/core";
import { MemorySaver } from "@langchain/langgraph";
import { goal, rounded, table } from "../report.js";
import type { Runner } from "../sides.js";
import { createTestTool, markOf, writeProject } from "./project.js";
import { AFTER_A_PAUSE, read, type Step, stepsFor, USER_MESSAGES } from "./script.js";

const WINDOW_TOKENS = 200_000;
const TURN_MS = 10_000;
const PAUSE_MS = 600_000;
const SUMMARY: Reply = { text: "The limits of these modules were changed, and the tests passed. ".repeat(60) };

type Build = (
  setup: { model: ChatModel; tools: Tool[]; checkpointer: MemorySaver },
  rootDir: string,
) => Promise<Runner>;

interface Variant {
  editsContext?: boolean;
  clearResults?: false | { keepTokens: number };
}

interface Outcome {
  billed: number;
  /** The part of `billed` that went on writing summaries. */
  summaries: number;
  /** Reads that the script added, because a file's text had left the request. */
  rereads: number;
}

/** Plays the coding thread through the real Anthropic client. Throws unless every call of it succeeded. */
async function play(build: Build): Promise<Outcome> {
  const rootDir = mkdtempSync(join(tmpdir(), "deep-bill-"));
  const bill = new ClaudeBill();
  const outcome = { summaries: 0, rereads: 0 };
  const steps: Step[] = [];
  let now = Date.now();
  // Both libraries and the bill read this clock, so a pause takes no time.
  const realNow = Date.now;
  Date.now = () => now;

  function nextReply(view: View): Reply {
    const { needs } = steps[0] ?? {};
    const isOutOfView = needs !== undefined && !view.results.some((text) => text.includes(markOf(needs)));
    if (isOutOfView) outcome.rereads++;
    return (isOutOfView ? read(needs) : steps.shift())?.reply ?? assert.fail("The script has ended.");
  }

  function answer(body: RequestBody, view: View): Reply {
    const isSummary = view.tools.length === 0 || /write the summary/i.test(JSON.stringify(body.messages.at(-1)));
    const reply = isSummary ? SUMMARY : nextReply(view);
    const line = bill.add(body, Math.ceil(JSON.stringify(reply).length / 4));
    if (isSummary) outcome.summaries += priceOf(line);
    now += TURN_MS;
    return {
      ...reply,
      usage: { inputTokens: line.input + line.cacheWrite + line.cacheRead, outputTokens: line.output },
    };
  }

  const server = await startProvider("anthropic", answer, { windowTokens: WINDOW_TOKENS });
  try {
    writeProject(rootDir);
    const model = server.model({ model: "claude-haiku-4-5" });
    assert.equal(model.profile.maxInputTokens, WINDOW_TOKENS);
    const agent = await build({ model, tools: [createTestTool()], checkpointer: new MemorySaver() }, rootDir);
    for (let message = 0; message < USER_MESSAGES; message++) {
      if (AFTER_A_PAUSE.includes(message)) now += PAUSE_MS;
      steps.push(...stepsFor(message));
      const input = { messages: [{ role: "user" as const, content: `Set the limits for supplier ${message}.` }] };
      const { messages } = await agent.invoke(input, { configurable: { thread_id: "bill" }, recursionLimit: 10_000 });
      assert.deepEqual([steps.length, messages.filter((each) => "status" in each && each.status === "error")], [0, []]);
      // They hold every request, which comes to hundreds of megabytes.
      server.requests.length = server.seen.length = 0;
    }
    return { billed: bill.total, ...outcome };
  } finally {
    Date.now = realNow;
    await server.close();
    rmSync(rootDir, { recursive: true });
  }
}

function ours({ editsContext = false, clearResults }: Variant = {}): Build {
  return async (setup, rootDir) => {
    const { createDeepAgent } = await import("@deep/agent");
    const { FilesystemBackend } = await import("@deep/backend-filesystem");
    const { contextEditingMiddleware } = await import("langchain");
    const middleware = editsContext ? [contextEditingMiddleware()] : [];
    const backend = new FilesystemBackend({ rootDir });
    return createDeepAgent({ ...setup, backend, middleware, clearResults });
  };
}

function theirs({ editsContext = false }: Variant = {}): Build {
  return async (setup, rootDir) => {
    const { createDeepAgent, FilesystemBackend } = await import("deepagents");
    const { contextEditingMiddleware, todoListMiddleware } = await import("langchain");
    const middleware = [todoListMiddleware(), ...(editsContext ? [contextEditingMiddleware()] : [])];
    const backend = new FilesystemBackend({ rootDir, virtualMode: true });
    // The model and the tools are LangChain's own, which our types only describe.
    return createDeepAgent({ ...(setup as object), backend, middleware });
  };
}

export async function bill(): Promise<string> {
  const [plain, editing] = [await play(theirs()), await play(theirs({ editsContext: true }))];
  const cases: [string, Build, Outcome, number?][] = [
    ["Defaults", ours(), plain, 0.65],
    ["Deep with `keepTokens: 30_000`", ours({ clearResults: { keepTokens: 30_000 } }), plain],
    ["Deep with `clearResults: false`", ours({ clearResults: false }), plain],
    ["LangChain's `contextEditingMiddleware` on both", ours({ editsContext: true }), editing, 1.05],
    ["The same, and Deep with `clearResults: false`", ours({ editsContext: true, clearResults: false }), editing, 1.05],
  ];
  const shown = ({ billed, summaries, rereads }: Outcome): string =>
    `${rounded(billed / 1e6)} million (summaries: ${rounded(summaries)}; files read again: ${rereads})`;
  const rows: string[][] = [];
  for (const [label, build, other, target] of cases) {
    const own = await play(build);
    const ratio = own.billed / other.billed;
    rows.push([label, shown(own), shown(other), rounded(ratio), target ? goal(ratio <= target, `≤ ${target}`) : ""]);
  }
  return table(["Billed, in input tokens", "Deep", "deepagents", "Ratio", "Target"], rows);
}
