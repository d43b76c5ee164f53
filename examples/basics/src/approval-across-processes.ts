// A subagent pauses for approval in one process, which then exits. A second process approves, and the run goes on
// from there: no model call is repeated. With no arguments, this file starts itself once for each half.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createAgent } from "@deep/core";
import { createApprovalMiddleware } from "@deep/middleware-approval";
import { createSubAgentMiddleware } from "@deep/middleware-subagents";
import { openSqlite } from "@deep/sqlite";
import { type ScriptedModel, scriptedModel, toolOf } from "@deep/testing";
import { Command } from "@langchain/langgraph";

const log = (text: string): void => console.log(`[process ${process.pid}] ${text}`);

/** A model that makes one call, and then reports its result. */
function modelOf(name: string, call: string, args: Record<string, unknown>): ScriptedModel {
  return scriptedModel(({ messages }) => {
    const last = messages.at(-1);
    log(`The ${name}'s model ${last?.type === "tool" ? "answers" : `calls ${call}`}.`);
    return last?.type === "tool" ? last.text : { call, args };
  });
}

async function runHalf(half: string, path: string): Promise<void> {
  const { checkpointer, close } = await openSqlite({ path });
  const operator = {
    name: "operator",
    description: "Deploys.",
    model: modelOf("operator", "deploy", { version: "2.1" }),
  };
  const agent = createAgent({
    model: modelOf("parent", "task", { description: "Deploy 2.1.", subagent_type: "operator" }),
    tools: [toolOf("deploy", ({ version }) => `Version ${String(version)} is live.`)],
    middleware: [
      createSubAgentMiddleware({ subagents: [operator] }),
      createApprovalMiddleware({ interruptOn: { deploy: true } }),
    ],
    checkpointer,
  });
  const config = { configurable: { thread_id: "release" } };

  if (half === "pause") {
    const { __interrupt__: [request] = [] } = await agent.invoke({ messages: "Release 2.1." }, config);
    log(`Waiting for approval: ${JSON.stringify(request?.value.actionRequests)}`);
  } else {
    const [request] = (await agent.getState(config)).tasks.flatMap(({ interrupts }) => interrupts);
    const resume = { [request?.id ?? ""]: { decisions: [{ type: "approve" }] } };
    const { messages } = await agent.invoke(new Command({ resume }), config);
    log(`Approved. ${messages.at(-1)?.text}`);
  }
  await close();
}

const [half, path] = process.argv.slice(2);
if (half && path) {
  await runHalf(half, path);
} else {
  const folder = mkdtempSync(join(tmpdir(), "deep-approval-"));
  const self = [...process.execArgv, fileURLToPath(import.meta.url)];
  try {
    for (const each of ["pause", "resume"]) {
      execFileSync(process.execPath, [...self, each, join(folder, "threads.db")], { stdio: "inherit" });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
