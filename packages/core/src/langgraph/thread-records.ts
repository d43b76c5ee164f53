import { type BaseCheckpointSaver, emptyCheckpoint, type LangGraphRunnableConfig } from "@langchain/langgraph";
import { z } from "zod";
import { encodeName } from "../backend/paths.js";
import { DeepError } from "../errors.js";
import { clip } from "../kit/text.js";
import type { ThreadRecords } from "../middleware/types.js";

// A saver has no call that replaces or deletes a value. But it replaces a task's earlier write to one of four channels,
// so a record is such a write, beside an empty checkpoint in a namespace of its own. Pruning passes over a namespace
// that has no colon, and `deleteThread` removes them all.
const CHANNEL = "__scheduled__";
const ID = "00000000-0000-6000-8000-000000000000";

/** Our savers store a longer string by itself, and would keep it after its record is replaced. */
const PIECE_LENGTH = 60_000;
const MAX_KEY_LENGTH = 200;

const piecesSchema = z.array(z.string()).nullish();

/** The namespaces whose checkpoint a run has seen or saved, by that run's saver. */
const prepared = new WeakMap<BaseCheckpointSaver, Set<string>>();

export function recordsOf(saver: BaseCheckpointSaver, task: LangGraphRunnableConfig): ThreadRecords {
  const known = prepared.get(saver) ?? new Set();
  prepared.set(saver, known);
  // Our savers tell by `control` which lease a save belongs to.
  const configOf = (checkpoint_ns: string, checkpoint_id?: string): LangGraphRunnableConfig => ({
    control: task.control,
    configurable: { thread_id: task.configurable?.thread_id, checkpoint_ns, checkpoint_id },
  });

  return {
    async read(key) {
      const namespace = namespaceOf(key);
      const tuple = await saver.getTuple(configOf(namespace, ID));
      if (tuple) known.add(namespace);
      return piecesSchema.parse(tuple?.pendingWrites?.at(-1)?.[2])?.join("");
    },
    async save(key, text) {
      const namespace = namespaceOf(key);
      if (!known.has(namespace)) {
        const metadata = { source: "update", step: -1, parents: {} } as const;
        await saver.put(configOf(namespace), { ...emptyCheckpoint(), id: ID }, metadata, {});
        known.add(namespace);
      }
      await saver.putWrites(configOf(namespace, ID), [[CHANNEL, text === undefined ? null : piecesOf(text)]], ID);
    },
  };
}

function namespaceOf(key: string): string {
  if (key.length <= MAX_KEY_LENGTH) return `deep-record-${encodeName(key)}`;
  throw new DeepError("invalid_input", `The key "${clip(key, 60)}" is longer than ${MAX_KEY_LENGTH} characters.`);
}

function piecesOf(text: string): string[] {
  const length = Math.ceil(text.length / PIECE_LENGTH);
  return Array.from({ length }, (_, index) => text.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH));
}
