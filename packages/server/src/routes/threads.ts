import type { RunStatus, ThreadInfo } from "@deep/runs";
import { z } from "zod";
import type { Call } from "../call.js";
import { type Fields, readValues } from "../public-values.js";
import { nothing, parseOrRefuse, Refusal } from "../refusal.js";

export const threadId = z
  .string()
  .regex(/^[\w-][\w.-]{0,127}$/, 'A thread\'s id has up to 128 letters, digits, "_", "-" and "."');

const STATUSES: Record<RunStatus, string> = {
  queued: "busy",
  running: "busy",
  waiting: "interrupted",
  done: "idle",
  stopped: "idle",
  failed: "error",
};

const createBody = z.strictObject({
  thread_id: threadId.optional(),
  if_exists: z.enum(["raise", "do_nothing"]).default("raise"),
  metadata: nothing,
});

export async function create({ runs, where: { userId }, body }: Call): Promise<Response> {
  const { thread_id = crypto.randomUUID(), if_exists } = parseOrRefuse(createBody, body);
  const where = { userId, threadId: thread_id };
  if (if_exists === "raise" && (await runs.get(where))) throw new Refusal(409, "A thread with this id exists already.");
  return Response.json(threadOf(await runs.create(where)));
}

const searchBody = z.strictObject({
  limit: z.int().min(1).max(1000).default(10),
  offset: z.int().min(0).default(0),
  sort_by: z.literal("updated_at").optional(),
  sort_order: z.literal("desc").optional(),
  metadata: nothing,
});

export async function search({ runs, where: { userId }, body }: Call): Promise<Response> {
  const { limit, offset } = parseOrRefuse(searchBody, body);
  return Response.json((await runs.list({ userId, limit, offset })).map(threadOf));
}

export async function get(call: Call): Promise<Response> {
  const thread = threadOf(await infoOf(call));
  return Response.json({ ...thread, values: await readValues(call) });
}

export async function remove({ runs, where }: Call): Promise<Response> {
  await runs.deleteThread(where);
  return new Response(null, { status: 204 });
}

/** `useStream` rejoins a thread if `next` is not empty. So that follows the run's status, whatever step is saved. */
export async function getState(call: Call): Promise<Response> {
  // In this order, a run that ends between the two is still rejoined.
  const info = await infoOf(call);
  const values = await readValues(call);
  const isGoing = info.status === "queued" || info.status === "running" || info.status === "waiting";
  return Response.json({
    values,
    next: isGoing ? ["agent"] : [],
    tasks: isGoing ? [{ id: "agent", name: "agent", interrupts: info.interrupts }] : [],
    metadata: metadataOf(info),
    checkpoint: { thread_id: info.threadId, checkpoint_ns: "", checkpoint_id: null, checkpoint_map: null },
    parent_checkpoint: null,
    created_at: null,
  });
}

/** Clients get no checkpoints. `useStream` asks for them at each load, and does without. */
export async function getHistory(call: Call): Promise<Response> {
  await infoOf(call);
  return Response.json([]);
}

/** A thread has one run at a time, so the run's id is not looked at. A page that was reloaded does not know it. */
export async function stop(call: Call): Promise<Response> {
  await infoOf(call);
  await call.runs.stop(call.where);
  return new Response(null, { status: 204 });
}

async function infoOf({ runs, where }: Call): Promise<ThreadInfo> {
  const info = await runs.get(where);
  if (!info) throw new Refusal(404, "There is no such thread.");
  return info;
}

function threadOf(info: ThreadInfo): Fields {
  return {
    thread_id: info.threadId,
    created_at: info.createdAt,
    updated_at: info.updatedAt,
    state_updated_at: info.updatedAt,
    status: STATUSES[info.status],
    metadata: metadataOf(info),
    values: {},
    interrupts: info.interrupts.length > 0 ? { agent: info.interrupts } : {},
  };
}

function metadataOf({ title, status, error }: ThreadInfo): Fields {
  return { title, status, error: error?.message };
}
