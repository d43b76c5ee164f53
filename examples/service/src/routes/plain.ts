import { DeepError } from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import type { PendingInterrupt, Receipt, RunEvent, Runs, StatusEvent, Where } from "@deep/runs";
import type { BaseMessage } from "@langchain/core/messages";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import type { SignedIn } from "../tokens.js";
import { parse, whereOf } from "./parse.js";

const MAX_BODY_BYTES = 1024 * 1024;
const BUSY_TIMEOUT_MS = 30_000;
const RUN_FAILED = { code: "run_failed", message: "The run failed. POST to /resume to go on from its last good step." };

/** With an `id`, a message that is sent twice runs once. */
const message = z.strictObject({ text: z.string().min(1), id: z.string().min(1).max(128).optional() });
const approval = z.strictObject({ id: z.string().regex(/^[0-9a-f]{32}$/), decisions: z.array(z.unknown()) });
const answer = z.strictObject({ id: approval.shape.id, text: z.string().min(1) });

type Standing = Pick<StatusEvent, "status" | "interrupts" | "stopReason" | "error">;

/** Routes that are easy to call with curl: each post takes its turn on the thread, and streams the run that it began. */
export function plainRoutes(runs: Runs): Hono<SignedIn> {
  const app = new Hono<SignedIn>().use(bodyLimit({ maxSize: MAX_BODY_BYTES }));

  app.get("/:name", async (context) => {
    const where = whereOf(context);
    const info = await runs.get(where);
    if (!info) throw new HTTPException(404, { message: "You have no such thread." });
    const { values } = await runs.agent.getState(await runs.configOf(where));
    const messages = (values.messages ?? []).map(({ type, text }: BaseMessage) => ({ type, text }));
    return context.json({ messages, approvals: info.interrupts.map(approvalOf), stopReason: values.stopReason });
  });

  app.post("/:name/messages", async (context) => {
    const { text, id } = await bodyOf(context, message);
    return streamRun(context, async (where) => {
      // The prefix keeps a client from naming a message that is not its own.
      const receipt = await runs.send(where, text, { id: id && `user-${id}` });
      return receipt.isRepeat ? runs.resume(where) : receipt;
    });
  });

  app.post("/:name/approvals", async (context) => {
    const { id, decisions } = await bodyOf(context, approval);
    return streamRun(context, (where) => runs.answer(where, id, { decisions }));
  });

  app.post("/:name/answers", async (context) => {
    const { id, text } = await bodyOf(context, answer);
    return streamRun(context, (where) => runs.answer(where, id, text));
  });

  app.post("/:name/resume", (context) => streamRun(context, (where) => runs.resume(where)));

  /** The run goes on if the client leaves, and the thread has its result. */
  function streamRun(context: Context<SignedIn>, begin: (where: Where) => Promise<Receipt>): Response {
    const where = whereOf(context);
    return streamSSE(context, async (stream) => {
      const send = (event: string, data: unknown): Promise<void> =>
        stream.writeSSE({ event, data: JSON.stringify(data) });
      const left = new AbortController();
      stream.onAbort(() => left.abort());
      try {
        await waitForTurn(runs, where);
        const { after } = await begin(where);
        // A repeated message, or a resume with nothing left to do, begins no run.
        const info = await runs.get(where);
        if (info?.lastSeq === after && isAtRest(info)) return await sendEnding({ ...info, error: undefined }, send);

        for await (const event of runs.watch(where, { after, signal: left.signal })) {
          if (event.type === "status" && isAtRest(event)) return await sendEnding(event, send);
          const text = textOf(event);
          if (text) await send("text", text);
        }
        await send("error", RUN_FAILED);
      } catch (error) {
        await send("error", describe(error));
      }
    });
  }

  return app;
}

async function bodyOf<Value>(context: Context, schema: z.ZodType<Value>): Promise<Value> {
  return parse(schema, await context.req.json().catch(() => undefined));
}

function isAtRest({ status }: Standing): boolean {
  return status !== "queued" && status !== "running";
}

async function waitForTurn(runs: Runs, where: Where): Promise<void> {
  const info = await runs.get(where);
  if (!info || isAtRest(info)) return;
  for await (const event of runs.watch(where, { after: info.lastSeq, signal: AbortSignal.timeout(BUSY_TIMEOUT_MS) })) {
    if (event.type === "status" && isAtRest(event)) return;
  }
  throw new DeepError("thread_busy", "The thread has a run going. Try again when it has ended.");
}

/** A piece of the top agent's reply. */
function textOf(event: RunEvent): unknown {
  if (event.type === "status" || event.method !== "messages") return undefined;
  const { namespace, node, data } = event.params;
  const delta = fieldsOf(fieldsOf(data).delta);
  return namespace.length === 1 && node === "model_request" && delta.type === "text-delta" ? delta.text : undefined;
}

async function sendEnding(standing: Standing, send: (event: string, data: unknown) => Promise<void>): Promise<void> {
  const { status, interrupts, stopReason, error } = standing;
  if (status === "failed") return send("error", RUN_FAILED);
  if (error) return send("error", { code: "invalid_decisions", message: error.message });
  for (const interrupt of interrupts) await send("approval", approvalOf(interrupt));
  await send("end", { stopReason });
}

function approvalOf({ id, value }: PendingInterrupt): object {
  return { id, ...fieldsOf(value) };
}

/** A client hears what it can put right. Anything else may hold our secrets, and goes to our log. */
function describe(error: unknown): { code: string; message: string } {
  if (error instanceof DeepError) {
    const { code, message } = error;
    if (code === "thread_not_found") return { code: RUN_FAILED.code, message };
    if (["thread_busy", "nothing_to_resume", "queue_full", "too_many_threads"].includes(code)) return { code, message };
  }
  console.error(error);
  return RUN_FAILED;
}
