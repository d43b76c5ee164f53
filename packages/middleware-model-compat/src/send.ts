import { classifyModelError, DeepError, errorMessage, isControlFlow, type ModelRequest } from "@deep/core";
import { AIMessage } from "@langchain/core/messages";
import { type Lessons, saveLessons } from "./lessons.js";
import type { Refusal, Rule } from "./rule.js";
import { type Target, targetOf } from "./target.js";

/** Each try needs a new lesson. This bounds a request that has a great many things wrong with it. */
const MAX_MENDS = 6;

interface Mend {
  rule: Rule;
  lessons: Lessons;
  message: string;
}

/** Sends a request under the rules for its model. After a refusal that a rule knows, it tries again. */
export async function send(
  request: ModelRequest,
  rules: readonly Rule[],
  handler: (request: ModelRequest) => Promise<AIMessage>,
): Promise<AIMessage> {
  const { runtime } = request;
  let target = await targetOf(request);
  const mends: Mend[] = [];
  for (;;) {
    const { sent, restore } = applyRules(request, rules, target);
    try {
      const reply = await handler(sent);
      // Only a request that was taken shows that the lessons were right.
      if (mends.length > 0) saveLessons(runtime, target.label, target.lessons);
      for (const mend of mends) announce(mend, target, request);
      // LangChain's handler gives other things too, such as a structured response.
      return AIMessage.isInstance(reply) ? restore(reply) : reply;
    } catch (error) {
      if (isControlFlow(error, runtime.signal) || error instanceof DeepError || mends.length === MAX_MENDS) throw error;
      const refusal = { error, kind: classifyModelError(error).kind, message: errorMessage(error), request, sent };
      const mend = findMend(refusal, rules, target);
      if (!mend) throw error;
      mends.push(mend);
      target = { ...target, lessons: mend.lessons };
    }
  }
}

function applyRules(
  request: ModelRequest,
  rules: readonly Rule[],
  target: Target,
): { sent: ModelRequest; restore: (reply: AIMessage) => AIMessage } {
  const steps: { rule: Rule; before: ModelRequest }[] = [];
  let sent = request;
  for (const rule of rules) {
    if (!isOn(rule, target)) continue;
    steps.push({ rule, before: sent });
    sent = rule.request?.(sent, target) ?? sent;
  }
  return {
    sent,
    restore: (reply) =>
      steps.reduceRight((each, { rule, before }) => rule.reply?.(each, before, target) ?? each, reply),
  };
}

function isOn({ name, appliesTo }: Rule, target: Target): boolean {
  return !appliesTo || appliesTo(target) || target.lessons.rules.includes(name);
}

function findMend(refusal: Refusal, rules: readonly Rule[], target: Target): Mend | undefined {
  const { kind, message, sent } = refusal;
  if (kind === "auth" || kind === "rate_limit") return undefined;
  const { lessons } = target;
  for (const rule of rules) {
    const wouldHelp = !isOn(rule, target) && rule.refusal?.test(message) && rule.request?.(sent, target) !== sent;
    const learnt = wouldHelp ? { rules: [...lessons.rules, rule.name] } : rule.learn?.(refusal, target);
    if (learnt) return { rule, lessons: { ...lessons, ...learnt }, message };
  }
  return undefined;
}

function announce({ rule, message }: Mend, { label }: Target, { runtime }: ModelRequest): void {
  runtime.emit({ type: "request_mended", model: label, rule: rule.name, message });
  if (rule.warning) runtime.emit({ type: "warning", source: "model-compat", message: `${rule.warning}: ${message}` });
}
