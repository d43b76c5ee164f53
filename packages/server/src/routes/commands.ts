import type { SendOptions } from "@deep/runs";
import type { CommandResponse } from "@langchain/protocol";
import { z } from "zod";
import type { Call } from "../call.js";
import { messagesOf } from "../public-values.js";
import { nothing, parseOrRefuse, Refusal, refusalOf } from "../refusal.js";
import { type UserMessage, userMessage } from "../user-message.js";

type Success = Pick<CommandResponse, "result" | "meta">;
type Command = (call: Call, params: unknown) => Promise<Success>;

const TURN_TIMEOUT_MS = 30_000;

const COMMANDS = new Map<string, Command>([
  ["run.start", startRun],
  ["input.inject", injectInput],
  ["input.respond", respond],
]);

const commandBody = z.strictObject({ id: z.int().min(0), method: z.string(), params: z.unknown() });

export async function runCommand(call: Call): Promise<Response> {
  const { id, method, params } = parseOrRefuse(commandBody, call.body);
  // A message can take a while to check, and the next must not overtake it. After the wait, it goes ahead anyway.
  const lease = await call.commandLock.acquire(JSON.stringify(call.where), { timeoutMs: TURN_TIMEOUT_MS });
  try {
    const command = COMMANDS.get(method);
    const known = [...COMMANDS.keys()].join(", ");
    if (!command) throw new Refusal(400, `The commands are: ${known}.`, { code: "unknown_command" });
    return Response.json({ type: "success", id, ...(await command(call, params)) } satisfies CommandResponse);
  } catch (error) {
    const refusal = refusalOf(error);
    // The SDK tries again after a 429 or a 503. Any other refusal it expects in a 200, and shows its message.
    if (!refusal || refusal.retryAfterSeconds) throw error;
    return Response.json(refusal.toBody(id));
  } finally {
    await lease?.release();
  }
}

/** The SDK repeats the thread's id here. Only the one in the path counts. */
const config = z.strictObject({ configurable: z.strictObject({ thread_id: z.string() }).partial() }).partial();
const namespace = z.array(z.string());

const oneMessage = z.preprocess(
  (given) => (Array.isArray(given) ? given : [given]),
  z.tuple([userMessage], "Expected one message"),
);

const strategy = z.enum(["rollback", "interrupt", "enqueue", "reject"]).optional();

const startParams = z.strictObject({
  assistant_id: z.string().optional(),
  input: z.strictObject({ messages: oneMessage }).nullable(),
  multitask_strategy: strategy,
  // The spelling of older SDKs.
  multitaskStrategy: strategy,
  config: config.optional(),
  metadata: nothing,
});

async function startRun(call: Call, params: unknown): Promise<Success> {
  const { runs, where } = call;
  const { input, multitask_strategy, multitaskStrategy = multitask_strategy } = parseOrRefuse(startParams, params);
  if (multitaskStrategy === "reject") {
    const { status } = (await runs.get(where)) ?? {};
    if (status === "queued" || status === "running") throw new Refusal(409, "The thread has a run going.");
  }
  if (input) await send(call, input.messages[0], multitaskStrategy === "enqueue" ? "end" : "next");
  else await resume(call);
  // The SDK stops a run only if it was given an id for it.
  return { result: { run_id: crypto.randomUUID() } };
}

async function resume({ runs, where }: Call): Promise<void> {
  const { status } = (await runs.get(where)) ?? {};
  // No run would start, and the client would wait for its end.
  if (status === "done" || status === "waiting") throw new Refusal(409, "The thread has no stopped or failed run.");
  await runs.resume(where);
}

const injectParams = z.strictObject({ namespace: namespace.max(0), message: userMessage });

async function injectInput(call: Call, params: unknown): Promise<Success> {
  await send(call, parseOrRefuse(injectParams, params).message, "next");
  return { result: {} };
}

/** Runs ignore a message whose id they know. That is a success only if this is the same message, sent again. */
async function send({ runs, where }: Call, { id, content }: UserMessage, when: SendOptions["when"]): Promise<void> {
  if (id !== undefined) {
    // In this order, a message that enters the log between the two is still found.
    const unlogged = await runs.unlogged(where);
    const { values } = await runs.agent.getState(await runs.configOf(where));
    const earlier = [...unlogged, ...messagesOf(values)].find((message) => message.id === id);
    if (earlier && JSON.stringify(earlier.content) !== JSON.stringify(content)) {
      throw new Refusal(409, "Another message of this thread has that id. A message cannot be replaced.");
    }
  }
  await runs.send(where, content, { id, when });
}

const answer = z.strictObject({
  interrupt_id: z.string(),
  response: z.json(),
  namespace: namespace.optional(),
});
const unused = { config: config.optional(), metadata: nothing };
const oneAnswer = answer.extend(unused);
const manyAnswers = z.strictObject({ responses: z.array(answer).min(1).max(100), ...unused });

async function respond({ runs, where }: Call, params: unknown): Promise<Success> {
  const isMany = typeof params === "object" && params !== null && "responses" in params;
  const answers = isMany ? parseOrRefuse(manyAnswers, params).responses : [parseOrRefuse(oneAnswer, params)];

  // Checked together first, so that a refusal leaves all of them unanswered.
  const open = new Set((await runs.get(where))?.interrupts.map(({ id }) => id));
  if (!answers.every(({ interrupt_id }) => open.delete(interrupt_id))) {
    throw new Refusal(409, "The thread is not waiting for that answer.", { code: "no_such_interrupt" });
  }
  let after = 0;
  for (const { interrupt_id, response } of answers) ({ after } = await runs.answer(where, interrupt_id, response));
  // One of a page's two streams may lag. By this the SDK tells a late copy of a question from one that is asked again.
  return { result: {}, meta: { applied_through_seq: after } };
}
