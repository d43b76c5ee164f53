import {
  checkOptions,
  defineMiddleware,
  INTERNAL_ROOT,
  type Invocation,
  isWithin,
  type Middleware,
  type Runtime,
} from "@deep/core";
import { fieldsOf } from "@deep/core/kit";
import { z } from "zod";
import { Recorder } from "./recorder.js";
import { sourceOf } from "./sources.js";
import { noteRead, refuseStaleWrite } from "./stale-writes.js";
import { changesBetween, recordsAfter, recordsIn } from "./state-files.js";
import { stateSchema, topOf } from "./state.js";
import { watchBackend } from "./watch-backend.js";

export const NAME = "file-history";

/** A saver must be able to hold a file's base64 in one value. */
const MAX_FILE_BYTES = 100_000_000;

export interface FileHistoryOptions {
  /** How many turns that changed files can be taken back. Default 50. */
  maxTurns?: number;
  /** The size of all the earlier contents that a thread keeps. The oldest turns give way. Default 100,000,000. */
  maxBytes?: number;
  /** A larger file is not kept. Default 10,000,000, and 100,000,000 at most. */
  maxFileBytes?: number;
}

const optionsSchema = z.strictObject({
  maxTurns: z.int().positive().optional(),
  maxBytes: z.int().positive().optional(),
  maxFileBytes: z.int().positive().max(MAX_FILE_BYTES).optional(),
});

/** An agent that a tool runs may bring a history middleware of its own, and must still write through the same one. */
const recorders = new WeakMap<Invocation, Recorder>();

/** Keeps what files held before tools changed them, for `rewindFiles`. Without a checkpointer it keeps nothing. */
export function createFileHistoryMiddleware(options: FileHistoryOptions = {}): Middleware<typeof stateSchema> {
  checkOptions("createFileHistoryMiddleware", optionsSchema, options);
  const { maxTurns = 50, maxBytes = 100_000_000, maxFileBytes = 10_000_000 } = options;

  /** `undefined` for what is no part of a turn: a hook, a program's work between runs, and a background task. */
  function recorderFor({ invocation, records, toolCallId }: Runtime): Recorder | undefined {
    if (!records || toolCallId === undefined || invocation.origin) return undefined;
    const recorder = recorders.get(invocation) ?? new Recorder(records, { maxTurns, maxBytes, maxFileBytes });
    recorders.set(invocation, recorder);
    return recorder;
  }

  return defineMiddleware({
    name: NAME,
    stateSchema,
    wrapBackend(backend, { runtime, option }) {
      const recorder = recorderFor(runtime);
      return recorder && watchBackend(backend, { runtime, recorder, source: sourceOf(topOf(runtime), option) });
    },
    beforeToolCall: refuseStaleWrite,
    async wrapToolCall(request, handler) {
      const { runtime, state } = request;
      const result = await handler(request);
      await noteRead(request);
      const changes = changesBetween(recordsIn(runtime, fieldsOf(state).files), await recordsAfter(runtime, result));
      const ownChanges = changes.filter(({ path }) => !isWithin(path, INTERNAL_ROOT));
      await recorderFor(runtime)?.noteState(runtime, ownChanges);
      return result;
    },
  });
}
