import { resolve } from "node:path";
import { checkOptions, defineMiddleware, type Invocation, type Middleware, type Runtime } from "@deep/core";
import { AIMessage } from "@langchain/core/messages";
import { z } from "zod";
import { describeInput, describeReply, describeResult, describeThrow } from "./describe.js";
import { LogFile } from "./log-file.js";
import type { RunRecord } from "./record.js";
import { RunLog, startClock } from "./run-log.js";

export interface LoggerOptions {
  /** The file to append to. It is made if need be, with its folders, for its owner alone. */
  path: string;
  /** Whether records have `content`: texts, arguments, results and errors. Default `true`. */
  includeContent?: boolean;
  /** Gets a copy of each record, and gives what to write, or `null` for nothing. After a throw, no content is written. */
  redact?: (record: RunRecord) => RunRecord | null;
  /** Long strings are cut to fit. Default 65,536, and at least 4,096. */
  maxRecordBytes?: number;
  /** How much may wait for the disk before records are dropped. Default 16 MiB. */
  maxQueueBytes?: number;
}

const size = z
  .int()
  .min(4096)
  .max(2 ** 28)
  .optional();
const optionsSchema = z.strictObject({
  path: z.string().min(1),
  includeContent: z.boolean().optional(),
  redact: z.function().optional(),
  maxRecordBytes: size,
  maxQueueBytes: size,
});

/** Writes every run, model call, tool call and event to a JSON Lines file. A failure to write is a warning. */
export function createLoggerMiddleware(options: LoggerOptions): Middleware {
  checkOptions("createLoggerMiddleware", optionsSchema, options);
  const { path, includeContent = true, redact, maxRecordBytes = 65_536, maxQueueBytes = 16 * 2 ** 20 } = options;
  const file = new LogFile(resolve(path), maxQueueBytes);
  const logs = new WeakMap<Invocation, RunLog>();

  /** Any hook may be the first, since a resumed run starts where it stopped. */
  function logOf(runtime: Runtime): RunLog {
    const known = logs.get(runtime.invocation);
    if (known) return known.enter(runtime);
    const log = new RunLog(file, { includeContent, redact, maxRecordBytes }, runtime);
    logs.set(runtime.invocation, log);
    runtime.invocation.onEnd((outcome) => log.end(outcome));
    log.write({ type: "run_start" }, runtime);
    return log;
  }

  return defineMiddleware({
    name: "logger",
    onError: "warn",

    beforeAgent: ({ messages }, runtime) => logOf(runtime).write(describeInput(messages), runtime),

    onEvent({ type, agent: _agent, threadId: _threadId, ...content }, runtime) {
      logOf(runtime).write({ type: "event", event: type, content }, runtime);
    },

    onUsage(reply, runtime) {
      const log = logOf(runtime);
      const heard = log.heardReplies.get(runtime.idempotencyKey);
      if (heard) heard.push(reply);
      else log.write(describeReply(reply), runtime);
    },

    async wrapModelCall(request, handler) {
      const { runtime } = request;
      const [log, elapsedMs] = [logOf(runtime), startClock()];
      const heard: AIMessage[] = [];
      log.setFinish(undefined, runtime);
      log.heardReplies.set(runtime.idempotencyKey, heard);
      const writeOthers = (reply?: AIMessage): void => {
        log.heardReplies.delete(runtime.idempotencyKey);
        for (const other of heard) if (!isSameReply(other, reply)) log.write(describeReply(other), runtime);
      };

      const reply = await handler(request).catch((thrown: unknown) => {
        const { status, error } = describeThrow(thrown, runtime.signal);
        writeOthers();
        log.write({ type: "model_call", status, durationMs: elapsedMs(), content: { error } }, runtime);
        throw thrown;
      });
      writeOthers(reply);
      if (AIMessage.isInstance(reply)) log.write(describeReply(reply, elapsedMs()), runtime);
      return reply;
    },

    async wrapToolCall(request, handler) {
      const { runtime, toolCall } = request;
      const [log, elapsedMs] = [logOf(runtime), startClock()];
      const write = ({ status, ...outcome }: ReturnType<typeof describeResult | typeof describeThrow>): void => {
        const { id: toolCallId, name: tool, args } = toolCall;
        const content = { args, ...outcome };
        log.write({ type: "tool_call", status, tool, toolCallId, durationMs: elapsedMs(), content }, runtime);
      };

      const result = await handler(request).catch((thrown: unknown) => {
        write(describeThrow(thrown, runtime.signal));
        throw thrown;
      });
      write(describeResult(result, toolCall));
      return result;
    },

    async afterAgent({ stopReason }, runtime) {
      const log = logOf(runtime);
      log.setFinish({ stopReason }, runtime);
      // LangChain's `createAgent` never calls `onEnd`.
      if (runtime.agent.loop === "langchain") await log.end({});
    },
  });
}

/** A later middleware may have returned a copy. */
function isSameReply({ id, usage_metadata: usage }: AIMessage, other: AIMessage | undefined): boolean {
  return id === other?.id || (usage !== undefined && usage === other?.usage_metadata);
}
