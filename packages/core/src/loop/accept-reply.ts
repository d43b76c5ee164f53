import { AIMessage, type BaseMessage, HumanMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import { DeepError, errorMessage } from "../errors.js";
import { classifyReply } from "../model/classify-reply.js";
import { withToolCalls } from "../model/edit-calls.js";
import type { AnswerTool } from "../model/response-format.js";
import { whyUnstorableInMessage } from "../state/storable.js";
import { errorResult } from "../tools/results.js";
import * as prompt from "./prompt.js";
import type { Task } from "./task.js";

const MAX_CUT_OFFS = 3;
const MAX_BAD_ANSWERS = 3;
/** Arguments lie in a call, which lies in a list. */
const ARGUMENTS_DEPTH = 2;
/** The `lc_source` of each message by which the loop asks the model to answer again. */
const REMINDERS = { badAnswer: "response_format", noAnswer: "no_answer" };

/** Logs a reply, and answers at once those of its calls that will not run. */
export function acceptReply(task: Task, received: AIMessage, answerTools: AnswerTool[]): void {
  const { tool_calls: asked = [], invalid_tool_calls: invalid = [] } = received;
  // Providers' clients leave malformed calls out of a request, which would leave their results without a call.
  const malformed = invalid.map(withoutArguments);
  const accepted = asked.filter(({ args }) => !whyUnstorableInMessage(args, ARGUMENTS_DEPTH));
  const unsafe = asked.filter((call) => !accepted.includes(call)).map(withoutArguments);
  const calls = [...malformed, ...unsafe, ...accepted];
  const reply = calls.length > accepted.length ? withToolCalls(received, calls) : received;
  const ending = classifyReply(reply);
  const { cutOffs, isAskingAgain } = task.state._run;
  task.update({ messages: [reply] });
  task.updateRun({ cutOffs: 0, isAskingAgain: undefined });

  const refuseCalls = (reason: string): void =>
    task.update({ messages: calls.map((call) => errorResult(call, reason)) });
  switch (ending) {
    case "length":
    case "window":
      refuseCalls(prompt.CUT_OFF);
      task.updateRun({ cutOffs: cutOffs + 1 });
      if (calls.length === 0 || cutOffs + 1 >= MAX_CUT_OFFS) task.update({ stopReason: "length" });
      return;
    case "refused":
      refuseCalls(prompt.REFUSED);
      return task.update({ stopReason: "refused" });
    case "empty":
    case "failed":
      refuseCalls(prompt.BROKE_OFF);
      if (isAskingAgain) return task.update({ stopReason: "no_answer" });
      task.updateRun({ isAskingAgain: true });
      // The same request would get the same nothing from a model that does not sample.
      if (calls.length === 0) task.update({ messages: [reminder(prompt.NO_ANSWER[ending], REMINDERS.noAnswer)] });
      return;
    case "paused":
    case "complete":
      task.update({ messages: malformed.map((call) => errorResult(call, prompt.malformedArguments(call.name))) });
      task.update({ messages: unsafe.map((call) => errorResult(call, prompt.unsafeArguments(call.name))) });
      if (answerTools.length > 0 && ending === "complete") acceptAnswer(task, reply, { answerTools, calls: accepted });
  }
}

function withoutArguments({ id, name = "" }: { id?: string; name?: string }): ToolCall {
  return { type: "tool_call", id, name, args: {} };
}

/** Whether the loop itself has asked the model to answer again. */
export function isReminder(message: BaseMessage): boolean {
  return Object.values(REMINDERS).some((source) => source === message.additional_kwargs.lc_source);
}

function reminder(content: string, source: string): HumanMessage {
  return new HumanMessage({ content, additional_kwargs: { lc_source: source } });
}

function acceptAnswer(
  task: Task,
  reply: AIMessage,
  { answerTools, calls }: { answerTools: AnswerTool[]; calls: ToolCall[] },
): void {
  if (!reply.tool_calls?.length) return acceptProse(task, reply, answerTools);
  for (const call of calls) {
    const tool = answerTools.find(({ name }) => name === call.name);
    if (!tool) continue;
    if (reply.tool_calls.length > 1) {
      task.update({ messages: [errorResult(call, prompt.ANSWER_ALONE)] });
      continue;
    }
    try {
      const structuredResponse = tool.parse(call.args);
      const result = new ToolMessage({ tool_call_id: call.id ?? "", name: call.name, content: prompt.ANSWER_ACCEPTED });
      // A run's last message is its answer, with or without a response format.
      task.update({ structuredResponse, messages: [result, new AIMessage(JSON.stringify(call.args))] });
    } catch (error) {
      askAgain(task, errorResult(call, prompt.badAnswer(errorMessage(error))), errorMessage(error));
    }
  }
}

function acceptProse(task: Task, { text }: AIMessage, answerTools: AnswerTool[]): void {
  for (const tool of answerTools) {
    try {
      const answer: unknown = JSON.parse(text);
      if (!whyUnstorableInMessage(answer)) return task.update({ structuredResponse: tool.parse(answer) });
    } catch {
      // It is prose after all, or JSON for another of the formats.
    }
  }
  const content = prompt.answerReminder(answerTools.map(({ name }) => name));
  askAgain(task, reminder(content, REMINDERS.badAnswer), `It answered in text: ${errorMessage(text)}`);
}

function askAgain(task: Task, message: BaseMessage, problem: string): void {
  const badAnswers = task.state._run.badAnswers + 1;
  if (badAnswers >= MAX_BAD_ANSWERS) {
    throw new DeepError(
      "invalid_response",
      `${badAnswers} answers of the model did not fit responseFormat. ${problem}`,
    );
  }
  task.update({ messages: [message] });
  task.updateRun({ badAnswers });
}
