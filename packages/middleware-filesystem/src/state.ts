import { filesSchema, growingValue, type GrowingValue, type Runtime } from "@deep/core";
import { StateSchema } from "@langchain/langgraph";
import { z } from "zod";

type Versions = Record<string, string>;

const versions = z.record(z.string(), z.string());
const callIds = z.array(z.string());

const reread = z.object({ version: z.string(), offset: z.number(), column: z.number() });
export type Reread = z.infer<typeof reread>;

const intent = z.object({
  before: z.string(),
  after: z.string(),
  isSeen: z.boolean(),
  content: z.string(),
  artifact: z.string().optional(),
  hasLanded: z.boolean().optional(),
});
export type Intent = z.infer<typeof intent>;

const knownJob = z.object({
  command: z.string(),
  /** What the model believes. It is "untold" until a result or a notice names the job. */
  status: z.enum(["untold", "running", "lost"]),
  /** The key of the call that started it. */
  startedBy: z.string().optional(),
});
export type KnownJob = z.infer<typeof knownJob>;

const dates = z.object({ inPrompt: z.string(), lastTold: z.string() });

export const stateSchema = new StateSchema({
  files: filesSchema.fields.files,
  /** By id. A job leaves once the model has heard of its end. */
  _jobs: table(knownJob),
  /** Two agents in one process may each have a thread "1". This tells their jobs apart. */
  _jobOwner: z.string().optional(),
  /** Set once a request shows that the program has a `process` of its own, which a tool call could not see. */
  _isProcessTaken: z.boolean().optional(),
  /** What commands had printed when their run was stopped, by their calls' idempotency keys. */
  _stoppedOutput: table(z.string()),
  /** The system prompt keeps a thread's first date, since a change to it would cost the provider's whole cache. */
  _date: dates.optional(),
  /** The version of each file as the model last saw it, by real path. */
  _seenVersions: growingValue<Versions, Versions>(
    versions.default(() => ({})),
    { updateSchema: versions, reducer: (seen, update) => ({ ...seen, ...update }) },
  ),
  /** For a file that changed after the model saw it: how far, from its start, the model has read the new version. */
  _rereads: table(reread),
  /** The changes that are under way, by their calls' keys. */
  _intents: table(intent),
  /** In a subagent: when its parent asked for this run, as `Date.now` gives it. */
  _delegated: z.object({ runId: z.string(), at: z.number() }).optional(),
  /** The calls whose image or PDF the provider refused. */
  _refusedMedia: growingValue<string[], string[]>(
    callIds.default(() => []),
    { updateSchema: callIds, reducer: (refused, update) => [...new Set([...refused, ...update])] },
  ),
});

/** Entries by key. An update sets some, and removes those that it gives as `null`. */
function table<Row>(row: z.ZodType<Row, Row>): GrowingValue<Record<string, Row>, Record<string, Row | null>> {
  const isKept = (entry: [string, Row | null]): entry is [string, Row] => entry[1] !== null;
  return growingValue<Record<string, Row>, Record<string, Row | null>>(
    z.record(z.string(), row).default(() => ({})),
    {
      updateSchema: z.record(z.string(), row.nullable()),
      reducer: (rows, update) => Object.fromEntries(Object.entries({ ...rows, ...update }).filter(isKept)),
    },
  );
}

export type State = typeof stateSchema.State;

export function readOwn<Key extends keyof State>(runtime: Runtime, key: Key): State[Key] | undefined {
  // `stateSchema` declares the key.
  return runtime.readState(key) as State[Key] | undefined;
}
