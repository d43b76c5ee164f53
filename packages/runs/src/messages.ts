import { DeepError } from "@deep/core";
import { clip, type Steps, type Transaction, type WorkerDatabase } from "@deep/core/kit";
import { HumanMessage, type MessageContent } from "@langchain/core/messages";
import type { Limits } from "./options.js";
import type { Thread } from "./threads.js";
import type { Message } from "./types.js";

// A message is "waiting" until a run starts on it, then "taken", and "logged" once the thread's log is known to have it.
// Then its content goes, and its id stays to tell a repeat by.

const MAX_TITLE_LENGTH = 80;

interface MessageRow {
  id: string;
  content: string;
}

export function titleOf(content: MessageContent): string {
  const { text } = new HumanMessage({ content });
  return clip(text.slice(0, 1000).replaceAll(/\s+/g, " ").trim(), MAX_TITLE_LENGTH, "…");
}

/** Returns false if the thread has had a message with this id. */
export function* addMessage(transaction: Transaction, thread: Thread, { id, content }: MessageRow): Steps<boolean> {
  const added = yield* transaction.query(
    `insert into run_messages (thread, id, user_id, position, stage, content)
    values ($1, $2, $3, (select coalesce(max(position), 0) + 1 from run_messages where thread = $1), 'waiting', $4)
    on conflict do nothing returning id`,
    [thread.id, id, thread.where.userId, content],
  );
  return added.length > 0;
}

/** Throws `queue_full` if too many messages wait now. Those of a stopped thread wait for nobody, and do not count. */
export function* checkQueue(transaction: Transaction, userId: string, limits: Limits): Steps<void> {
  const [waiting] = yield* transaction.query<{ of_all: number; of_user: number }>(
    `select cast(count(*) as integer) as of_all, cast(count(*) filter (where message.user_id = $1) as integer) as of_user
    from run_messages message join run_threads owner on owner.id = message.thread
    where stage = 'waiting' and status <> 'stopped'`,
    [userId],
  );
  const advice = "This one was not sent. Try again when a run has ended.";
  if (waiting && waiting.of_user > limits.maxQueuedPerUser) {
    throw new DeepError("queue_full", `A user may have ${limits.maxQueuedPerUser} messages waiting. ${advice}`);
  }
  if (waiting && waiting.of_all > limits.maxQueued) {
    throw new DeepError("queue_full", `Too many messages are waiting. ${advice}`);
  }
}

/** The input of the thread's run, oldest first. A run that is new takes all that wait. */
export function* takeMessages(transaction: Transaction, { id, details }: Thread): Steps<Message[]> {
  if (!details.isUnfinished) {
    yield* transaction.query("update run_messages set stage = 'taken' where thread = $1 and stage = 'waiting'", [id]);
  }
  const select = "select id, content from run_messages where thread = $1 and stage = 'taken' order by position";
  return (yield* transaction.query<MessageRow>(select, [id])).map(messageOf);
}

export function* markLogged(transaction: Transaction, { id }: Thread, messageIds: Iterable<string>): Steps<void> {
  for (const messageId of messageIds) {
    const update = "update run_messages set stage = 'logged', content = null where thread = $1 and id = $2";
    yield* transaction.query(update, [id, messageId]);
  }
}

export function* waitingIds(transaction: Transaction, { id }: Thread): Steps<string[]> {
  const select = "select id from run_messages where thread = $1 and stage = 'waiting'";
  return (yield* transaction.query<{ id: string }>(select, [id])).map((row) => row.id);
}

export async function unloggedMessages(database: WorkerDatabase, { id }: Thread): Promise<Message[]> {
  const select = "select id, content from run_messages where thread = $1 and stage <> 'logged' order by position";
  return (await database.query<MessageRow>(select, [id])).map(messageOf);
}

function messageOf({ id, content }: MessageRow): Message {
  return { id, content: JSON.parse(content) };
}
