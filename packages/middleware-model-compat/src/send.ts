import { classifyModelError, DeepError, errorMessage, isControlFlow, type ModelRequest } from "@deep/core";
import { AIMessage } from "@langchain/core/messages";
import { type Lessons, saveLessons } from "./lessons.js";
import type { Refusal, Rule } from "./rule.js";
import { type Target, targetOf } from "./target.js";

/** Each try needs a new lesson. This bounds a request that has a great many things wrong with it. */
const MAX_MENDS = 6;

/** One rule's part in one request. */
interface Step {
  rule: Rule;
  before: ModelRequest;
  isOn: boolean;
}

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
    const { sent, steps } = applyRules(request, rules, target);
    try {
      const reply = await handler(sent);
      // Only a request that was taken shows that the lessons were right.
      if (mends.length > 0) saveLessons(runtime, target.label, target.lessons);
      for (const mend of mends) announce(mend, target, request);
      // LangChain's handler gives other things too, such as a structured response.
      return AIMessage.isInstance(reply) ? restore(reply, steps, target) : reply;
    } catch (error) {
      if (isControlFlow(error, runtime.signal) || error instanceof DeepError || mends.length === MAX_MENDS) throw error;
      const refusal = { error, kind: classifyModelError(error).kind, message: errorMessage(error), request };
      const mend = findMend(refusal, steps, target);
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
): { sent: ModelRequest; steps: Step[] } {
  let sent = request;
  const steps = rules.map((rule): Step => {
    const before = sent;
    const isOn = !rule.appliesTo || rule.appliesTo(target) || target.lessons.rules.includes(rule.name);
    if (isOn) sent = rule.request?.(before, target) ?? before;
    return { rule, before, isOn };
  });
  return { sent, steps };
}

/** Takes the reply back through the rules, last to first. */
function restore(reply: AIMessage, steps: Step[], target: Target): AIMessage {
  return steps.reduceRight(
    (each, { rule, before, isOn }) => (isOn && rule.reply?.(each, before, target)) || each,
    reply,
  );
}

function findMend(refusal: Refusal, steps: Step[], target: Target): Mend | undefined {
  const { kind, message } = refusal;
  if (kind === "auth" || kind === "rate_limit") return undefined;
  const { lessons } = target;
  for (const { rule, before, isOn } of steps) {
    const wouldHelp = !isOn && rule.refusal?.test(message) && rule.request?.(before, target) !== before;
    const learnt = wouldHelp ? { rules: [...lessons.rules, rule.name] } : rule.learn?.(refusal, target);
    if (learnt) return { rule, lessons: { ...lessons, ...learnt }, message };
  }
  return undefined;
}

function announce({ rule, message }: Mend, { label }: Target, { runtime }: ModelRequest): void {
  runtime.emit({ type: "request_mended", model: label, rule: rule.name, message });
  if (rule.warning) runtime.emit({ type: "warning", source: "model-compat", message: `${rule.warning}: ${message}` });
}
