import { isDeepStrictEqual } from "node:util";
import type { ElicitationSchema, PermissionOption } from "@agentclientprotocol/sdk";
import { DeepError, errorMessage } from "@deep/core";
import { clip, fieldsOf } from "@deep/core/kit";
import type { Editor } from "./editor.js";
import { type Action, type Approval, type Pause, questionOf } from "./pauses.js";
import type { Calls } from "./view/calls.js";

/** The thread still waits after this, and `/continue` asks again. */
const ANSWER_TIMEOUT_MS = 7 * 24 * 3_600_000;
const MAX_LABEL_LENGTH = 200;

interface Decision {
  type: "approve" | "reject";
  remember?: "thread";
}

interface Choice extends Omit<PermissionOption, "optionId"> {
  decision: Decision;
}

interface Setting {
  editor: Editor;
  calls: Calls;
  /** Of the agent or subagent that asks. */
  namespace: string[];
  /** The calls that the person has allowed always, since the run paused. `askPermission` adds to it. */
  remembered: Action[];
  signal: AbortSignal;
}

/** Gets a decision on each call of an approval, one at a time. `undefined` if the editor cancelled a request. */
export async function askPermission(
  { value: { actionRequests, reviewConfigs } }: Pause<Approval>,
  setting: Setting,
): Promise<Decision[] | undefined> {
  const decisions: Decision[] = [];
  const { remembered } = setting;
  for (const [index, action] of actionRequests.entries()) {
    const choices = choicesFor(action, reviewConfigs[index]?.allowedDecisions ?? []);
    // The middleware learns of "always" only when the run goes on, so it cannot spare the calls that wait already.
    const isSpared = remembered.some((earlier) => covers(earlier, action));
    const decision = isSpared ? { type: "approve" as const } : await choose(action, choices, setting);
    if (!decision) return undefined;
    if ("remember" in decision) remembered.push(action);
    decisions.push(decision);
  }
  return decisions;
}

function choicesFor({ name, always }: Action, allowed: string[]): Choice[] {
  const choices: Choice[] = [];
  if (allowed.includes("approve")) choices.push({ kind: "allow_once", name: "Allow", decision: { type: "approve" } });
  if (always) {
    const label = `Always allow, in this session, ${clip(always.description, MAX_LABEL_LENGTH)}`;
    choices.push({ kind: "allow_always", name: label, decision: { type: "approve", remember: "thread" } });
  }
  if (allowed.includes("reject")) choices.push({ kind: "reject_once", name: "Reject", decision: { type: "reject" } });
  if (choices.length > 0) return choices;
  const reason = `An editor can only approve or reject, and ${name} allows only: ${allowed.join(", ")}.`;
  throw new DeepError("invalid_options", reason);
}

function covers(earlier: Action, { name, args, always }: Action): boolean {
  // A subagent's own gate may offer less for the same tool.
  if (earlier.name !== name || earlier.always?.covers !== always?.covers) return false;
  return always?.covers === "tool" || isDeepStrictEqual(earlier.args, args);
}

async function choose(action: Action, choices: Choice[], setting: Setting): Promise<Decision | undefined> {
  const { editor, calls, namespace, signal } = setting;
  const options = choices.map(({ kind, name }) => ({ optionId: kind, kind, name }));
  const request = { sessionId: editor.sessionId, toolCall: await calls.propose(action, namespace), options };
  const { outcome } = await editor
    .request("session/request_permission", request, { timeoutMs: ANSWER_TIMEOUT_MS, signal })
    .catch((cause: unknown) => {
      throw unanswered(action.name, errorMessage(cause));
    });
  if (outcome.outcome === "cancelled") return undefined;
  const choice = choices.find(({ kind }) => kind === outcome.optionId);
  if (!choice) throw unanswered(action.name, `It chose "${outcome.optionId}", which was not offered.`);
  return choice.decision;
}

function unanswered(tool: string, reason: string): DeepError {
  return new DeepError("no_decision", `The editor gave no decision on ${tool}, so it did not run. ${reason}`);
}

/** The person's answer. `undefined` if the editor has no forms, or the form was dismissed, left empty or failed. */
export async function askInForm(pause: Pause, editor: Editor, signal: AbortSignal): Promise<string | undefined> {
  if (!editor.capabilities.elicitation?.form) return undefined;
  const { question: message, choices = [] } = questionOf(pause);
  const properties: ElicitationSchema["properties"] = {
    ...(choices.length > 0 && { choice: { type: "string", title: "Choice", enum: choices } }),
    answer: { type: "string", title: choices.length > 0 ? "Or in your own words" : "Answer" },
  };
  const requestedSchema = { type: "object" as const, properties };
  const form = { mode: "form" as const, sessionId: editor.sessionId, message, requestedSchema };
  const response = await editor
    .request("elicitation/create", form, { timeoutMs: ANSWER_TIMEOUT_MS, signal })
    .catch(() => signal.throwIfAborted());
  if (response?.action !== "accept") return undefined;
  const { choice, answer } = fieldsOf(response.content);
  return [choice, answer].filter((part) => typeof part === "string" && part.trim() !== "").join("\n") || undefined;
}

export function showQuestion(pause: Pause, editor: Editor): Promise<void> {
  const { question, choices = [] } = questionOf(pause);
  const list = choices.map((choice) => `- ${choice}`).join("\n");
  return editor.say([question, list, "Your next message is the answer."].filter(Boolean).join("\n\n"));
}
