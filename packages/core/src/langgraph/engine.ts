import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import {
  type BaseCheckpointSaver,
  type BaseStore,
  END,
  getConfig,
  interrupt,
  isGraphInterrupt,
  type Send,
} from "@langchain/langgraph";
import manifest from "@langchain/langgraph/package.json" with { type: "json" };
import type { z } from "zod";
import { DeepError } from "../errors.js";

type Write = [key: string, value: unknown];

interface Config {
  configurable?: Readonly<Record<string, unknown>>;
}

/** What LangGraph 1.7 puts into a task's `configurable`, and has no public accessor for. */
interface TaskFields {
  __pregel_task_id?: string;
  __pregel_read?: (keys: string[], withOwnWrites: boolean) => Record<string, unknown>;
  __pregel_send?: (writes: Write[]) => void;
  __pregel_scratchpad?: { currentTaskInput: unknown; interruptCounter?: number; subgraphCounter?: number };
  __pregel_resume_map?: Record<string, unknown>;
  __pregel_checkpointer?: BaseCheckpointSaver;
  __pregel_resuming?: boolean;
  __pregel_abort_signals?: { externalAbortSignal?: AbortSignal };
}

const TASKS_CHANNEL = "__pregel_tasks";
const triggerOf = (node: string): string => `branch:to:${node}`;

/** Makes LangGraph refuse an answer that fits no interrupt, where it would otherwise run the step again. */
export const STRICT_RESUME = { __pregel_strict_resume: true };

/** LangGraph, as one of its tasks sees it. */
export interface Engine {
  /** The same when the task runs again after an interrupt or a crash. */
  readonly taskId: string;
  /** Whether the task's step was begun by an earlier call. */
  readonly isResuming: boolean;
  /** The same object for all the tasks of one call, if LangGraph has one. */
  readonly callerSignal: AbortSignal | undefined;
  read(keys: string[], options: { withOwnWrites: boolean }): Record<string, unknown>;
  /** Saves writes as the task's own. With `next`, they and the route to the next node or tasks are one write. */
  send(writes: Write[], next?: string | Send[]): void;
  /** Sets what `getCurrentTaskInput` gives, by which tools that were written for LangGraph get the state. */
  setTaskInput(input: unknown): void;
}

/** Throws `unsupported_langgraph` unless `config` is a task's, with all that this version is known to put there. */
export function engineOf(config: Config): Engine {
  const fields = taskFieldsOf(config);
  const need = <Key extends keyof TaskFields>(key: Key): NonNullable<TaskFields[Key]> =>
    fields[key] ?? unsupported(key);
  const [read, send, scratchpad] = [need("__pregel_read"), need("__pregel_send"), need("__pregel_scratchpad")];
  return {
    taskId: need("__pregel_task_id"),
    isResuming: fields.__pregel_resuming === true,
    callerSignal: fields.__pregel_abort_signals?.externalAbortSignal,
    read: (keys, { withOwnWrites }) => read(keys, withOwnWrites),
    send: (writes, next = END) => send([...writes, ...routeWrites(next)]),
    setTaskInput: (input) => void (scratchpad.currentTaskInput = input),
  };
}

function routeWrites(next: string | Send[]): Write[] {
  if (Array.isArray(next)) return next.map((task) => [TASKS_CHANNEL, task]);
  return next === END ? [] : [[triggerOf(next), null]];
}

/** Whether `config` is that of a task, or of something that runs inside one. */
export function isInTask(config: Config | undefined): boolean {
  const { __pregel_read, __pregel_send, __pregel_task_id } = taskFieldsOf(config ?? {});
  // Any one will do, so that a task which lacks another is not taken for no task at all.
  return (__pregel_read ?? __pregel_send ?? __pregel_task_id) !== undefined;
}

/** The keys of `configurable` by which a graph, and every graph below it, saves through `checkpointer`. */
export function savingThrough(checkpointer: BaseCheckpointSaver | undefined): TaskFields {
  return checkpointer ? { __pregel_checkpointer: checkpointer } : {};
}

/**
 * The keys of `configurable` by which `signal` stops a nested graph. LangGraph 1.7 prefers an inherited signal to a
 * graph's own, and hands none down in the first step of a run that is resumed.
 */
export function stoppedBy(signal: AbortSignal | undefined): TaskFields {
  return signal ? { __pregel_abort_signals: { externalAbortSignal: signal } } : {};
}

/** The signal that a nested graph inherits. */
export function inheritedSignal(config: Config): AbortSignal | undefined {
  return taskFieldsOf(config).__pregel_abort_signals?.externalAbortSignal;
}

/** The checkpointer that LangGraph hands a task, or that its server puts in the place of a graph's own. */
export function checkpointerIn(config: Config): BaseCheckpointSaver | undefined {
  return taskFieldsOf(config).__pregel_checkpointer;
}

/** LangGraph drops a write to a channel that it does not have, which would end a run unfinished and in silence. */
export function checkChannels(channels: object, nodes: string[]): void {
  for (const name of [TASKS_CHANNEL, ...nodes.map(triggerOf)]) if (!(name in channels)) unsupported(name);
}

export function checkCheckpointer(config: Config, guard: { isBypassed: boolean }): void {
  if (!checkpointerIn(config) || guard.isBypassed) unsupported("__pregel_checkpointer");
}

/**
 * LangGraph matches answers to a task's interrupts by counting them. Call this before a first try, and what it returns
 * before each retry, which then gets the same answers again.
 */
export function markInterrupts(config: Config): () => void {
  const { __pregel_scratchpad: scratchpad } = taskFieldsOf(config);
  if (!scratchpad) return () => {};
  const { interruptCounter = unsupported("interruptCounter") } = scratchpad;
  return () => void (scratchpad.interruptCounter = interruptCounter);
}

/**
 * An `interrupt` that is known by its name. LangGraph 1.7 matches answers to a task's interrupts by counting them, so one
 * that only some tries of the task raise would take the answer to another. The answer is given once, so save it.
 */
export function namedInterrupt<Answer>(name: string, value: unknown, responseSchema: z.ZodType<Answer>): Answer {
  const config = getConfig();
  const { __pregel_scratchpad: scratchpad, __pregel_resume_map: answers = {} } = taskFieldsOf(config);
  const raise = (resume: unknown[]): Answer => {
    const configurable = {
      ...config.configurable,
      // The interrupt's id is a hash of this.
      checkpoint_ns: `${config.configurable?.checkpoint_ns}|${name}`,
      __pregel_scratchpad: { ...(scratchpad ?? unsupported("__pregel_scratchpad")), interruptCounter: -1, resume },
      __pregel_send: () => {},
    };
    const storage = AsyncLocalStorageProviderSingleton;
    return storage.runWithConfig({ ...config, configurable }, () => interrupt(value, { responseSchema }));
  };
  try {
    return raise([]);
  } catch (error) {
    const id = isGraphInterrupt(error) ? error.interrupts[0]?.id : undefined;
    if (id === undefined || !Object.hasOwn(answers, id)) throw error;
    return raise([answers[id]]);
  }
}

/** How many graphs have been run inside this task so far. */
export function subgraphsStarted(config: Config): number {
  const { __pregel_scratchpad: scratchpad } = taskFieldsOf(config);
  return scratchpad ? (scratchpad.subgraphCounter ?? unsupported("subgraphCounter")) : 0;
}

/** `configurable` without the keys that tie a call to the task in which it is made, for a run that is no part of it. */
export function withoutTaskKeys(configurable: Readonly<Record<string, unknown>>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(configurable).filter(([key]) => !/^(__pregel_|__deep_|checkpoint_)/.test(key)),
  );
}

/** The store itself, for work that outlasts a run. LangGraph wraps it for each run, and the wrapper stops with that. */
export function unwrapStore(store: BaseStore | undefined): BaseStore | undefined {
  return store && "lg_name" in store && store.lg_name === "AsyncBatchedStore" ? Reflect.get(store, "store") : store;
}

function taskFieldsOf({ configurable }: Config): TaskFields {
  return configurable ?? {};
}

function unsupported(internal: string): never {
  const fix =
    "Upgrade the @deep packages, or install a version of LangGraph that they were tested with, such as 1.7.5.";
  throw new DeepError(
    "unsupported_langgraph",
    `@langchain/langgraph ${manifest.version} has no "${internal}", which Deep relies on. ${fix}`,
  );
}
