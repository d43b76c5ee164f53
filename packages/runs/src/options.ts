import { checkOptions, DeepError, errorMessage, isDeepAgent, optionKinds } from "@deep/core";
import { pricesSchema } from "@deep/core/kit";
import { z } from "zod";
import type { RunLimits, RunsOptions, Where } from "./types.js";

export type Limits = Required<RunLimits>;

/** The options, with their defaults. Its `onError` never throws. */
export type Settings = RunsOptions & Required<Pick<RunsOptions, "keepEventsMs" | "onError">> & { limits: Limits };

const count = z.int().positive();

const limitsSchema = z.strictObject({
  maxRunning: z.int().nonnegative().default(50),
  maxRunningPerUser: count.default(5),
  maxQueued: count.default(10_000),
  maxQueuedPerUser: count.default(100),
  maxThreadsPerUser: count.default(10_000),
  maxAttempts: count.default(5),
  maxMessageBytes: count.default(16 * 1024 * 1024),
});

const optionsSchema = z.strictObject({
  agent: z.custom(isDeepAgent, "Expected an agent that Deep's createAgent or createDeepAgent built"),
  storage: optionKinds.having("connectWorker", "what openSqlite or openPostgres gives"),
  inbox: optionKinds.having("cancel", "what createInbox gives").optional(),
  context: z.function().optional(),
  limits: limitsSchema.optional(),
  prices: pricesSchema.optional(),
  keepEventsMs: z.number().positive().optional(),
  onDeleteUser: z.function().optional(),
  onError: z.function().optional(),
});

export function settingsFrom(options: RunsOptions): Settings {
  checkOptions("createRuns", optionsSchema, options);
  const { agent, storage, limits = {}, keepEventsMs = 3_600_000, onError = print } = options;
  if (agent.options.checkpointer !== storage.checkpointer) {
    const problem = "createRuns needs an agent that saves its threads in the same storage.";
    throw new DeepError("invalid_options", `${problem} Build it with checkpointer: storage.checkpointer.`);
  }
  return {
    ...options,
    limits: limitsSchema.parse(limits),
    keepEventsMs,
    onError(error, where) {
      try {
        onError(error, where);
      } catch (thrown) {
        print(thrown, where);
      }
    },
  };
}

function print(error: unknown, where: Where | undefined): void {
  console.error(`[deep] runs: ${where ? `${JSON.stringify(where)}: ` : ""}${errorMessage(error)}`);
}
