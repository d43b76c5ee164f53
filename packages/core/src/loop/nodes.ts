import { END } from "@langchain/langgraph";
import { DeepError } from "../errors.js";
import { answerTools } from "../model/response-format.js";
import { isLimit, newRunRecord } from "../state/built-in.js";
import { lastReply, unansweredCalls } from "../tools/results.js";
import { acceptReply } from "./accept-reply.js";
import { callModel } from "./call-model.js";
import { runPhase } from "./hooks.js";
import { addedIn, offerOf } from "./offered-tools.js";
import { recoverResults } from "./recover-results.js";
import { afterReply, closeCalls, gatherResults, jump, type Next } from "./routes.js";
import { resetSpending } from "./spending.js";
import type { Task } from "./task.js";

export async function start(task: Task): Promise<Next> {
  const missing = [...task.plan.fields].filter(([key, { required }]) => required && task.state[key] === undefined);
  if (missing.length > 0) {
    const keys = missing.map(([key]) => `"${key}"`).join(", ");
    throw new DeepError("invalid_input", `The input lacks ${keys}. Pass it, or give it a default in its schema.`);
  }
  task.update({ _run: newRunRecord() });
  task.update(resetSpending(task.state, task.plan.fields));
  clearOutcome(task);
  await recoverResults(task);
  return jump(task, (await runPhase(task, "beforeAgent")) ?? "model");
}

export async function modelRequest(task: Task): Promise<Next> {
  gatherResults(task);
  if (task.state.stopReason) return "finish";
  if (task.state._run.turns >= task.plan.maxTurns) {
    task.update({ stopReason: "max_turns" });
    return "finish";
  }
  // Counted before the hooks, so that hooks which keep jumping are bounded too.
  task.updateRun({ turns: task.state._run.turns + 1, ...(task.state._run.callKeys && { callKeys: undefined }) });
  const target = await runPhase(task, "beforeModel");
  if (task.state.stopReason) return "finish";
  if (target && target !== "model") return jump(task, target);
  if (task.state.messages.length === 0) {
    throw new DeepError("invalid_input", 'There is nothing to answer. Pass messages, as in { messages: "Hello" }.');
  }

  const { reply, sent, commands } = await callModel(task);
  task.updateRun(offerOf(sent.tools, task.plan));
  task.run.addedTools = addedIn(sent.tools, task.plan.clientTools);
  if (reply) acceptReply(task, reply, answerTools(sent.responseFormat));
  for (const { update } of commands) task.update(update);

  const destinations = commands.flatMap(({ goto }) => goto);
  const asksAgain = destinations.includes("model_request");
  if (reply && !asksAgain && !destinations.includes(END)) {
    return task.plan.hasReview ? "review" : leaveReply(task, reply, afterReply(task.state, task.run));
  }
  return leaveReply(task, reply, jump(task, asksAgain ? "model" : "end"));
}

export async function review(task: Task): Promise<Next> {
  const reply = lastReply(task.state.messages);
  const hasOpenCalls = (): boolean => unansweredCalls(task.state.messages, reply).length > 0;
  const hadOpenCalls = hasOpenCalls();
  const asked = await runPhase(task, "afterModel");
  // As in LangChain, hooks that answer every call and ask for no jump end the run, as a limit on calls does.
  const isAnswered = hadOpenCalls && !hasOpenCalls() && task.state.messages.at(-1)?.type === "tool";
  const target = asked ?? (isAnswered && !task.plan.responseFormat ? "end" : undefined);
  if (target === "model" && !isLimit(task.state.stopReason)) clearOutcome(task);
  return leaveReply(task, reply, target ? jump(task, target) : afterReply(task.state, task.run));
}

export async function finish(task: Task): Promise<Next> {
  if (!task.state.stopReason) task.update({ stopReason: "done" });
  const target = await runPhase(task, "afterAgent", (each) => each !== "end" && !isLimit(task.state.stopReason));
  if (!target) return END;
  clearOutcome(task);
  return jump(task, target);
}

/** Only the tools answer calls, so on any other way out of a reply its open calls are closed. */
function leaveReply(task: Task, reply: Parameters<typeof closeCalls>[1], next: Next): Next {
  if (!Array.isArray(next)) closeCalls(task, reply);
  return next;
}

function clearOutcome(task: Task): void {
  for (const key of ["stopReason", "structuredResponse"]) {
    if (task.state[key] !== undefined) task.update({ [key]: undefined });
  }
}
